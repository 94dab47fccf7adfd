//! What the names of a shape stand for, at one point of an input.

use crate::collection::Collection;
use std::ops::{Index, IndexMut};

/// The index of a variable that holds one number. The number of a word is its length.
pub type Slot = usize;

/// The slot of the built-in variable `index`.
pub const INDEX: Slot = 0;

/// The index of a name that holds many values: a list, a word, or the column that a name inside a
/// `repeat` becomes after it.
pub type ListId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemType {
    Number { decimals: u32 },
    Letter,
}

#[derive(Clone, Debug)]
pub struct ListInfo {
    pub name: String,
    pub item_type: ItemType,
    /// The number of indices that lead to an item.
    pub depth: usize,
    /// The column that this list is a row of, if it is inside a `repeat`.
    pub column: Option<ListId>,
    /// Whether any step refers to it. The values of other lists are not kept.
    pub is_used: bool,
}

impl ListInfo {
    /// Whether its innermost entries are whole words, as in a grid.
    pub fn holds_words(&self) -> bool {
        self.item_type == ItemType::Letter && self.depth > 1
    }
}

/// A list that keeps the values of a field, and how many `repeat`s further out it is.
#[derive(Clone, Copy)]
pub struct Receiver {
    pub list: ListId,
    pub distance: usize,
}

#[derive(Default)]
pub struct Variables {
    pub numbers: Vec<i128>,
    lists: Vec<Collection>,
    /// For each list: those that are used among itself and the columns around it.
    receivers: Vec<Vec<Receiver>>,
    used: Vec<ListId>,
}

impl Variables {
    pub fn new(slot_count: usize, lists: &[ListInfo]) -> Self {
        let receivers_of = |first: ListId| {
            let chain = std::iter::successors(Some(first), |&list| lists[list].column);
            let chain = chain.enumerate().map(|(distance, list)| Receiver { list, distance });
            chain.filter(|receiver| lists[receiver.list].is_used).collect()
        };
        Self {
            numbers: vec![0; slot_count],
            lists: lists.iter().map(|list| Collection::new(list.depth)).collect(),
            receivers: (0..lists.len()).map(receivers_of).collect(),
            used: (0..lists.len()).filter(|&list| lists[list].is_used).collect(),
        }
    }

    pub fn list(&self, list: ListId) -> &Collection {
        &self.lists[list]
    }

    /// The first item of each list, then the second of each, and so on.
    pub fn row_by_row(&self, lists: &[ListId]) -> Vec<i128> {
        let row =
            |index: usize| lists.iter().filter_map(move |&it| self.lists[it].items().get(index));
        (0..self.lists[lists[0]].len()).flat_map(row).copied().collect()
    }

    pub fn receivers(&self, list: ListId) -> &[Receiver] {
        &self.receivers[list]
    }

    /// Empties a list, and makes it a new row of each column around it.
    pub fn begin_list(&mut self, list: ListId) {
        for receiver in &self.receivers[list] {
            match receiver.distance {
                0 => self.lists[receiver.list].clear(),
                distance => self.lists[receiver.list].open(distance - 1),
            }
        }
    }

    /// Adds an item to a list, and to each column around it.
    pub fn push(&mut self, list: ListId, item: i128) {
        for receiver in &self.receivers[list] {
            self.lists[receiver.list].push(item);
        }
    }

    /// See [`Collection::overwrite`]. The columns around the list are not changed.
    pub fn overwrite(&mut self, list: ListId, position: usize, item: i128) {
        self.lists[list].overwrite(position, item);
    }

    /// The lengths of all lists, for [`Self::roll_back`].
    pub fn checkpoint(&self) -> Vec<usize> {
        let mut lengths = Vec::new();
        for &list in &self.used {
            self.lists[list].save(&mut lengths);
        }
        lengths
    }

    /// Removes all that has been added to the lists since the checkpoint.
    pub fn roll_back(&mut self, checkpoint: &[usize]) {
        let mut lengths = checkpoint.iter().copied();
        for &list in &self.used {
            self.lists[list].roll_back(&mut lengths);
        }
    }
}

impl Index<Slot> for Variables {
    type Output = i128;

    fn index(&self, slot: Slot) -> &i128 {
        &self.numbers[slot]
    }
}

impl IndexMut<Slot> for Variables {
    fn index_mut(&mut self, slot: Slot) -> &mut i128 {
        &mut self.numbers[slot]
    }
}
