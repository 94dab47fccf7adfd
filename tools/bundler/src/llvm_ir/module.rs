//! Reduces LLVM IR to a form that is equal for two programs only if they do the same.
//!
//! Starting from what the linker sees, such as `main`, we follow every reference to a function, a
//! constant, a static or a type. Each is renamed to the order in which it was reached, because its
//! own name changes when an impl beside it is pruned. Places in the source are left out too.

use std::collections::HashMap;

/// Anything with one of these is seen only by the code that refers to it.
const LOCAL_LINKAGES: [&str; 2] = ["internal ", "private "];

/// The text of everything that a program can reach, without names and places.
#[derive(PartialEq, Eq)]
pub struct Behaviour(Vec<String>);

pub struct Module<'a> {
    pub behaviour: Behaviour,
    /// Each with the comment above it, which has its full name.
    pub(super) reachable_functions: Vec<&'a str>,
    /// The lines of debug information.
    pub(super) metadata: Vec<&'a str>,
}

impl<'a> Module<'a> {
    /// `file_name` is that of the source, as it appears in the place of a panic.
    pub fn parse(ir: &'a str, file_name: &str) -> Self {
        let Definitions { by_name, mut exported, assembly, metadata } = Definitions::find(ir);
        let own_file = format!("c\"{file_name}\\00\"");
        let is_own_file = |name| by_name.get(name).is_some_and(|text| text.contains(&own_file));
        exported.sort_unstable();

        let mut behaviour: Vec<_> = exported.iter().chain(&assembly).map(|&it| it.into()).collect();
        let mut reachable_functions = Vec::new();
        let mut numbers: HashMap<_, _> = exported.iter().copied().zip(0..).collect();
        let mut reached = exported;
        let mut next = 0;
        while let Some(&name) = reached.get(next) {
            next += 1;
            let text = by_name[name];
            if text.ends_with('}') && text.contains("define ") {
                reachable_functions.push(text);
            } else if pieces(text).skip(1).any(is_own_file) {
                behaviour.push("a line and a column".into());
                continue;
            }
            let mut renamed = String::new();
            for piece in pieces(text) {
                if piece.starts_with('!') && piece[1..].parse::<u32>().is_ok() {
                    continue;
                }
                if !may_name_definition(piece) || !by_name.contains_key(piece) {
                    renamed += piece;
                    continue;
                }
                let number = *numbers.entry(piece).or_insert_with(|| {
                    reached.push(piece);
                    reached.len() - 1
                });
                renamed.push('@');
                renamed += &number.to_string();
            }
            behaviour.push(renamed);
        }
        Self { behaviour: Behaviour(behaviour), reachable_functions, metadata }
    }
}

#[derive(Default)]
struct Definitions<'a> {
    /// Functions, constants, statics, types and groups of attributes. What is only declared is not
    /// here, and so keeps its name.
    by_name: HashMap<&'a str, &'a str>,
    exported: Vec<&'a str>,
    /// The lines of `global_asm!`.
    assembly: Vec<&'a str>,
    metadata: Vec<&'a str>,
}

impl<'a> Definitions<'a> {
    fn find(ir: &'a str) -> Self {
        let mut found = Self::default();
        let mut rest = ir;
        // A function starts at the comments above it.
        let mut paragraph = ir;
        while let Some((line, after)) = rest.split_once('\n') {
            rest = after;
            if line.is_empty() {
                paragraph = after;
            } else if line.starts_with('!') {
                found.metadata.push(line);
            } else if line.starts_with("module asm") {
                found.assembly.push(line);
            } else if line.starts_with(['@', '%']) || line.starts_with("attributes ") {
                found.add(line, line);
            } else if line.starts_with("define ") {
                rest = after.split_once("\n}\n").map_or("", |(_, after_body)| after_body);
                found.add(line, paragraph[..paragraph.len() - rest.len()].trim_end());
            }
        }
        found
    }

    fn add(&mut self, first_line: &'a str, text: &'a str) {
        let is_function = first_line.starts_with("define ");
        let sigils: &[char] = if is_function { &['@'] } else { &['@', '%', '#'] };
        let Some(name) = pieces(first_line).find(|piece| piece.starts_with(sigils)) else { return };
        let linkage = match first_line.strip_prefix("define ") {
            Some(linkage) => linkage,
            None => first_line[name.len()..].trim_start_matches([' ', '=']),
        };
        if linkage.starts_with("external ") {
            return;
        }
        self.by_name.insert(name, text);
        if name.starts_with('@') && !LOCAL_LINKAGES.iter().any(|word| linkage.starts_with(word)) {
            self.exported.push(name);
        }
    }
}

/// This only saves time: most names are those of local values, such as `%_3`.
fn may_name_definition(piece: &str) -> bool {
    !matches!(piece.as_bytes(), [b'%', b'_' | b'0'..=b'9', ..])
        && piece.starts_with(['@', '%', '#'])
}

/// Cuts IR into names with their sigils, and the text between them. Comments are dropped.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        while text.starts_with(';') {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        }
        let bytes = text.as_bytes();
        let length_until = |start: usize, is_end: fn(u8) -> bool| {
            let mut at = start;
            while at < bytes.len() && !is_end(bytes[at]) {
                at += 1;
            }
            at
        };
        // A quote within a string is always written as `\22`.
        let length = match bytes {
            [] => return None,
            [b'"', ..] => length_until(1, |byte| byte == b'"') + 1,
            [b'@' | b'%', b'"', ..] => length_until(2, |byte| byte == b'"') + 1,
            [b'@' | b'%' | b'#' | b'!', ..] => length_until(
                1,
                |byte| !matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$' | b'-'),
            ),
            _ => length_until(1, |byte| matches!(byte, b'@' | b'%' | b'#' | b'!' | b'"' | b';')),
        };
        let (piece, rest) = text.split_at(length.min(text.len()));
        text = rest;
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const IR: &str = r#"%Pair = type { i32, i32 }
@file = private constant [8 x i8] c"main.rs\00"
@place = private constant <{ ptr, [4 x i8] }> <{ ptr @file, [4 x i8] c"\07\00\01\00" }>
@text = private constant [6 x i8] c"a;b @c"
@unused = internal global i32 5

; main::helper
define internal i32 @helper(ptr %pair) #0 !dbg !4 {
start:
; call std::abort
  call void @abort(ptr @place, ptr @text), !dbg !5
  %_1 = getelementptr %Pair, ptr %pair, i32 1
  ret i32 3
}

define i32 @main() {
  %0 = call i32 @helper(ptr null)
  ret i32 %0
}

declare void @abort(ptr, ptr)

attributes #0 = { inlinehint }
"#;

    fn is_same_after(old: &str, new: &str) -> bool {
        assert!(IR.contains(old));
        let edited = IR.replace(old, new);
        Module::parse(IR, "main.rs").behaviour == Module::parse(&edited, "main.rs").behaviour
    }

    #[test]
    fn names_places_and_unreachable_code_do_not_count() {
        for (old, new) in [
            ("helper", "other"),
            ("Pair", "Couple"),
            ("#0", "#7"),
            ("!5", "!99"),
            (r"\07\00", r"\42\00"),
            ("i32 5", "i32 6"),
        ] {
            assert!(is_same_after(old, new), "{old}");
        }
    }

    #[test]
    fn bodies_types_constants_and_exports_do() {
        for (old, new) in [
            ("ret i32 3", "ret i32 4"),
            ("i32, i32", "i32, i64"),
            ("b @c", "b @d"),
            ("@abort", "@exit"),
            ("internal global", "appending global"),
        ] {
            assert!(!is_same_after(old, new), "{old}");
        }
    }
}
