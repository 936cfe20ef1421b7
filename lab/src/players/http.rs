//! An engine that is a running Autochess service.

use anyhow::{Context, Result};
use autochess::chess::Game;
use autochess::engine::Score;
use serde_json::Value;

use super::{Limit, Player, Reply, moves_of};

pub struct HttpPlayer {
    agent: ureq::Agent,
    url: String,
}

impl HttpPlayer {
    pub fn new(url: &str) -> Self {
        Self { agent: ureq::Agent::config_builder().proxy(None).build().into(), url: url.into() }
    }
}

impl Player for HttpPlayer {
    fn new_game(&mut self) -> Result<()> {
        Ok(())
    }

    fn ask(&mut self, game: &Game, limit: Limit) -> Result<Reply> {
        let (name, value) = limit.setting();
        let request = self.agent.get(&self.url).config().timeout_global(Some(limit.timeout())).build();
        let request = request.query("fen", game.start().fen()).query("moves", moves_of(game));
        let answer: Value =
            serde_json::from_reader(request.query(name, value.to_string()).call()?.into_body().as_reader())?;
        let score = |kind: &str| answer["score"][kind].as_i64().map(|number| number as i32);
        let whites = score("cp").map(Score::Centipawns).or(score("mate").map(Score::Mate));
        let count = |field: &str| answer[field].as_u64().unwrap_or(0);
        Ok(Reply {
            uci: answer["move"]["uci"].as_str().context("the answer has no move")?.into(),
            // Turning a score round is its own inverse.
            score: whites.map(|score| score.for_white(game.position().turn())),
            effort: (count("nodes"), count("time_ms")),
            ..Reply::default()
        })
    }
}
