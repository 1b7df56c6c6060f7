//! The `hashland` command, or in a browser the program of the page.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    hashland::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() -> Result<(), String> {
    hashland::open_page()
}
