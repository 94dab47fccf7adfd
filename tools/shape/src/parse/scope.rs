//! The names that a shape has defined so far.

use super::token::{Token, TokenKind};
use crate::ast::Scalar;
use crate::domain::{Domain, FIRST_LABEL};
use crate::error::Error;
use crate::range::Range;
use crate::variables::{INDEX, ItemType, ListId, ListInfo, Slot};

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Meaning {
    Number { slot: Slot, decimals: u32 },
    Word { length: Slot, letters: ListId },
    List(ListId),
}

impl Meaning {
    pub fn list(self) -> Option<ListId> {
        match self {
            Self::Number { .. } => None,
            Self::Word { letters: list, .. } | Self::List(list) => Some(list),
        }
    }
}

struct Binding {
    name: String,
    /// `None` for a column whose rows hold different kinds of value under one name.
    meaning: Option<Meaning>,
    /// A column's name is free to be defined again, as by a second `repeat` with the same fields.
    is_column: bool,
}

/// The names that were visible before a block began.
#[derive(Clone, Copy)]
pub struct OuterNames(usize);

pub struct Scope {
    /// The name of each variable, indexed by slot. If two blocks define the same name, they share
    /// its slot, so that one `sum` covers both.
    pub names: Vec<String>,
    pub lists: Vec<ListInfo>,
    pub labels: Vec<String>,
    /// A `sum` adds up a variable wherever it is defined, so it sees into blocks that have ended.
    pub is_in_sum: bool,
    /// What each slot's name stood for when it was last defined.
    last_meanings: Vec<Meaning>,
    /// The names that may be used at this point of the shape. A later one hides an earlier one.
    visible: Vec<Binding>,
    /// The columns so far of each `repeat` around this point, from the outermost.
    open_repeats: Vec<Vec<ListId>>,
}

impl Scope {
    const INDEX_MEANING: Meaning = Meaning::Number { slot: INDEX, decimals: 0 };

    pub fn new() -> Self {
        Self {
            names: vec!["index".into()],
            lists: Vec::new(),
            labels: Vec::new(),
            is_in_sum: false,
            last_meanings: vec![Self::INDEX_MEANING],
            visible: Vec::new(),
            open_repeats: Vec::new(),
        }
    }

    pub fn begin_block(&self) -> OuterNames {
        OuterNames(self.visible.len())
    }

    pub fn end_block(&mut self, OuterNames(count): OuterNames) {
        self.visible.truncate(count);
    }

    /// Begins the block of a `repeat`, or the fields of a graph's edges.
    pub fn begin_rows(&mut self) -> OuterNames {
        let outer_names = self.begin_block();
        self.bind("index", Self::INDEX_MEANING);
        self.open_repeats.push(Vec::new());
        outer_names
    }

    /// Makes each name of the block stand for a column, and returns these columns.
    pub fn end_rows(&mut self, outer_names: OuterNames) -> Vec<ListId> {
        self.end_block(outer_names);
        let columns = self.open_repeats.pop().unwrap_or_default();
        for &column in &columns {
            let name = self.lists[column].name.clone();
            let namesakes = columns.iter().filter(|&&other| self.lists[other].name == name).count();
            let meaning = (namesakes == 1).then_some(Meaning::List(column));
            self.visible.push(Binding { name, meaning, is_column: true });
        }
        columns
    }

