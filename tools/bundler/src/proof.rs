//! Finds the smallest bundle that is the same program as the unpruned one or, if none builds, the cause.
//!
//! Pruning *by name* keeps every member that a call could refer to. Pruning *by use* keeps only the
//! members that rustc has compiled. Neither is trusted: an impl that is never called can still
//! decide the type of a literal. So a pruned program is accepted only if rustc compiles it to the
//! same code as the *whole* one.

use std::collections::HashSet;

use typed_arena::Arena;

use crate::diagnosis::diagnose;
use crate::edition::Edition;
use crate::error::Error;
use crate::link::{Library, Linked};
use crate::llvm_ir::{Behaviour, Module, compiled_functions};
use crate::migration::{EditionFixes, Migration};
use crate::printer::{BundleText, Style, print_bundle};
use crate::progress::Stage;
use crate::prune::{Analysis, Evidence, UnusedBodies, find_missing_items, prune, whole};
use crate::rustc::{BUNDLE_FILE, IrOutcome, Rustc};
use crate::syntax::TokenId;

/// After this many builds that lack a pruned item, pruning by use is given up.
const MAX_PRUNING_ATTEMPTS: usize = 16;
/// It is given up after this many, if the file is well within the judge's limit without it.
const ATTEMPTS_WITH_ROOM_TO_SPARE: usize = 2;
/// How often items with errors are taken out of the whole program.
const MAX_REPAIRS: usize = 4;

pub struct Prover<'a> {
    pub rustc: &'a Rustc<'a>,
    pub edition: Edition,
    pub linked: &'a Linked,
    pub style: Style,
    pub size_limit: Option<usize>,
    /// The prover fills these in when the bundle turns out to need them.
    pub fixes: EditionFixes,
    /// False if the judge's compiler would call other functions than the local one does.
    pub may_prune_by_use: bool,
    pub on_stage: &'a dyn Fn(Stage),
}

/// A bundle that has been built into the executable.
pub struct Proof {
    pub libraries: Vec<Library>,
    pub text: BundleText,
    pub notes: Vec<String>,
}

/// A bundle, and the LLVM IR that it was compiled to.
struct Compiled {
    libraries: Vec<Library>,
    text: BundleText,
    ir: String,
}

/// Why a bundle does not compile.
struct Errors {
    first: String,
    /// Where each error is.
    tokens: HashSet<TokenId>,
}

/// What pruned programs are compared with.
struct Reference {
    libraries: Vec<Library>,
    behaviour: Behaviour,
    /// The functions that it runs.
    evidence: Evidence,
}

