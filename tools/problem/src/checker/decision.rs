//! What the way that a checker, an interactor or a tester has ended means for the case.

use super::feedback::FeedbackFolder;
use super::printed::Printed;
use crate::end::End;
use crate::settings::Protocol;
use std::fmt;

/// The exit status of testlib's `quitp` and `quitpi`.
const TESTLIB_POINTS: i32 = 7;
const ICPC_RIGHT: i32 = 42;
const ICPC_WRONG: i32 = 43;

/// The kinds of program that decide a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JuryRole {
    Checker,
    Interactor,
    /// It starts the solution itself.
    Tester,
}

impl fmt::Display for JuryRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Tester => "tester",
        })
    }
}

/// The points that a case was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    /// The checker says that the answer is not fully right.
    pub is_partial: bool,
}

impl Score {
    pub fn is_failure(self) -> bool {
        self.is_partial || self.points <= 0.0
    }
}

/// What was decided about a case.
#[derive(Debug, PartialEq)]
pub enum Decision {
    Accepted,
    Rejected,
    Scored(Score),
    /// The program found no fault, but did not say that the answer is right either.
    Undecided,
    /// The program itself is broken. The text completes the sentence "the checker …".
    Failed(String),
    Mismatched(Mismatch),
}

/// How a program shows that the settings do not describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// It reported as this protocol does.
    ReportsBy(Protocol),
    /// It printed how it should be called.
    WrongArguments,
}

/// The rest of a sentence whose subject is the program.
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ReportsBy(protocol) => {
                write!(f, "printed a score, which is read only if `protocol` is \"{protocol}\"")
            }
            Self::WrongArguments => f.write_str("wants other arguments"),
        }
    }
}

/// A run of a checker, an interactor or a tester that is over.
pub struct Ending<'a> {
    pub role: JuryRole,
    pub end: &'a End,
    pub printed: Printed,
    pub feedback: FeedbackFolder,
}

impl Ending<'_> {
    /// What the program had to say. A tester that uses stderr has the solution's output on stdout,
    /// and that is left out.
    pub fn message(&self) -> Vec<u8> {
        let Printed { stdout, stderr } = &self.printed;
        let is_output = self.role == JuryRole::Tester && !stderr.trim().is_empty();
        let stdout = if is_output { "" } else { stdout };
        [&self.feedback.take_messages(), stderr.as_bytes(), stdout.as_bytes()].concat()
    }

    /// `protocol` is the problem's setting, if it has one.
    pub fn decision(&self, protocol: Option<Protocol>) -> Decision {
        let &End::Exited(status) = self.end else { return Decision::Failed(self.end.to_string()) };
        if self.printed.has_usage() {
            return Decision::Mismatched(Mismatch::WrongArguments);
        }
        match protocol {
            None if self.role == JuryRole::Tester => self.by_no_protocol(status),
            None | Some(Protocol::Testlib) => self.by_testlib(status),
            Some(Protocol::Icpc) => self.by_icpc(status),
            Some(Protocol::Cms) => self.by_cms(status),
            Some(Protocol::Ahc) => self.by_ahc(status),
        }
    }

    /// Testing tools have no fixed way to report, and some exit with 0 whatever they find.
    fn by_no_protocol(&self, status: i32) -> Decision {
        match status {
            0 => self.unless_it_printed_a_score(Decision::Undecided),
            _ => Decision::Rejected,
        }
    }

    fn by_testlib(&self, status: i32) -> Decision {
        // `quitf(_pc(N), …)` exits with status N, which may be 0. Only its message identifies it.
        if let Some(points) = self.printed.number_after("partially correct (") {
            return Decision::Scored(Score { points, is_partial: true });
        }
        let points = ["points_info=", "points "].map(|words| self.printed.number_after(words));
        let has_points_info = self.printed.lines().any(|line| line.contains("points_info="));
        match (status, points[0].or(points[1])) {
            (0, _) => self.unless_it_printed_a_score(Decision::Accepted),
            // Python exits with 1 on an uncaught exception. A tester may reject in that way.
            (1, _) if self.printed.has_traceback() && self.role != JuryRole::Tester => {
                Decision::Failed("raised an exception".into())
            }
            (1 | 2, _) => Decision::Rejected,
            (TESTLIB_POINTS, Some(points)) => scored(points),
            (TESTLIB_POINTS, None) if has_points_info => Decision::Undecided,
            _ => self.broke("by the testlib protocol 0 is right, and 1 or 2 wrong"),
        }
    }

    fn by_icpc(&self, status: i32) -> Decision {
        match (status, self.feedback.take_points()) {
            (ICPC_RIGHT, Some(points)) => scored(points),
            (ICPC_RIGHT, None) => Decision::Accepted,
            (ICPC_WRONG, _) => Decision::Rejected,
            _ => self.broke("by the icpc protocol 42 is right, and 43 wrong"),
        }
    }

    fn by_cms(&self, status: i32) -> Decision {
        match (status, self.printed.leading_number()) {
            (0, Some(0.0)) => Decision::Rejected,
            (0, Some(1.0)) => Decision::Accepted,
            (0, Some(points @ 0.0..1.0)) => Decision::Scored(Score { points, is_partial: true }),
            (0, None) if self.printed.score_line().is_some() => {
                Decision::Mismatched(Mismatch::ReportsBy(Protocol::Ahc))
            }
            _ => self.broke("by the cms protocol it prints a number from 0 to 1, and exits with 0"),
        }
    }

    fn by_ahc(&self, status: i32) -> Decision {
        match (status, self.printed.score_line()) {
            (0, Some(points)) if points > 0.0 => scored(points),
            // AtCoder's tools give 0 points to an output that breaks the rules.
            (_, Some(..=0.0)) => Decision::Rejected,
            _ => self.broke("by the ahc protocol it prints `Score = N`, and exits with 0"),
        }
    }

    /// A program that reports in text exits with 0 whatever it finds, so its status proves nothing.
    fn unless_it_printed_a_score(&self, decision: Decision) -> Decision {
        if self.printed.score_line().is_some() {
            Decision::Mismatched(Mismatch::ReportsBy(Protocol::Ahc))
        } else if self.role == JuryRole::Checker && self.printed.is_a_number() {
            Decision::Mismatched(Mismatch::ReportsBy(Protocol::Cms))
        } else {
            decision
        }
    }

    /// The program has not kept to the protocol's `rule`.
    fn broke(&self, rule: &str) -> Decision {
        match self.end {
            End::Exited(1) if self.printed.has_traceback() => {
                Decision::Failed("raised an exception".into())
            }
            end => Decision::Failed(format!("{end}; {rule}")),
        }
    }
}