    /// Runs `parse` with `index` visible, as it is in the range of a list.
    pub fn with_index<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer_names = self.begin_block();
        self.bind("index", Self::INDEX_MEANING);
        let result = parse(self);
        self.end_block(outer_names);
        result
    }

    pub fn define_number(&mut self, name: Token, domain: Domain) -> Result<Scalar, Error> {
        let decimals = domain.hull.decimals;
        let slot = self.define(name, |slot| Meaning::Number { slot, decimals })?;
        let column =
            self.column(self.open_repeats.len(), name.text, ItemType::Number { decimals }, 1);
        Ok(Scalar { column, ..Scalar::new(slot, domain) })
    }

    /// Returns the slot of its length, and the list of its letters.
    pub fn define_word(&mut self, name: Token) -> Result<(Slot, ListId), Error> {
        let letters = self.new_list(self.open_repeats.len(), name.text, ItemType::Letter, 1);
        let length = self.define(name, |length| Meaning::Word { length, letters })?;
        Ok((length, letters))
    }

    pub fn define_list(&mut self, name: Token, domain: &Domain) -> Result<ListId, Error> {
        let item_type = ItemType::Number { decimals: domain.hull.decimals };
        let list = self.new_list(self.open_repeats.len(), name.text, item_type, 1);
        self.define(name, |_| Meaning::List(list))?;
        Ok(list)
    }

    /// A counter of a `where all` has a slot of its own, so that no `sum` takes it for a field.
    pub fn define_counter(&mut self, name: Token) -> Result<Slot, Error> {
        self.require_new(name)?;
        let slot = self.add_slot(&format!("`{}`", name.text));
        self.bind(name.text, Meaning::Number { slot, decimals: 0 });
        Ok(slot)
    }

    /// A variable that no expression can name. `description` is what messages call it.
    pub fn unstated_count(&mut self, description: &str, counts: Range) -> Scalar {
        Scalar::new(self.add_slot(description), counts)
    }

    fn add_slot(&mut self, description: &str) -> Slot {
        let slot = self.names.len();
        self.names.push(description.into());
        self.last_meanings.push(Meaning::Number { slot, decimals: 0 });
        slot
    }

    pub fn resolve(&self, name: Token) -> Result<Meaning, Error> {
        let text = name.text;
        let slot = self.slot_of(text);
        if self.is_in_sum
            && let Some(slot) = slot.filter(|&slot| slot != INDEX)
        {
            return Ok(self.last_meanings[slot]);
        }
        let expected = match (self.binding(text), slot) {
            (Some(Binding { meaning: Some(meaning), .. }), _) => return Ok(*meaning),
            (Some(_), _) => format!("one kind of value, but `{text}` names two in its `repeat`"),
            _ if name.kind != TokenKind::Name => "a name".into(),
            (None, None) => format!("an earlier name, but nothing is called `{text}` so far"),
            (None, Some(INDEX)) => "a name; `index` is known only in a list or a `repeat`. \
                A condition on each element starts with `where all i in 1..=n:`"
                .into(),
            (None, Some(_)) => {
                format!("an earlier name, but `{text}` is known only in its own block")
            }
        };
        Err(name.place.error(format!("expected {expected}")))
    }

    /// Resolves the name of a list or a word, and notes that its values must be kept.
    pub fn use_list(&mut self, name: Token) -> Result<ListId, Error> {
        let text = name.text;
        let Some(list) = self.resolve(name)?.list() else {
            return Err(name.place.error(format!("expected a list, but `{text}` is one number")));
        };
        if self.is_in_sum {
            let message = format!(
                "expected numbers or `len` of a word; for a list, write `where total({text}) <= …`"
            );
            return Err(name.place.error(message));
        }
        self.lists[list].is_used = true;
        Ok(list)
    }

    /// The value that stands for a word in a domain.
    pub fn define_label(&mut self, token: Token) -> Result<i128, Error> {
        let label = token.string();
        if label.is_empty() || label.contains(char::is_whitespace) {
            return Err(token.place.error("expected one word between the quotes"));
        }
        if !self.labels.contains(&label) {
            self.labels.push(label);
        }
        self.known_label(token)
    }

    pub fn known_label(&self, token: Token) -> Result<i128, Error> {
        match self.labels.iter().position(|label| *label == token.string()) {
            Some(index) => Ok(FIRST_LABEL + index as i128),
            None => Err(token
                .place
                .error(format!("expected a word that follows an `in`, found {}", token.text))),
        }
    }

    fn define(
        &mut self,
        name: Token,
        meaning: impl FnOnce(Slot) -> Meaning,
    ) -> Result<Slot, Error> {
        self.require_new(name)?;
        let slot = self.slot_of(name.text).unwrap_or(self.names.len());
        let meaning = meaning(slot);
        if slot == self.names.len() {
            self.names.push(name.text.into());
            self.last_meanings.push(meaning);
        } else {
            self.last_meanings[slot] = meaning;
        }
        self.bind(name.text, meaning);
        Ok(slot)
    }

    fn require_new(&self, name: Token) -> Result<(), Error> {
        if name.text == "index" || self.binding(name.text).is_some_and(|it| !it.is_column) {
            let message = format!("expected a new name, but `{}` is taken", name.text);
            return Err(name.place.error(message));
        }
        Ok(())
    }

    /// Adds a list that stands inside the first `repeat_count` of the open `repeat`s.
    fn new_list(
        &mut self,
        repeat_count: usize,
        name: &str,
        item_type: ItemType,
        depth: usize,
    ) -> ListId {
        let column = self.column(repeat_count, name, item_type, depth + 1);
        self.lists.push(ListInfo { name: name.into(), item_type, depth, column, is_used: false });
        self.lists.len() - 1
    }

    /// The column for a name in the last of the first `repeat_count` open `repeat`s. The branches of
    /// an `either` share a column if they define the same name in the same way.
    fn column(
        &mut self,
        repeat_count: usize,
        name: &str,
        item_type: ItemType,
        depth: usize,
    ) -> Option<ListId> {
        let repeat = repeat_count.checked_sub(1)?;
        let is_same = |list: &ListInfo| {
            list.name == name && list.item_type == item_type && list.depth == depth
        };
        if let Some(&column) =
            self.open_repeats[repeat].iter().find(|&&it| is_same(&self.lists[it]))
        {
            return Some(column);
        }
        let column = self.new_list(repeat, name, item_type, depth);
        self.open_repeats[repeat].push(column);
        Some(column)
    }

    fn bind(&mut self, name: &str, meaning: Meaning) {
        self.visible.push(Binding { name: name.into(), meaning: Some(meaning), is_column: false });
    }

    fn binding(&self, name: &str) -> Option<&Binding> {
        self.visible.iter().rfind(|binding| binding.name == name)
    }

    fn slot_of(&self, name: &str) -> Option<Slot> {
        self.names.iter().position(|defined| defined == name)
    }
}
