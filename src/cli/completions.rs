//! `hashland completions`: the script with which a shell completes our arguments.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Failure, output};

const EXAMPLES: &str = "\
Examples:
  source <(hashland completions bash)                               In ~/.bashrc
  source <(hashland completions zsh)                                In ~/.zshrc, after compinit
  hashland completions fish | source                                In ~/.config/fish/config.fish
  hashland completions powershell | Out-String | Invoke-Expression  In $PROFILE";

/// Print a tab-completion script for your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CompletionsArgs {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        // The script is buffered because `generate` panics if it writes to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "hashland", &mut script);
        output::print(String::from_utf8_lossy(&script).trim_end())?;
        Ok(ExitCode::SUCCESS)
    }
}