fn scored(points: f64) -> Decision {
    Decision::Scored(Score { points, is_partial: false })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Decision::{Accepted, Failed, Mismatched, Rejected, Scored, Undecided};
    use JuryRole::{Checker, Interactor, Tester};
    use Protocol::{Ahc, Cms, Testlib};

    fn decide(role: JuryRole, protocol: Option<Protocol>, run: (i32, &str, &str)) -> Decision {
        let (status, stdout, stderr) = run;
        let folder = tempfile::tempdir().unwrap();
        let ending = Ending {
            role,
            end: &End::Exited(status),
            printed: Printed::new(stdout.as_bytes(), stderr.as_bytes()),
            feedback: FeedbackFolder::inside(folder.path()),
        };
        ending.decision(protocol)
    }

    #[test]
    fn a_score_in_text_is_never_accepted_by_a_protocol_that_ignores_it() {
        for (run, protocol) in [
            ((0, "0.0\n", "translate:wrong\n"), Cms),
            ((0, "1\r\nwell done\r\n", ""), Cms),
            ((0, "", "0.5\n"), Cms),
            ((0, "too long\nScore = 0\n", ""), Ahc),
            ((0, "", "score=12\n"), Ahc),
        ] {
            let expected = Mismatched(Mismatch::ReportsBy(protocol));
            assert_eq!(decide(Checker, None, run), expected, "{run:?}");
        }
        assert_eq!(decide(Checker, None, (0, "", "ok 3 numbers\n")), Accepted);
        assert_eq!(decide(Interactor, None, (0, "", "17\n")), Accepted);
    }

    #[test]
    fn each_protocol_reads_its_own_report() {
        for (protocol, run, expected) in [
            (Cms, (0, "1.0\n", "translate:success"), Accepted),
            (Cms, (0, "0\n", ""), Rejected),
            (Cms, (0, "0.25\n", ""), Scored(Score { points: 0.25, is_partial: true })),
            (Ahc, (0, "Score = 99\n", "Score = 12\n"), scored(12.0)),
            (Ahc, (0, "out of range\nScore = 0\n", ""), Rejected),
            (Ahc, (0, "Usage: vis <input> <output>\n", ""), Mismatched(Mismatch::WrongArguments)),
            (Testlib, (7, "", "points_info=2.5 good"), scored(2.5)),
            (Testlib, (7, "", "points_info=group-a good"), Undecided),
        ] {
            assert_eq!(decide(Checker, Some(protocol), run), expected, "{run:?}");
        }
        for (protocol, run) in [
            (Cms, (0, "", "")),
            (Cms, (0, "100\n", "")),
            (Cms, (0, "NaN\n", "")),
            (Cms, (1, "1.0\n", "")),
            (Ahc, (0, "fine\n", "")),
            (Ahc, (101, "Score = 5\n", "")),
        ] {
            assert!(matches!(decide(Checker, Some(protocol), run), Failed(_)), "{run:?}");
        }
    }

    #[test]
    fn a_testers_success_counts_only_if_a_protocol_says_so() {
        assert_eq!(decide(Tester, None, (0, "Wrong answer\n", "")), Undecided);
        assert_eq!(decide(Tester, None, (3, "", "")), Rejected);
        assert_eq!(decide(Tester, Some(Testlib), (0, "Correct\n", "")), Accepted);
    }
}
