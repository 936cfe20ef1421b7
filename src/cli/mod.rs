//! The `autochess` command, one subcommand to a file.

#[cfg(feature = "server")]
mod address;
mod bench;
#[cfg(feature = "server")]
mod healthcheck;
#[cfg(feature = "server")]
mod mcp;
mod perft;
mod review;
#[cfg(feature = "server")]
mod serve;
mod uci;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Parser, Subcommand};

use autochess::chess::Rules;

/// A stateless chess web service: legal moves, game status and a searched best move.
#[derive(Parser)]
#[command(name = "autochess", version, args_conflicts_with_subcommands = true)]
#[cfg_attr(feature = "server", command(after_help = serve::EXAMPLES))]
#[cfg_attr(not(feature = "server"), command(arg_required_else_help = true))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The same as the `uci` command, for programs that can pass only flags
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, require_equals = true, value_name = "BOOL")]
    #[arg(default_value_t = false, default_missing_value = "true", value_parser = BoolishValueParser::new())]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    uci: bool,
    #[cfg(feature = "server")]
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run the web service (the default)
    #[cfg(feature = "server")]
    #[command(after_help = serve::EXAMPLES)]
    Serve(Box<serve::Args>),
    /// Annotate the games of a PGN file with scores, mistakes and better lines
    #[command(after_help = review::EXAMPLES)]
    Review(review::Args),
    /// Count the move sequences from a position, to test or time the move generator
    Perft(perft::Args),
    /// Run a fixed search, and print its node count (a signature of the engine) and speed
    Bench(bench::Args),
    /// Speak UCI on standard input and output, for chess GUIs and bots
    Uci,
    /// Offer the tools to an AI assistant, by MCP on standard input and output
    #[cfg(feature = "server")]
    #[command(after_help = mcp::EXAMPLES)]
    Mcp(mcp::Args),
    /// Print the OpenAPI description of the service
    #[cfg(feature = "server")]
    Openapi,
    /// Exit with status 0 if a running service answers, and 1 if not
    #[cfg(feature = "server")]
    Healthcheck(healthcheck::Args),
}

/// Runs the command that the process's arguments name.
pub(crate) fn run() -> ExitCode {
    let mut cli = if uci::is_program_name() { Cli::parse_from(["autochess", "uci"]) } else { Cli::parse() };
    if cli.uci {
        cli.command = Some(Command::Uci);
    }
    #[cfg(feature = "server")]
    let outcome = execute(cli.command.unwrap_or(Command::Serve(cli.serve.into())));
    #[cfg(not(feature = "server"))]
    let outcome = cli.command.map_or(Ok(()), execute);
    match outcome {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            drop(writeln!(io::stderr(), "error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn execute(command: Command) -> io::Result<()> {
    match command {
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(*args),
        Command::Review(args) => review::run(args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => {
            bench::run(&args);
            Ok(())
        }
        Command::Uci => uci::run(),
        #[cfg(feature = "server")]
        Command::Mcp(args) => mcp::run(&args),
        #[cfg(feature = "server")]
        Command::Openapi => io::stdout().write_all(autochess::http::openapi_json().as_bytes()),
        #[cfg(feature = "server")]
        Command::Healthcheck(args) => healthcheck::run(&args),
    }
}

fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    let named =
        |name: String| Rules::ALL.iter().copied().find(|rules| rules.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Rules::ALL.iter().map(|rules| rules.name())).map(named)
}
