//! The command line.

mod scenario;

/// Runs the `wits` command.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(2)
}
