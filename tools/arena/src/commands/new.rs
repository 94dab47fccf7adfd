//! `new`: starts a problem.

use crate::judges::Judges;
use crate::scaffold::{self, Facts};
use crate::view::{self, GOOD, invocation};
use crate::workspace::Workspace;
use crate::{Status, import, names, testdata};
use anstream::println;
use anyhow::{Result, bail};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena new two-sum\n  arena new https://codeforces.com/contest/1850/problem/A"
)]
pub struct Arguments {
    /// A name, or the problem's address, which gives a name and a judge; nothing is fetched
    #[arg(value_name = "NAME|URL")]
    problem: String,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let given = arguments.problem.trim();
    let url = match given.split_once('/') {
        Some((scheme, _)) if scheme.ends_with(':') => Some(given.to_owned()),
        Some((host, _)) if host.trim_matches('.').contains('.') => Some(format!("https://{given}")),
        _ => None,
    };
    let name = if let Some(url) = &url {
        let judges = Judges::load(Some(&workspace))?;
        let page = judges.page(url, "")?;
        if let Some((problem, _)) = import::problems_at(&workspace, &judges, &page.key)?.first() {
            bail!("that is the problem {}, in {}", problem.name, view::path(&problem.folder));
        }
        names::first_free(&workspace, &page.name)?
    } else {
        names::check(&workspace, given)?;
        given.to_owned()
    };
    let facts = Facts::guessed(&name, url);
    let problem = scaffold::create(&workspace, &name, &facts)?;

    println!("{GOOD}Made {name}.{GOOD:#}");
    println!("  Solution  {}", view::path(&problem.solution()));
    let Facts { time_limit_ms, memory_limit_mb, .. } = facts;
    println!(
        "  Limits    {time_limit_ms} ms and {memory_limit_mb} MB; correct them in {}",
        view::path(&problem.manifest())
    );
    println!("  Cases     {}", testdata::how_to_add(&problem));
    println!("  Then      `{}`", invocation(format!("test {name}")));
    Ok(Status::AllWell)
}
