//! Evaluates `env!`, `option_env!` and the string arguments of other built-in macros.

use cargo_metadata::{Package, Target};

use crate::cargo::{crate_name, folder_of};
use crate::obstacle::Obstacle;
use crate::syntax::{Token, TokenSlice, quote};

/// What Cargo puts in the environment when it compiles one crate.
pub struct CompileEnv<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    /// The names and values of the variables that the package's build script has set.
    pub script_variables: &'a [(String, String)],
}

impl CompileEnv<'_> {
    pub fn expand_env(&self, arguments: &[Token]) -> Result<Vec<Token>, Obstacle> {
        let value = self.variable(&self.evaluate("env", arguments)?)?;
        Ok(quote(&format!("{value:?}")))
    }

    /// `None` if the call should stay, because it is up to the judge whether the variable is set.
    pub fn expand_option_env(&self, arguments: &[Token]) -> Option<Result<Vec<Token>, Obstacle>> {
        let name = self.evaluate("option_env", arguments).ok()?;
        let is_set_by_script = self.script_variables.iter().any(|(set, _)| *set == name);
        match self.variable(&name) {
            Ok(value) => Some(Ok(quote(&format!("Some({value:?})")))),
            // Cargo's build has this variable, and the judge's build would silently lack it.
            Err(obstacle @ Obstacle::Variable(_)) if is_set_by_script => Some(Err(obstacle)),
            Err(_) => None,
        }
    }

    /// The string that the first of the `arguments` of `macro_name!` stands for.
    pub fn evaluate(&self, macro_name: &str, arguments: &[Token]) -> Result<String, Obstacle> {
        let computed = || Obstacle::Computed(format!("{macro_name}!"));
        let first = arguments.comma_separated().into_iter().next().ok_or_else(computed)?;
        match &arguments[first] {
            [literal] => literal.string_value().ok_or_else(computed),
            [.., name, _bang, input] if name.is("concat") => {
                let mut joined = String::new();
                for argument in input.inner.comma_separated() {
                    joined += &self.evaluate(macro_name, &input.inner[argument])?;
                }
                Ok(joined)
            }
            [.., name, _bang, input] if name.is("env") => {
                let variable = self.evaluate(macro_name, input.body())?;
                // This local path only serves to find a file, so it does not reach the bundle.
                if variable == "CARGO_MANIFEST_DIR" {
                    let folder = folder_of(&self.package.manifest_path);
                    return Ok(folder.to_string_lossy().into_owned());
                }
                self.variable(&variable)
            }
            _ => Err(computed()),
        }
    }

    /// The value of one of Cargo's variables, if it is the same on every machine.
    fn variable(&self, name: &str) -> Result<String, Obstacle> {
        let package = self.package;
        let value = match name {
            "CARGO_CRATE_NAME" => Some(crate_name(self.target)),
            "CARGO_BIN_NAME" if self.target.is_bin() => Some(self.target.name.clone()),
            "CARGO_PKG_NAME" => Some(package.name.to_string()),
            "CARGO_PKG_VERSION" => Some(package.version.to_string()),
            "CARGO_PKG_VERSION_MAJOR" => Some(package.version.major.to_string()),
            "CARGO_PKG_VERSION_MINOR" => Some(package.version.minor.to_string()),
            "CARGO_PKG_VERSION_PATCH" => Some(package.version.patch.to_string()),
            "CARGO_PKG_AUTHORS" => Some(package.authors.join(":")),
            "CARGO_PKG_DESCRIPTION" => package.description.clone(),
            "CARGO_PKG_LICENSE" => package.license.clone(),
            "CARGO_PKG_REPOSITORY" => package.repository.clone(),
            "OUT_DIR" => return Err(Obstacle::BuildOutput(package.name.to_string())),
            _ => return Err(Obstacle::Variable(name.to_owned())),
        };
        Ok(value.unwrap_or_default())
    }
}
