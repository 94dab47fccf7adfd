//! Tests of the crate's public API.

mod checking;
mod combinations;
mod drafting;
mod examples;
mod fragments;
mod generating;
mod guarantees;
mod parsing;
mod plain_reader;
mod recipes;
mod searching;
mod worst_cases;
