//! The `autochess` command.

mod cli;

fn main() -> std::io::Result<()> {
    cli::run()
}
