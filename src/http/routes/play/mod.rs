//! `/v1/play`.

mod answer;
mod turn;

use self::answer::PlayAnswer;
use self::turn::Turn;
use crate::chess::{Rules, Setup};
use crate::http::endpoint::{Input, Question, Spec};
use crate::http::limits::Limits;
use crate::http::problem::Problem;
use crate::http::request::params::{COLOR, COMMON, FEN, Kind, LISTING, PGN, Param, RULES};
use crate::http::request::{Arguments, Subject, declared, effort, subject};
use crate::service::Service;

const MOVE: Param = Param {
    name: "move",
    kind: Kind::Move,
    description: "The player's move, in UCI or SAN.",
    example: "e2e4",
};
const AUTO_QUEEN: Param = Param {
    name: "auto_queen",
    kind: Kind::Flag,
    description: "Promotes to a queen if `move` names no piece. Without it, the answer is `promotion_required`.",
    example: "true",
};
const UNDO: Param = Param {
    name: "undo",
    kind: Kind::count(0, i32::MAX as u64),
    description: "How many plies to take back first. Any declared ending is taken back with them.",
    example: "2",
};
const COMPUTER: Param = Param {
    name: "computer",
    kind: COLOR,
    description: "The side that the computer plays; by default the side to move after `move`. It moves only with \
                  a `level`.",
    example: "black",
};
const OFFER_DRAW: Param = Param {
    name: "offer_draw",
    kind: Kind::Flag,
    description: "Offers the computer a draw, after `move`.",
    example: "true",
};
const CLAIMED: Param = Param {
    name: "claimed",
    kind: Kind::Flag,
    description: "From `next`: the game has ended by a claim, so that no `move` is played before it.",
    example: "true",
};

pub(super) struct Play;

impl Question for Play {
    type Answer = PlayAnswer;

    const SPEC: Spec = Spec {
        name: "play",
        summary: "Play a turn",
        description: "In this order: `undo`; a declared ending; `move`; `claim` or `offer_draw`; and with `level`, \
                      the computer's reply. The answer has all that a board shows. Send its `next` back with a \
                      `move` to play on, or alone to see the same again. `fen=random960` starts a game of Chess960. \
                      As text: the reply, or `none`.",
        params: &[
            COMMON,
            &[MOVE, AUTO_QUEEN, UNDO, COMPUTER, OFFER_DRAW],
            effort::STRENGTH,
            declared::PARAMS,
            &[CLAIMED],
        ],
        input: Input::Position,
        lasts: false,
        example: r#"{"move": "e4", "level": 3}"#,
    };

    fn subject(arguments: &Arguments, limits: &Limits) -> Result<Subject, Problem> {
        let shuffled = arguments.word(&FEN).is_some_and(|fen| fen == "random960");
        if !shuffled || arguments.has(&LISTING) || arguments.has(&PGN) {
            return Subject::from_arguments(arguments, limits);
        }
        if subject::rules(arguments)?.is_some_and(|rules| rules != Rules::Chess960) {
            return Err(Problem::invalid(&RULES, "fen=random960 is played only under rules=chess960."));
        }
        let number = effort::seed(arguments)?.unwrap_or_else(|| fastrand::u64(..)) % 960;
        let setup = Setup::chess960(number as u32).expect("every number under 960 has an array");
        Subject::at(setup.validate(Rules::Chess960)?.0).with_moves(arguments, limits)
    }

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<PlayAnswer, Problem> {
        let turn = Turn::take(subject.clone(), arguments, service).await?;
        Ok(PlayAnswer::new(&turn, service.openings()))
    }

    fn example(subject: &Subject) -> PlayAnswer {
        PlayAnswer::new(&Turn::example(subject.clone()), &crate::openings::Openings::embedded())
    }
}
