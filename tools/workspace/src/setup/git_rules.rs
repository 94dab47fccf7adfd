//! Adds arena's rules to a `.gitignore` or a `.gitattributes` that the user already has.
//!
//! Such a file must work at once. If the rules waited in a `.new` file, the first commit would
//! include `target/`.

pub fn is_rules_file(path: &str) -> bool {
    matches!(path.rsplit('/').next(), Some(".gitignore" | ".gitattributes"))
}

/// `existing`, followed by each rule of `shipped` that it lacks, with that rule's comment.
/// Returns `None` if it lacks no rule.
pub fn with_missing_rules(existing: &[u8], shipped: &[u8]) -> Option<Vec<u8>> {
    let existing_text = String::from_utf8_lossy(existing);
    let shipped = String::from_utf8_lossy(shipped);
    let mut added_lines = Vec::new();
    let mut comment = Vec::new();
    let mut follows_a_rule = false;
    for line in shipped.lines() {
        if line.starts_with('#') {
            if follows_a_rule {
                comment.clear();
            }
            comment.push(line);
        } else if !existing_text.lines().any(|theirs| theirs.trim_end() == line) {
            added_lines.append(&mut comment);
            added_lines.push(line);
        }
        follows_a_rule = !line.starts_with('#');
    }
    if added_lines.is_empty() {
        return None;
    }

    let newline = if existing_text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut extended = existing.to_vec();
    if !existing.is_empty() && !existing.ends_with(b"\n") {
        extended.extend(newline.as_bytes());
    }
    for line in added_lines {
        extended.extend(line.as_bytes());
        extended.extend(newline.as_bytes());
    }
    Some(extended)
}

#[cfg(test)]
mod tests {
    use super::with_missing_rules;

    #[test]
    fn only_missing_rules_are_added_and_line_ends_are_kept() {
        let shipped = b"# A\na\n# B and C\nb\nc\n";
        let extended = with_missing_rules(b"a\r\nb\r\n\xff", shipped).unwrap();
        assert_eq!(extended, b"a\r\nb\r\n\xff\r\n# B and C\r\nc\r\n");
        assert_eq!(with_missing_rules(&extended, shipped), None);
    }
}
