//! Runs a program under limits, compares its output and gives a verdict.
