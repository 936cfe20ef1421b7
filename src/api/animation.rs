//! Animating a game.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::board::{BoardAnswer, BoardRequest};
use super::limits::Limits;
use super::params::{Delay, Pixels, Plies};
use super::problem::{Code, Problem};
use crate::picture::{Animation, DEFAULT_SIZE};

const DEFAULT_DELAY_MS: u64 = 1000;
/// Two frames are in memory at once.
const LARGEST_SIZE: u32 = 1024;
/// Of all the frames together: 600 at the default size.
const MOST_PIXELS: usize = 600 * (DEFAULT_SIZE * DEFAULT_SIZE) as usize;
/// However small they are.
const MOST_FRAMES: usize = 2000;

/// A game, and how to animate it. `arrows`, `highlights`, `badge` and `last_move` are drawn on the last frame.
#[derive(Default, Deserialize, ToSchema)]
pub struct AnimationRequest {
    /// The game, and how to draw it.
    #[serde(flatten)]
    pub board: BoardRequest,
    /// The number of plies of the game to start after; 0, the default, is its start.
    pub from_ply: Option<Plies>,
    /// The same as `ply`.
    pub to_ply: Option<Plies>,
    /// How long each position is shown for, in milliseconds; 1000 by default. The last stays three times as long.
    pub delay: Option<Delay>,
}

impl AnimationRequest {
    pub(crate) fn read(&self, limits: &Limits) -> Result<BoardAnswer<Animation>, Problem> {
        let board = &self.board;
        if self.to_ply.zip(board.ply).is_some_and(|(to_ply, ply)| to_ply != ply) {
            return Err(Problem::invalid("to_ply", "Give ply or to_ply, not both."));
        }
        let mut input = board.game.read(limits)?.at_ply(board.ply)?;
        let plies = input.game.moves().len();
        let (first, last) = (self.from_ply.map_or(0, Plies::get), self.to_ply.map_or(plies, Plies::get));
        for (name, ply, most) in [("to_ply", last, plies), ("from_ply", first, last)] {
            if ply > most {
                return Err(Problem::invalid(name, format!("{name} is {ply}, and the last ply is {most}.")));
            }
        }
        check_size(last - first + 1, board.size.map_or(DEFAULT_SIZE, Pixels::get))?;

        input.game = input.game.up_to(last);
        let delay = Duration::from_millis(self.delay.map_or(DEFAULT_DELAY_MS, Delay::get));
        let mut animation = Animation::of_game(&input.game, first, input.pgn.as_deref(), delay);
        animation.frames.iter_mut().for_each(|frame| board.frame(frame));
        if let Some(last) = animation.frames.last_mut() {
            board.mark(last, input.numbering, Some(*input.position()))?;
        }
        Ok(BoardAnswer { image: animation, warnings: input.about().warnings })
    }
}

fn check_size(frames: usize, size: u32) -> Result<(), Problem> {
    let most = (MOST_PIXELS / size.pow(2) as usize).min(MOST_FRAMES);
    let (name, detail) = if size > LARGEST_SIZE {
        ("size", format!("size can be at most {LARGEST_SIZE} pixels in a GIF, not {size}."))
    } else if frames > most {
        let advice = "Choose a part with from_ply and to_ply, or a smaller size.";
        (
            "to_ply",
            format!("A GIF of {size} pixels can show at most {most} positions, not {frames}. {advice}"),
        )
    } else {
        return Ok(());
    };
    Err(Problem::new(Code::LimitExceeded, detail).about(name))
}
