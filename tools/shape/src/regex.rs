//! Words that match a regular expression, as in `s like "[1-9][0-9]{0,99}"`.
//!
//! The `regex-syntax` and `regex-automata` crates parse and match. Only making a word of a given
//! length is done here.

use crate::pick::pick;
use fastrand::Rng;
use regex_automata::nfa::thompson::{self, pikevm::Cache, pikevm::PikeVM};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look};
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

/// The letters that a word may have: printable ASCII without the blank.
const PRINTABLE: RangeInclusive<u8> = b'!'..=b'~';
const MAX_AUTOMATON_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct Regex {
    matcher: PikeVM,
    /// It is as large as the automaton, so a new one for each word would be slow.
    cache: Mutex<Cache>,
    root: Piece,
}

/// A part of the expression.
#[derive(Debug)]
struct Piece {
    kind: PieceKind,
    shortest: usize,
    /// `usize::MAX` if there is no limit.
    longest: usize,
}

#[derive(Debug)]
enum PieceKind {
    /// One of these letters, which are sorted.
    Letter(Vec<char>),
    Sequence(Vec<Piece>),
    AnyOf(Vec<Piece>),
    Repetition {
        piece: Box<Piece>,
        times: RangeInclusive<usize>,
    },
}

impl Regex {
    /// The error reads on from "expected a regular expression: ".
    pub fn new(pattern: &str) -> Result<Self, String> {
        let mut parser = ParserBuilder::new().unicode(false).utf8(false).build();
        let hir = parser.parse(pattern).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        })?;
        let root = Piece::new(&hir)?;
        let whole_word = Hir::concat(vec![Hir::look(Look::Start), hir, Hir::look(Look::End)]);
        let config = thompson::Config::new().utf8(false).nfa_size_limit(Some(MAX_AUTOMATON_BYTES));
        let matcher = thompson::Compiler::new()
            .configure(config)
            .build_from_hir(&whole_word)
            .and_then(PikeVM::new_from_nfa)
            .map_err(
                |_| "it repeats too much; write `*`, and give the length as in `s[1..=1e6] like`",
            )?;
        Ok(Self { cache: matcher.create_cache().into(), matcher, root })
    }

    pub fn matches(&self, word: &[u8]) -> bool {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        self.matcher.is_match(&mut cache, word)
    }

    pub fn shortest(&self) -> usize {
        self.root.shortest
    }

    pub fn longest(&self) -> Option<usize> {
        Some(self.root.longest).filter(|&longest| longest < usize::MAX)
    }

    /// Every letter that a matching word can have, in order.
    pub fn alphabet(&self) -> Vec<char> {
        let mut letters = Vec::new();
        self.root.collect_letters(&mut letters);
        letters.sort_unstable();
        letters.dedup();
        letters
    }

    /// Makes a matching word of about this length. For each position, `choose` is given the letters
    /// that are allowed there, and returns one of them.
    pub fn make(
        &self,
        length: usize,
        rng: &mut Rng,
        choose: &dyn Fn(usize, &[char]) -> char,
    ) -> Vec<char> {
        let mut writer = WordWriter { word: Vec::with_capacity(length), rng, choose };
        writer.write(&self.root, length);
        writer.word
    }
}

