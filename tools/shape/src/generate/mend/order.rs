//! Edits lists so that they meet a `sorted` or a `descending`.

use super::{Edit, Mender};
use crate::ast::{Order, Repeat, StepKind};
use crate::node::Node;
use crate::variables::{ListId, Variables};

impl Mender<'_> {
    /// Returns the edit of the first list. The other lists are changed through the `nodes`.
    pub(super) fn sort(
        &mut self,
        lists: &[ListId],
        order: Order,
        nodes: &mut [Node],
        variables: &Variables,
    ) -> Option<Edit> {
        let steps = self.block.iter().filter(|step| step.has_value());
        let (step, node) = steps.zip(nodes).find(|(step, _)| step.lists().contains(&lists[0]))?;
        let unsorted = variables.row_by_row(lists);
        let mut items = unsorted.clone();
        items.sort_unstable_by_key(|&item| key(item, order));

        match (&step.kind, node) {
            (StepKind::Repeat(repeat), Node::Rows(rows)) if lists.len() > 1 => {
                deal(&items, lists, repeat, rows);
            }
            // Moving whole rows keeps what holds within each, such as `l <= r`. That is done only
            // once, since sorting the rows by a second column would undo the first.
            (_, Node::Rows(rows)) if rows.len() == items.len() && !self.has_sorted_rows => {
                self.has_sorted_rows = true;
                let mut keyed: Vec<_> = unsorted.into_iter().zip(rows.drain(..)).collect();
                keyed.sort_by_key(|&(item, _)| key(item, order));
                rows.extend(keyed.into_iter().map(|(_, row)| row));
            }
            _ => {}
        }
        let items = items.into_iter().step_by(lists.len()).collect();
        Some(Edit { list: lists[0], items, carry: None })
    }
}

fn key(item: i128, order: Order) -> i128 {
    match order {
        Order::Ascending => item,
        Order::Descending => -item,
    }
}

/// Writes `items` into the `columns`, row by row.
fn deal(items: &[i128], columns: &[ListId], repeat: &Repeat, rows: &mut [Vec<Node>]) {
    let fields: Vec<_> = columns.iter().filter_map(|&column| repeat.field_of(column)).collect();
    for (row, values) in rows.iter_mut().zip(items.chunks(columns.len())) {
        for (&field, &value) in fields.iter().zip(values) {
            row[field] = Node::Number(value);
        }
    }
}
