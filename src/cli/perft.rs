//! `autochess perft`.

use std::io::{self, Write};
use std::time::Instant;

use autochess::api::{GameParams, Limits};
use autochess::chess::{Position, Rules, divide, perft};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The position
    #[arg(long, default_value = "startpos")]
    fen: String,

    /// Moves to play from it first, in UCI or SAN
    #[arg(long)]
    moves: Option<String>,

    /// The length of the sequences, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=32))]
    depth: u32,

    /// The rules [default: standard, or chess960 if the castling rights need it]
    #[arg(long, value_parser = super::rules_parser())]
    rules: Option<Rules>,

    /// Print the count of each first move before the total
    #[arg(long)]
    divide: bool,
}

/// Prints the count alone on the last line of standard output, and the speed on standard error.
pub(super) fn run(args: &Args) -> io::Result<()> {
    let position = position(args)?;
    let (mut output, started) = (io::stdout().lock(), Instant::now());
    let nodes = if args.divide && args.depth > 0 {
        print_division(&position, args.depth, &mut output)?
    } else {
        perft(&position, args.depth)
    };
    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    writeln!(io::stderr(), "{seconds:.3} s, {:.0} million nodes a second", nodes as f64 / seconds / 1e6)?;
    writeln!(output, "{nodes}")
}

fn print_division(position: &Position, depth: u32, output: &mut impl Write) -> io::Result<u64> {
    let print = |(mv, nodes)| writeln!(output, "{}: {nodes}", position.uci(mv)).map(|()| nodes);
    divide(position, depth).into_iter().map(print).sum()
}

fn position(args: &Args) -> io::Result<Position> {
    let game = GameParams {
        fen: Some(args.fen.clone()),
        moves: args.moves.as_deref().map(Into::into),
        rules: args.rules.or_else(|| needs_chess960(&args.fen).then_some(Rules::Chess960)),
        ..GameParams::default()
    };
    let input = game.read(&Limits::DEFAULT).map_err(io::Error::other)?;
    for warning in input.warnings {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    Ok(*input.game.position())
}

/// Perft suites give a Chess960 position as a FEN alone.
fn needs_chess960(fen: &str) -> bool {
    let rights = |rules| Position::from_fen(fen, rules).ok().map(|position| position.castling_rooks());
    rights(Rules::Chess960) != rights(Rules::Standard)
}