impl Prover<'_> {
    pub fn prove(&mut self) -> Result<Proof, Error> {
        let expansions = Arena::new();
        let analysis = Analysis::new(self.linked, &expansions);
        let mut by_name = Evidence::default();
        let mut notes = Vec::new();
        let reference = self.reference(&analysis, &mut by_name, &mut notes)?;
        let pruned_by_name = prune(self.linked, &analysis, &by_name).libraries;

        let Some(Reference { libraries, behaviour: expected, evidence }) = reference else {
            return self.first_that_builds([pruned_by_name], notes);
        };
        if !evidence.has_main() {
            notes.push(
                "this rustc's output does not show what the program runs, so whole libraries are kept".into(),
            );
            let whole =
                whole(self.linked, &analysis, &by_name, UnusedBodies::Kept, &HashSet::new());
            return self.first_that_builds([whole.libraries], notes);
        }

        if self.may_prune_by_use
            && let Some(by_use) =
                self.prune_by_use(&analysis, evidence, &expected, &pruned_by_name)?
            && let Ok(proof) = self.first_that_builds([by_use], notes.clone())
        {
            return Ok(proof);
        }
        if self.compile(&pruned_by_name)?.is_ok_and(|it| behaviour_of(&it.ir) == expected) {
            return self.first_that_builds([pruned_by_name, libraries], notes);
        }
        notes.push(
            "pruning would change the program, so all declarations of its libraries are kept"
                .into(),
        );
        self.first_that_builds([libraries], notes)
    }

    /// Prints the solution and `libraries`, with the edition fixes applied.
    pub fn print(&self, libraries: &[Library], style: Style) -> BundleText {
        let mut solution = self.linked.solution.clone();
        self.fixes.apply(&mut solution);
        let mut libraries = libraries.to_vec();
        for library in &mut libraries {
            self.fixes.apply(&mut library.module);
        }
        print_bundle(&solution, &libraries, style)
    }

    /// Compiles the whole program. Each stub that it can run is added to `by_name`, and it is
    /// compiled again. `None` if there are no libraries, or if the program does not compile.
    fn reference(
        &mut self,
        analysis: &Analysis,
        by_name: &mut Evidence,
        notes: &mut Vec<String>,
    ) -> Result<Option<Reference>, Error> {
        let mut with_errors = HashSet::new();
        let mut repairs = 0;
        loop {
            let pruned = prune(self.linked, analysis, by_name);
            if let Some(token) = &pruned.refused
                && let Some(obstacle) = token.obstacle()
            {
                return Err(Error::refusal(obstacle.clone(), token.location.as_ref()));
            }
            if self.linked.libraries.is_empty() {
                return Ok(None);
            }
            (self.on_stage)(Stage::CompilingWhole);
            let whole = whole(self.linked, analysis, by_name, UnusedBodies::Stubbed, &with_errors);
            let program = match self.compile_with_fixes(&whole.libraries)? {
                Ok(program) => program,
                // Code that the solution does not need may not build in a bundle, and need not.
                Err(errors) if repairs < MAX_REPAIRS && !errors.tokens.is_subset(&with_errors) => {
                    with_errors.extend(errors.tokens);
                    repairs += 1;
                    continue;
                }
                Err(Errors { first: cause, .. }) => {
                    notes.push(format!(
                        "the whole libraries do not build as one file, so the bundle was compared \
                         only with the parts that the solution names ({cause})"
                    ));
                    let Ok(program) = self.compile_with_fixes(&pruned.libraries)? else {
                        return Ok(None);
                    };
                    return Ok(Some(Reference::of(analysis, program)));
                }
            };
            let reference = Reference::of(analysis, program);
            let run_stubs = whole.stubs.iter().filter(|&&id| reference.evidence.was_compiled(id));
            let known_count = by_name.reported_missing.len();
            by_name.reported_missing.extend(run_stubs);
            if by_name.reported_missing.len() == known_count {
                return Ok(Some(reference));
            }
        }
    }

    /// Prunes further than `by_name`, to what rustc compiles or reports as missing.
    /// `None` if the result does not build, or is not the `expected` program.
    fn prune_by_use(
        &self,
        analysis: &Analysis,
        mut evidence: Evidence,
        expected: &Behaviour,
        by_name: &[Library],
    ) -> Result<Option<Vec<Library>>, Error> {
        let has_room = |limit| 2 * self.print(by_name, self.style).source.len() <= limit;
        let attempts = match self.size_limit {
            Some(limit) if has_room(limit) => ATTEMPTS_WITH_ROOM_TO_SPARE,
            _ => MAX_PRUNING_ATTEMPTS,
        };
        for attempt in 1..=attempts {
            (self.on_stage)(Stage::Pruning { attempt });
            let libraries = prune(self.linked, analysis, &evidence).libraries;
            let text = self.print(&libraries, Style::IdentPerLine);
            match self.rustc.emit_ir(&text.source, self.edition)? {
                IrOutcome::Emitted(ir) if behaviour_of(&ir) == *expected => {
                    return Ok(Some(libraries));
                }
                IrOutcome::Emitted(_) if evidence.keeps_uncalled_impls => break,
                IrOutcome::Emitted(_) => evidence.keeps_uncalled_impls = true,
                IrOutcome::Failed(errors) => {
                    let missing = find_missing_items(analysis, &evidence, &errors);
                    if missing.is_empty() {
                        break;
                    }
                    evidence.reported_missing.extend(missing);
                }
            }
        }
        Ok(None)
    }

    /// Like [`Self::compile`], but after a failure it looks for edition fixes and tries with them.
    fn compile_with_fixes(
        &mut self,
        libraries: &[Library],
    ) -> Result<Result<Compiled, Errors>, Error> {
        let first_try = self.compile(libraries)?;
        if first_try.is_ok() {
            return Ok(first_try);
        }
        // The fixes are looked for in the code as it was written.
        self.fixes = EditionFixes::default();
        let text = self.print(libraries, Style::Plain);
        self.fixes = self.migration(&text, libraries).fixes()?;
        if self.fixes.is_empty() { Ok(first_try) } else { self.compile(libraries) }
    }

    /// Compiles `libraries` to IR.
    fn compile(&self, libraries: &[Library]) -> Result<Result<Compiled, Errors>, Error> {
        let text = self.print(libraries, Style::IdentPerLine);
        Ok(match self.rustc.emit_ir(&text.source, self.edition)? {
            IrOutcome::Emitted(ir) => Ok(Compiled { libraries: libraries.to_vec(), text, ir }),
            IrOutcome::Failed(errors) => {
                let offsets = errors.iter().filter_map(|error| error.offset);
                let tokens =
                    offsets.filter_map(|at| text.source_map.first_token_from(at)).collect();
                Err(Errors { first: errors[0].describe(&text), tokens })
            }
        })
    }

    fn migration<'b>(&'b self, text: &'b BundleText, libraries: &'b [Library]) -> Migration<'b> {
        Migration { rustc: self.rustc, edition: self.edition, text, libraries }
    }

    /// Builds each candidate as the judge would. If none builds, the error is about the first.
    fn first_that_builds<const N: usize>(
        &self,
        candidates: [Vec<Library>; N],
        mut notes: Vec<String>,
    ) -> Result<Proof, Error> {
        (self.on_stage)(Stage::Building);
        let mut first_failure = None;
        for libraries in candidates {
            let text = self.print(&libraries, self.style);
            let errors = self.rustc.build(&text.source, self.edition)?;
            if errors.is_empty() {
                notes.extend(self.migration(&text, &libraries).behaviour_notes()?);
                return Ok(Proof { libraries, text, notes });
            }
            first_failure.get_or_insert((text, errors));
        }
        let (text, errors) = first_failure.unwrap_or_default();
        Err(diagnose(self.rustc, self.edition, &text, &errors)?)
    }
}

fn behaviour_of(ir: &str) -> Behaviour {
    Module::parse(ir, BUNDLE_FILE).behaviour
}

impl Reference {
    fn of(analysis: &Analysis, program: Compiled) -> Self {
        let module = Module::parse(&program.ir, BUNDLE_FILE);
        let functions = compiled_functions(&module, &program.text, BUNDLE_FILE);
        let evidence = Evidence::from_compiled_functions(analysis, &functions);
        Self { libraries: program.libraries, behaviour: module.behaviour, evidence }
    }
}
