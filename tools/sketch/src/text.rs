//! Short pieces of text for titles and labels.

/// Returns a name for the item with this index: A to Z, then AA, AB and so on.
pub fn letter(index: usize) -> String {
    let mut name = if index < 26 { String::new() } else { letter(index / 26 - 1) };
    name.push(char::from(b'A' + (index % 26) as u8));
    name
}

/// Returns a count with its noun in the singular or the plural: "1 site" or "2 sites".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
