//! The `hashland` command.

fn main() -> std::process::ExitCode {
    hashland::cli::main()
}
