//! The `oddsmith` command.

fn main() -> std::process::ExitCode {
    oddsmith::cli::main(std::env::args_os().collect()).into()
}
