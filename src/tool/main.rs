//! The `wits` command.

fn main() -> std::process::ExitCode {
    wits::tool::main()
}
