//! Turns a Cargo binary and its libraries into one source file.
