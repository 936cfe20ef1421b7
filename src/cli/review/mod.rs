//! `autochess review`.
//!
//! One thread reads games a little way ahead for the reviewer, the workers run its tasks,
//! and the main thread writes each game when its turn comes.

mod args;
mod input;
mod progress;
mod workers;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

pub(super) use args::{Args, EXAMPLES};
use args::{Format, Output};
use autochess::chess::Color;
use autochess::chess::notation::pgn::{PgnGame, escape_line};
use autochess::import;
use autochess::review::{Players, no_such_player, player_name};
use input::Input;
use progress::Progress;
use workers::Workers;

/// Enough to keep many threads busy with short games, and few enough to take little memory.
const GAMES_AHEAD: usize = 32;
/// The names that are kept, to suggest one if `--player` matches none.
const MOST_NAMES: usize = 1000;

/// What the reading thread has to report, in the order of the input.
enum Event {
    Game(Box<PgnGame>),
    /// A game that cannot be read or, with their names, one of other players.
    Skipped(Vec<String>),
    /// Text that goes to the output as it is.
    Text(String),
    Warning(String),
    Error(String),
}

pub(super) fn run(args: Args) -> io::Result<()> {
    let inputs: Vec<_> = args.files.iter().cloned().map(Input::new).collect();
    let progress = Progress::start(&inputs, args.reading(), |pgn| args.is_wanted(pgn));
    let outcome = review(&args, inputs, &progress);
    progress.clear();
    outcome
}

fn review(args: &Args, inputs: Vec<Input>, progress: &Progress) -> io::Result<()> {
    let workers = args.start_workers(progress)?;
    let (sender, events) = mpsc::sync_channel(GAMES_AHEAD);
    let (bar, queue, settings) = (progress.clone(), workers.clone(), args.clone());
    // It is not waited for after a failure, since it may be waiting for input itself.
    let reading = thread::Builder::new().spawn(move || {
        let positions = inputs.iter().map(|input| read(input, &settings, &queue, &sender)).sum();
        bar.set_total(positions);
    })?;

    let (mut reviewed, mut errors) = (0_u64, 0_u64);
    let (mut players, mut other_names, output) =
        (Players::only(args.player.as_deref()), Vec::new(), args.output());
    let write = |text: String| progress.beside(|| io::stdout().write_all(text.as_bytes()));
    for event in events {
        match event {
            Event::Game(pgn) => {
                let review = workers.pop()?;
                match output {
                    Output::Players => players.add(&pgn, &review),
                    Output::Games(Format::Report) => write(review.to_report(&pgn, args.options()) + "\n")?,
                    _ => write(pgn.warning_lines() + &review.to_pgn(*pgn, args.options()))?,
                }
                reviewed += 1;
            }
            Event::Skipped(names) => {
                players.skip();
                other_names.extend(names.into_iter().take(MOST_NAMES - other_names.len()));
            }
            Event::Text(text) => write(text)?,
            Event::Warning(text) => say(progress, format_args!("warning: {text}")),
            Event::Error(text) => {
                say(progress, format_args!("error: {text}"));
                errors += 1;
            }
        }
    }
    reading.join().map_err(|_| io::Error::other("the input was not read to its end"))?;
    if let Some(name) = args.player.as_ref().filter(|_| reviewed == 0 && errors == 0) {
        return Err(io::Error::other(no_such_player(name, other_names.iter().map(String::as_str))));
    }
    write(players.summaries().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))?;
    if errors > 0 {
        return Err(io::Error::other(format!(
            "The review is incomplete. Errors: {errors}. Games reviewed: {reviewed}."
        )));
    }
    Ok(())
}

fn say(progress: &Progress, message: impl Display) {
    // The review is still wanted if nobody reads the messages.
    progress.beside(|| writeln!(io::stderr(), "{message}")).ok();
}

/// Queues the games of `input`, and returns the count of their positions.
fn read(input: &Input, args: &Args, workers: &Workers, events: &SyncSender<Event>) -> u64 {
    // With nobody left to listen, the process is about to end.
    let report = |event| drop(events.send(event));
    let bytes = match input.open() {
        Ok(bytes) => bytes,
        Err(error) => {
            report(Event::Error(format!("{input}: {error}")));
            return 0;
        }
    };
    let (mut games, mut positions) = (0_u64, 0);
    for mut game in import::games(bytes, args.reading()) {
        games += 1;
        if let Err(error) = &mut game
            && let Some(partial) = error.partial.take().filter(|_| args.partial)
        {
            report(Event::Warning(format!("{input}: {error}")));
            if args.writes_games() || args.puzzles {
                report(Event::Text(escape_line(&error)));
            }
            game = Ok(*partial);
        }
        match game {
            Ok(pgn) if !args.is_wanted(&pgn) => {
                let names = Color::ALL.into_iter().filter_map(|color| player_name(&pgn, color));
                report(Event::Skipped(names.map(Into::into).collect()));
            }
            Ok(pgn) => {
                for warning in pgn.warnings() {
                    report(Event::Warning(format!("{input}: Game {games}: {warning}")));
                }
                positions += progress::positions_in(&pgn);
                workers.push(&pgn);
                report(Event::Game(Box::new(pgn)));
            }
            Err(error) => {
                report(Event::Error(format!("{input}: {error}")));
                report(Event::Skipped(Vec::new()));
                if args.writes_games() {
                    report(Event::Text(error.to_pgn()));
                }
            }
        }
    }
    if games == 0 {
        report(Event::Error(format!("{input}: There is no game in it.")));
    }
    positions
}
