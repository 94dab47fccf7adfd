//! Why a command that builds something could not do its work.

/// The compiler's errors, in its own words and colours.
#[derive(Debug)]
pub struct CompileError(pub String);

impl CompileError {
    /// For a place that escapes the terminal's control codes.
    pub fn without_colors(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }
}

/// This is not a `std::error::Error`, so that `?` cannot turn a compile error into one of the set-up.
#[derive(Debug)]
pub enum Error {
    /// The user's code is at fault.
    DoesNotCompile(CompileError),
    /// The arguments, the workspace or the machine are at fault.
    Setup(anyhow::Error),
}

impl From<CompileError> for Error {
    fn from(error: CompileError) -> Self {
        Self::DoesNotCompile(error)
    }
}

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Setup(error.into())
    }
}
