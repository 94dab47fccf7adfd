//! What a problem's URL tells us: its name, its contest, and where to submit it.

mod address;
pub mod slug;

use self::address::Address;
use crate::template;
use anyhow::Result;
use problem::{Judges, PagePattern, Profile};

/// What a problem's URL tells us.
pub struct Page<'a> {
    pub judge: Option<&'a Profile>,
    /// Identifies the page. It is the same for every spelling of the URL.
    pub key: String,
    /// A legal name for the problem. Another problem may have that name already.
    pub name: String,
    /// The judge's own number for the problem. It is known only if the URL is that of exactly one
    /// problem.
    pub number: Option<String>,
    /// The contest that the problem belongs to, if the URL says.
    pub contest: Option<String>,
    /// A word for the site, such as `codechef`.
    pub site: String,
    /// The URL where a solution is submitted. If we do not know it, this is the problem's own URL.
    pub submit: String,
}

/// Reads the URL of the problem with this `title`. Fails if it is not the address of a web page.
pub fn page<'a>(judges: &'a Judges, url: &str, title: &str) -> Result<Page<'a>> {
    let address = Address::parse(url)?;
    let judge = judges.with_host(&address.host);
    let site = slug::site(&address).to_owned();
    for pattern in judge.iter().flat_map(|judge| &judge.pages) {
        let Some(mut values) = placeholder_values(pattern, &address, title) else { continue };
        let number = values.last().map(|&(_, value)| value.to_owned());
        values.push(("{host}", &address.host));
        let fill = |text: &str| template::fill(text, &values);
        let key = fill(&pattern.name).to_lowercase();
        return Ok(Page {
            judge,
            name: slug::from_text(&key),
            key,
            number,
            contest: pattern.contest.as_deref().map(|contest| slug::from_text(&fill(contest))),
            site,
            submit: pattern.submit.as_deref().map_or(url.into(), fill),
        });
    }
    Ok(Page {
        judge,
        key: address.to_string(),
        name: slug::from_page(&address, title),
        number: None,
        contest: None,
        site,
        submit: url.into(),
    })
}

/// Says why `url` is not the address of a web page, if it is not.
pub fn check_url(url: &str) -> Result<()> {
    Address::parse(url).map(drop)
}

/// Each `{placeholder}` of the pattern with its value, or `None` if the pattern does not match.
fn placeholder_values<'a>(
    pattern: &'a PagePattern,
    address: &'a Address,
    title: &'a str,
) -> Option<Vec<(&'a str, &'a str)>> {
    let mut values = address.captures(&pattern.path)?;
    if pattern.name.contains("{label}") {
        values.push(("{label}", slug::label(title)?));
    }
    Some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_gives_a_name_a_number_and_a_contest() {
        let judges = Judges::load(None).unwrap();
        for (url, name, number, contest) in [
            ("www.acmicpc.net/problem/1697", "boj-1697", Some("1697"), None),
            ("codeforces.com/contest/1850/problem/A", "cf-1850-a", Some("A"), Some("cf-1850")),
            ("codeforces.com/contest/1850/problems", "cf-1850-b", Some("B"), Some("cf-1850")),
            (
                "atcoder.jp/contests/abc300/tasks/abc300_c",
                "abc300-c",
                Some("abc300_c"),
                Some("abc300"),
            ),
            ("cses.fi/problemset/task/1068", "cses-1068", Some("1068"), None),
            (
                "judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=0001",
                "aoj-0001",
                Some("0001"),
                None,
            ),
            ("codeforces.com/blog/entry/5", "codeforces-entry-5", None, None),
            ("www.codechef.com/problems/FLOW001", "codechef-flow001", Some("FLOW001"), None),
        ] {
            let page = page(&judges, &format!("https://{url}"), "B. Title").unwrap();
            assert_eq!(page.name, name, "{url}");
            assert_eq!(page.number.as_deref(), number, "{url}");
            assert_eq!(page.contest.as_deref(), contest, "{url}");
        }
    }

    #[test]
    fn a_solution_is_submitted_at_the_judges_page_or_else_at_the_problems() {
        let judges = Judges::load(None).unwrap();
        for (url, submit) in [
            ("boj.kr/1000", "acmicpc.net/submit/1000"),
            ("codeforces.com/problemset/problem/4/A", "codeforces.com/contest/4/submit/A"),
            ("kth.kattis.com/problems/hello", "kth.kattis.com/problems/hello/submit"),
            ("judge.yosupo.jp/problem/aplusb", "judge.yosupo.jp/problem/aplusb"),
            ("a.example/1?lang=en", "a.example/1?lang=en"),
        ] {
            let page = page(&judges, &format!("https://{url}"), "").unwrap();
            assert_eq!(page.submit, format!("https://{submit}"));
        }
    }

    #[test]
    fn two_urls_have_one_key_only_if_they_are_one_problem() {
        let judges = Judges::load(None).unwrap();
        let key = |url| page(&judges, &format!("https://{url}"), "").unwrap().key;
        for (one, other, is_same) in [
            ("boj.kr/1000", "www.acmicpc.net/problem/1000?lang=ko", true),
            ("codeforces.com/contest/4/problem/a", "codeforces.com/problemset/problem/4/A", true),
            ("a.example/1", "www.a.example/1/", true),
            ("a.example/p?id=1", "a.example/p?id=2", false),
            ("codeforces.com/contest/4/problems", "codeforces.com/contest/4/problem/A", false),
        ] {
            assert_eq!(key(one) == key(other), is_same, "{one} {other}");
        }
    }
}
