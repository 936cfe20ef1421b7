//! Draws bad moves at random, with their explanations, for a reader to mark by `lab/explain/rubric.md`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use autochess::chess::{Game, Move};
use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Explanation, Subject};

use crate::human::games;
use crate::{files, progress};

/// Starts the line of each entry that has the game so far, and then the move.
const GAME: &str = "Game in UCI, ending with the move: ";

#[derive(clap::Args)]
pub struct Args {
    /// Rated games, in PGN. Every move of a player under the rating is as likely to be drawn as any other.
    #[arg(required_unless_present = "again")]
    games: Option<PathBuf>,
    /// An earlier sample, whose moves are explained again in place of new ones.
    #[arg(long, conflicts_with = "games")]
    again: Option<PathBuf>,
    #[arg(long, default_value_t = 100)]
    count: usize,
    #[arg(long, default_value_t = 1700)]
    under: u16,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For each answer. The default is about what the route's 100 ms give.
    #[arg(long, default_value_t = 170_000)]
    nodes: u64,
    /// Keeps every move, and gives the whole text of the route.
    #[arg(long)]
    all: bool,
    #[arg(long)]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let moves: Box<dyn Iterator<Item = (Game, Move)>> = match (&args.again, &args.games) {
        (Some(earlier), _) => Box::new(read_back(&files::read_lines(earlier)?)?.into_iter()),
        (None, games) => {
            Box::new(draw(games::read(games.as_ref().context("no games")?)?, args.under, args.seed))
        }
    };
    let (mut sheet, mut count, bar) = (String::new(), 0, progress::bar(0, args.count as u64, "moves"));
    for (game, mv) in moves {
        let (mut searcher, table) = (Searcher::new(), Table::new(4));
        let survey = Analyst::new(&mut searcher, &table, Limits::nodes(args.nodes))
            .survey(&game, Some(&Subject::Move(mv)));
        let is_kept = |played: &&Explanation| args.all || args.again.is_some() || played.bad_move.is_some();
        let Some(played) = survey.played.as_ref().filter(is_kept) else { continue };
        count += 1;
        let position = game.position();
        let history: Vec<_> = (0..game.moves().len())
            .map(|ply| game.up_to(ply).position().uci(game.moves()[ply]))
            .chain([position.uci(mv)])
            .collect();
        writeln!(
            sheet,
            "## {count}\n\n```\n{}\n```\n\nFEN: {}",
            position.board().diagram().trim_end(),
            position.fen()
        )?;
        writeln!(sheet, "{GAME}{}", history.join(" "))?;
        writeln!(sheet, "Move: {} ({})", position.san(mv), played.classification.name())?;
        writeln!(sheet, "Explanation: {}\n", if args.all { survey.to_string() } else { played.to_string() })?;
        bar.inc(1);
        if count == args.count {
            break;
        }
    }
    files::write(&args.out, sheet.as_bytes())
}

/// Moves in a random order, none twice. Games from a set-up position are left out.
fn draw(games: Vec<games::RatedGame>, under: u16, seed: u64) -> impl Iterator<Item = (Game, Move)> {
    let standard =
        games.iter().enumerate().filter(|(_, rated)| rated.game.start() == Game::default().start());
    let plies = |(index, rated): (usize, &games::RatedGame)| {
        (0..rated.game.moves().len())
            .filter(|ply| rated.ratings[ply % 2] < under)
            .map(|ply| (index, ply))
            .collect::<Vec<_>>()
    };
    let mut places: Vec<_> = standard.flat_map(plies).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut places);
    places.into_iter().map(move |(index, ply)| (games[index].game.up_to(ply), games[index].game.moves()[ply]))
}

fn read_back(lines: &[String]) -> Result<Vec<(Game, Move)>> {
    let read = |moves: &str| {
        let mut game = Game::default();
        for text in moves.split(' ') {
            game.play(game.position().parse_move(text)?).context("illegal move")?;
        }
        let mv = *game.moves().last().context("no move")?;
        game.undo(1);
        Ok((game, mv))
    };
    lines.iter().filter_map(|line| line.strip_prefix(GAME)).map(read).collect()
}
