//! Makes short, legal names out of addresses and titles.

use super::address::Address;

/// A made-up name leaves room for a suffix, and for the rest of a line.
const MAX_LENGTH: usize = 40;
/// A number or a hash of more characters than this is no help in telling problems apart.
const MEMORABLE_LENGTH: usize = 6;

/// Words in an address that tell no problem from another.
const FILLER: &str = "problem problems problemset problema probleme task tasks contest contests \
                      view show showproblem viewproblem2 index description statement challenges \
                      practice archive archiveproblem displaywithfile old p page php html htm jsp \
                      aspx rb en br analysis arena exercise lesson static";

/// The `B` of "B. Spreadsheets", "B - Maximum Sum" or "Problem B: Aliens".
pub fn label(title: &str) -> Option<&str> {
    split_label(title).map(|(label, _)| label)
}

fn split_label(title: &str) -> Option<(&str, &str)> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (label, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let rest = [". ", " - ", ": "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    matches!(label.len(), 1..=2).then_some((label, rest))
}

/// A short name of legal characters, from any text. It is cut between words if it can be.
pub fn from_text(text: &str) -> String {
    let mut name = words(text).collect::<Vec<_>>().join("-");
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        name.insert_str(0, "problem-");
    }
    if name.len() > MAX_LENGTH {
        let between_words = name[..=MAX_LENGTH].rfind('-').filter(|&at| at > MAX_LENGTH / 2);
        name.truncate(between_words.unwrap_or(MAX_LENGTH));
    }
    name.trim_end_matches('-').to_owned()
}

/// The `codechef` of `www.codechef.com`.
pub(super) fn site(address: &Address) -> &str {
    let is_common = |label| matches!(label, "co" | "com" | "ac" | "edu" | "org" | "net" | "github");
    address.host.rsplit('.').skip(1).find(|&label| !is_common(label)).unwrap_or(&address.host)
}

/// For a page of no known shape: the site, then the end of the address or, where that says
/// nothing, the title.
pub(super) fn from_page(address: &Address, title: &str) -> String {
    let is_filler = |word: &String| FILLER.split(' ').any(|filler| filler == word);
    let parts = address.segments.iter().chain(address.query.values());
    let parts: Vec<_> = parts.filter(|part| !words(part).all(|word| is_filler(&word))).collect();
    let is_opaque = |part: &String| {
        let is_hash = part.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        part.contains('%') || is_hash && part.len() > MEMORABLE_LENGTH
    };
    let title = split_label(title).map_or(title, |(_, rest)| rest);
    let has_words = words(title).any(|word| word.contains(|c: char| c.is_ascii_alphabetic()));
    let end = match &parts[..] {
        [] => title.to_owned(),
        [.., last] if is_opaque(last) && has_words => title.to_owned(),
        [.., last] if last.contains('%') => title.to_owned(),
        // Words name a problem by themselves; a number or a letter needs its contest.
        [.., contest, last] if !is_opaque(contest) && words(last).count() < 2 => {
            format!("{contest}-{last}")
        }
        [.., last] => (*last).clone(),
    };
    // "html" and "statement" may also be part of a longer segment.
    let end = words(&end).filter(|word| end == title || !is_filler(word));
    from_text(&format!("{} {}", site(address), end.collect::<Vec<_>>().join(" ")))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}
