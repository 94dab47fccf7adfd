//! Rust's namespaces. One name can refer to a type, a value and a macro at the same time.

use crate::syntax::ItemKind;

/// A set of namespaces.
#[derive(Clone, Copy)]
pub struct Namespaces(u8);

impl Namespaces {
    pub const TYPE: Self = Self(1);
    pub const VALUE: Self = Self(2);
    pub const MACRO: Self = Self(4);
    pub const TYPE_AND_VALUE: Self = Self(Self::TYPE.0 | Self::VALUE.0);
    pub const ALL: Self = Self(Self::TYPE_AND_VALUE.0 | Self::MACRO.0);

    /// The namespace of an item's name. `None` for an item that leads out of the bundle, or whose
    /// declarations are not parsed, such as `extern crate` and `thread_local!`.
    pub fn of_item(kind: ItemKind) -> Option<Self> {
        match kind {
            ItemKind::Module | ItemKind::Adt | ItemKind::TypeAlias | ItemKind::Trait => {
                Some(Self::TYPE)
            }
            ItemKind::Function | ItemKind::ConstOrStatic => Some(Self::VALUE),
            ItemKind::MacroRules => Some(Self::MACRO),
            _ => None,
        }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn remove(&mut self, other: Self) {
        self.0 &= !other.0;
    }
}
