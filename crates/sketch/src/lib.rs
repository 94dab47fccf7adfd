//! Drawing helpers for explaining a search.
