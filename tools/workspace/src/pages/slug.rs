//! Makes short, legal names out of addresses and titles.

use super::address::Address;

/// Shorter than a name may be, to leave room for a suffix such as `-2` and to keep lines short.
const MAX_LENGTH: usize = 40;
/// People cannot remember a number or a hash of more characters than this.
const MEMORABLE_LENGTH: usize = 6;

/// Words that the addresses of all problems on a site may have, and that a name can do without.
const FILLER: &str = "problem problems problemset problema probleme task tasks contest contests \
                      view show showproblem viewproblem2 index description statement challenges \
                      practice archive archiveproblem displaywithfile old p page php html htm jsp \
                      aspx rb en br analysis arena exercise lesson static";

/// The `B` of "B. Spreadsheets", "B - Maximum Sum" or "Problem B: Aliens".
pub fn label(title: &str) -> Option<&str> {
    split_label(title).map(|(label, _)| label)
}

/// The label at the start of a title, and the rest of the title.
fn split_label(title: &str) -> Option<(&str, &str)> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (label, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let rest = [". ", " - ", ": "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    if matches!(label.len(), 1..=2) { Some((label, rest)) } else { None }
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
    let is_common = |part| matches!(part, "co" | "com" | "ac" | "edu" | "org" | "net" | "github");
    address.host.rsplit('.').skip(1).find(|&part| !is_common(part)).unwrap_or(&address.host)
}

/// A name for a page whose URL matches no pattern of a judge. It is the site, followed by the end
/// of the address. If that end means nothing to a reader, the title takes its place.
pub(super) fn from_page(address: &Address, title: &str) -> String {
    let title = split_label(title).map_or(title, |(_label, rest)| rest);
    let end = address_end(address, title).unwrap_or_else(|| title.to_owned());
    let mut end_words: Vec<_> = words(&end).collect();
    if end != title {
        // A filler word may be part of a longer segment, as in `sum.html`.
        end_words.retain(|word| !is_filler(word));
    }
    from_text(&format!("{} {}", site(address), end_words.join(" ")))
}

/// The last one or two parts of the address, or `None` if the title makes a better name.
fn address_end(address: &Address, title: &str) -> Option<String> {
    let parts = address.segments.iter().chain(address.query.values());
    let parts: Vec<_> = parts.filter(|part| !words(part).all(|word| is_filler(&word))).collect();
    let title_has_letters = title.contains(|c: char| c.is_ascii_alphabetic());
    match parts[..] {
        [] => None,
        [.., last] if last.contains('%') => None,
        [.., last] if is_unreadable(last) && title_has_letters => None,
        // Several words name a problem by themselves. A number or a letter needs its contest.
        [.., contest, last] if !is_unreadable(contest) && words(last).count() < 2 => {
            Some(format!("{contest}-{last}"))
        }
        [.., last] => Some(last.clone()),
    }
}

fn is_filler(word: &str) -> bool {
    FILLER.split(' ').any(|filler| filler == word)
}

/// Whether a part of an address is percent-encoded, or is a long number or hash.
fn is_unreadable(part: &str) -> bool {
    let is_hash = part.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    part.contains('%') || is_hash && part.len() > MEMORABLE_LENGTH
}

/// The runs of ASCII letters and digits, in lower case.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_one_or_two_characters_before_a_mark() {
        for (title, expected) in [
            ("B. Spreadsheets", Some("B")),
            ("C2 - Maximum Sum", Some("C2")),
            ("Problem B: Aliens", Some("B")),
            ("12. Twelve", Some("12")),
            ("A+B", None),
            ("A Walk", None),
            ("ABC - Song", None),
            (". Dot", None),
            ("합. Sum", None),
            ("", None),
        ] {
            assert_eq!(label(title), expected, "{title}");
        }
    }

    #[test]
    fn any_text_gives_a_legal_name() {
        for (text, expected) in [
            ("Two  Sum!", "two-sum"),
            ("abc300_c", "abc300-c"),
            ("3n + 1", "problem-3n-1"),
            ("숨바꼭질", "problem"),
            ("the quick brown fox jumps over the lazybones", "the-quick-brown-fox-jumps-over-the"),
            (&format!("a {}", "b".repeat(50)), &format!("a-{}", "b".repeat(38))),
        ] {
            assert_eq!(from_text(text), expected);
        }
    }

    #[test]
    fn an_unknown_page_is_named_by_its_site_and_its_most_readable_part() {
        for (url, title, expected) in [
            ("www.spoj.com/problems/PRIME1/", "Prime Generator", "spoj-prime1"),
            ("acm.hdu.edu.cn/showproblem.php?pid=1000", "A + B", "hdu-1000"),
            ("a.example/contest/12/problem/B", "B. Sum", "a-12-b"),
            ("a.example/cup/two-sum.html", "Sum", "a-two-sum"),
            ("a.example/round/000000000004dbbd", "C. The Old Zoo", "a-the-old-zoo"),
            ("a.example/problem/12345678", "합", "a-12345678"),
            ("a.example/task/%ED%95%A9", "Sum", "a-sum"),
            ("localhost/problem", "Sum", "localhost-sum"),
        ] {
            let address = Address::parse(&format!("https://{url}")).unwrap();
            assert_eq!(from_page(&address, title), expected, "{url}");
        }
    }
}
