//! An engine that is a program speaking UCI.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use autochess::chess::Game;
use autochess::engine::Score;

use super::{Limit, PATIENCE, Player, Reply, moves_of};

pub struct UciPlayer {
    child: Child,
    /// Lines come through a thread so that waiting for one can time out.
    lines: Receiver<String>,
}

impl UciPlayer {
    pub fn start(spec: &str) -> Result<Self> {
        let (options, command): (Vec<_>, Vec<_>) =
            spec.split_whitespace().partition(|word| word.contains('='));
        let (program, arguments) = command.split_first().context("an engine needs a command")?;
        let child =
            Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {program}"))?;
        let output = BufReader::new(child.stdout.take().context("the engine has no output")?);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let mut player = Self { child, lines };
        player.send("uci")?;
        while player.hear(PATIENCE)?.trim() != "uciok" {}
        for (name, value) in options.iter().filter_map(|option| option.split_once('=')) {
            player.set(name, value)?;
        }
        Ok(player)
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        self.send(&format!("setoption name {name} value {value}"))
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("the engine has no input")?;
        input.write_all(format!("{lines}\n").as_bytes()).context("the engine has ended")
    }

    fn hear(&self, timeout: Duration) -> Result<String> {
        self.lines.recv_timeout(timeout).context("the engine has ended or hung")
    }
}

impl Player for UciPlayer {
    fn new_game(&mut self) -> Result<()> {
        self.send("ucinewgame\nisready")?;
        loop {
            match self.hear(PATIENCE)?.trim() {
                "readyok" => return Ok(()),
                // A match with a mistyped option would measure nothing.
                line if line.contains("unknown option") || line.contains("No such option") => bail!("{line}"),
                _ => {}
            }
        }
    }

    fn ask(&mut self, game: &Game, limit: Limit) -> Result<Reply> {
        let (name, value) = limit.setting();
        let moves =
            if game.moves().is_empty() { String::new() } else { format!(" moves {}", moves_of(game)) };
        self.send(&format!("position fen {}{moves}\ngo {name} {value}", game.start().fen()))?;
        let mut reply = Reply::default();
        while reply.uci.is_empty() {
            read_line(&self.hear(limit.timeout())?, &mut reply);
        }
        Ok(reply)
    }
}

impl Drop for UciPlayer {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn read_line(line: &str, reply: &mut Reply) {
    let after = |key: &str| line.split_whitespace().skip_while(|&word| word != key).nth(1);
    let number = |key: &str| after(key)?.parse::<i64>().ok();
    if line.starts_with("bestmove") {
        reply.uci = after("bestmove").unwrap_or("none").into();
    } else if line.starts_with("info") && !line.starts_with("info string") {
        let centipawns = number("cp").map(|centipawns| Score::Centipawns(centipawns as i32));
        reply.score = centipawns.or(number("mate").map(|moves| Score::Mate(moves as i32))).or(reply.score);
        if let (Some(nodes), Some(time)) = (number("nodes"), number("time")) {
            reply.effort = (nodes.unsigned_abs(), time.unsigned_abs());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_score_and_effort_are_kept() {
        let mut reply = Reply::default();
        for line in [
            "info depth 1 score cp 12 nodes 20 time 1 pv e2e4",
            "info depth 9 score mate -3 upperbound nodes 900 nps 5 time 7 pv d2d4",
            "info depth 10 currmove d2d4",
            "info string cp 5",
            "bestmove d2d4 ponder d7d5",
        ] {
            read_line(line, &mut reply);
        }
        assert_eq!(
            (reply.uci.as_str(), reply.score, reply.effort),
            ("d2d4", Some(Score::Mate(-3)), (900, 7))
        );
    }
}