impl Piece {
    fn new(hir: &Hir) -> Result<Self, String> {
        let all = |parts: &[Hir]| parts.iter().map(Self::new).collect::<Result<Vec<_>, _>>();
        let kind = match hir.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => {
                PieceKind::Sequence(Vec::new())
            }
            HirKind::Look(_) => return Err("it may not look at boundaries".into()),
            HirKind::Capture(capture) => return Self::new(&capture.sub),
            HirKind::Literal(literal) => {
                let letters = literal.0.iter().map(|&byte| Self::letter(|other| other == byte));
                PieceKind::Sequence(letters.collect::<Result<_, _>>()?)
            }
            HirKind::Class(Class::Bytes(class)) => {
                return Self::letter(|byte| {
                    class.iter().any(|it| (it.start()..=it.end()).contains(&byte))
                });
            }
            HirKind::Class(Class::Unicode(class)) => {
                return Self::letter(|byte| {
                    class.iter().any(|it| (it.start()..=it.end()).contains(&byte.into()))
                });
            }
            HirKind::Concat(parts) => PieceKind::Sequence(all(parts)?),
            HirKind::Alternation(parts) => PieceKind::AnyOf(all(parts)?),
            HirKind::Repetition(repetition) => PieceKind::Repetition {
                piece: Self::new(&repetition.sub)?.into(),
                times: repetition.min as usize
                    ..=repetition.max.map_or(usize::MAX, |max| max as usize),
            },
        };
        // Every letter is one byte, so the lengths in bytes are those in letters.
        let shortest = hir.properties().minimum_len().ok_or("no word matches it")?;
        let longest = hir.properties().maximum_len().unwrap_or(usize::MAX);
        Ok(Self { kind, shortest, longest })
    }

    fn letter(is_allowed: impl Fn(u8) -> bool) -> Result<Self, String> {
        let letters: Vec<_> = PRINTABLE.filter(|&byte| is_allowed(byte)).map(char::from).collect();
        if letters.is_empty() {
            return Err("it may use only ASCII letters, digits and signs, and no blank".into());
        }
        Ok(Self { kind: PieceKind::Letter(letters), shortest: 1, longest: 1 })
    }

    fn collect_letters(&self, letters: &mut Vec<char>) {
        match &self.kind {
            PieceKind::Letter(own) => letters.extend(own),
            PieceKind::Sequence(pieces) | PieceKind::AnyOf(pieces) => {
                for piece in pieces {
                    piece.collect_letters(letters);
                }
            }
            PieceKind::Repetition { piece, .. } => piece.collect_letters(letters),
        }
    }

    /// How far `length` is from the lengths that this piece can have.
    fn distance_to(&self, length: usize) -> usize {
        length.abs_diff(length.clamp(self.shortest, self.longest))
    }
}

struct WordWriter<'a> {
    word: Vec<char>,
    rng: &'a mut Rng,
    choose: &'a dyn Fn(usize, &[char]) -> char,
}

impl WordWriter<'_> {
    fn write(&mut self, piece: &Piece, length: usize) {
        let end = self.word.len() + length;
        match &piece.kind {
            PieceKind::Letter(letters) => self.word.push((self.choose)(self.word.len(), letters)),
            PieceKind::Sequence(pieces) => {
                for (index, piece) in pieces.iter().enumerate() {
                    let rest = &pieces[index + 1..];
                    let rest_shortest = rest.iter().map(|it| it.shortest).sum();
                    let rest_longest =
                        rest.iter().fold(0, |sum, it| it.longest.saturating_add(sum));
                    self.write_share(piece, end, rest_shortest..=rest_longest);
                }
            }
            PieceKind::AnyOf(pieces) => {
                let least = pieces.iter().map(|piece| piece.distance_to(length)).min();
                let fitting: Vec<_> = pieces
                    .iter()
                    .filter(|piece| Some(piece.distance_to(length)) == least)
                    .collect();
                let chosen = pick(&fitting, self.rng);
                self.write(chosen, length);
            }
            PieceKind::Repetition { piece, times } => {
                let allowed = |count: usize| count.clamp(*times.start(), *times.end());
                let fewest = allowed(length.div_ceil(piece.longest.max(1)));
                let most = allowed(length / piece.shortest.max(1));
                let count = self.rng.usize(fewest.min(most)..=most);
                for rest in (0..count).rev() {
                    self.write_share(
                        piece,
                        end,
                        rest * piece.shortest..=rest.saturating_mul(piece.longest),
                    );
                }
            }
        }
    }

    /// Writes `piece` so that what follows, which has one of the lengths `rest`, can end at `end`.
    fn write_share(&mut self, piece: &Piece, end: usize, rest: RangeInclusive<usize>) {
        let room = end.saturating_sub(self.word.len());
        let possible = |length: usize| length.clamp(piece.shortest, piece.longest);
        let least = possible(room.saturating_sub(*rest.end()));
        let most = possible(room.saturating_sub(*rest.start()));
        let length = self.rng.usize(least..=most);
        self.write(piece, length);
    }
}
