//! The steps of a turn.

use super::{AUTO_QUEEN, CLAIMED, COMPUTER, MOVE, OFFER_DRAW, UNDO};
use crate::chess::{Color, Game};
use crate::engine::{self, Level};
use crate::http::answer::Status;
use crate::http::problem::{Code, Problem};
use crate::http::request::{Arguments, Subject, declared, effort};
use crate::service::{Declared, Effort, Ending, Found, Refusal, SearchRequest, Service, Standing};

/// The computer's look at a draw offer, which is the same at every level.
const DRAW_OFFER_NODES: u64 = 20_000;

/// A game, and what this request did to it.
pub(super) struct Turn {
    pub(super) subject: Subject,
    pub(super) standing: Standing,
    pub(super) level: Option<Level>,
    pub(super) seed: Option<u64>,
    pub(super) computer: Option<Color>,
    pub(super) proof_nodes: Option<u64>,
    /// Whether the player moved, and whether the computer then did.
    pub(super) played: bool,
    pub(super) replied: bool,
    pub(super) draw_accepted: Option<bool>,
    pub(super) warning: Option<String>,
}

impl Turn {
    fn new(subject: Subject, standing: Standing) -> Self {
        Self {
            subject,
            standing,
            level: None,
            seed: None,
            computer: None,
            proof_nodes: None,
            played: false,
            replied: false,
            draw_accepted: None,
            warning: None,
        }
    }

    pub(super) async fn take(
        mut subject: Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<Self, Problem> {
        let (mut declared, mut claimed) = (declared::read(arguments)?, arguments.flag(&CLAIMED)?);
        let (auto_queen, offer_draw) = (arguments.flag(&AUTO_QUEEN)?, arguments.flag(&OFFER_DRAW)?);
        let (strength, computer) = (effort::level(arguments)?, arguments.color(&COMPUTER)?);

        let mut warning = None;
        if let Some(plies @ 1..) = arguments.count(&UNDO)? {
            warning = undo(&mut subject, plies as usize);
            // A claim that is new is made after the move, and stands.
            (declared, claimed) =
                (Declared { claim: declared.claim && !claimed, ..Declared::default() }, false);
        }
        let standing = service.judge(&subject.game, Declared { claim: claimed, ..declared }).await?;
        let mut turn = Self { warning, proof_nodes: declared.proof_nodes, ..Self::new(subject, standing) };

        turn.play_move(arguments, auto_queen)?;
        let to_move = turn.subject.position().turn();
        turn.computer = computer.or(strength.map(|_| to_move));
        (turn.level, turn.seed) = strength.unzip();
        turn.seed = turn.seed.or(effort::seed(arguments)?);

        if declared.claim && !turn.standing.is_over() {
            turn.standing = Standing::claimed(&turn.subject.game).unwrap_or(turn.standing);
        }
        if offer_draw && !turn.standing.is_over() {
            turn.consider_draw(computer.unwrap_or(to_move), service).await?;
        }
        if let Some((level, seed)) =
            strength.filter(|_| turn.computer == Some(to_move) && !turn.standing.is_over())
        {
            turn.reply(level, seed, service).await?;
        }
        Ok(turn)
    }

    fn play_move(&mut self, arguments: &Arguments, auto_queen: bool) -> Result<(), Problem> {
        if arguments.has(&MOVE) && self.standing.is_over() {
            let ending = Status::new(&self.subject.game, &self.standing).text;
            return Err(Problem::new(Code::GameOver, format!("The game is over. {ending}")).about(MOVE.name));
        }
        if let Some(mv) = self.subject.choice(arguments, &MOVE, auto_queen)? {
            self.subject.play(mv);
            (self.standing, self.played) = (Standing::of(&self.subject.game), true);
        }
        Ok(())
    }

    async fn consider_draw(&mut self, computer: Color, service: &Service) -> Result<(), Refusal> {
        let game = &self.subject.game;
        let mut request =
            SearchRequest::new(game, Effort { nodes: Some(DRAW_OFFER_NODES), ..Effort::UNLIMITED });
        request.fresh = true;
        let score = whole(service.search(request).await?)?.analysis.lines.first().map(|line| line.score);
        let accepted = score.is_some_and(|score| {
            let for_computer = score.for_white(game.position().turn()).for_white(computer);
            engine::accepts_draw(game, computer, for_computer)
        });
        if accepted {
            self.standing = Standing::Agreement;
        }
        self.draw_accepted = Some(accepted);
        Ok(())
    }

    async fn reply(&mut self, level: Level, seed: u64, service: &Service) -> Result<(), Refusal> {
        let request = SearchRequest::new(&self.subject.game, Effort::UNLIMITED).at_level(level, seed);
        let found = whole(service.search(request).await?)?;
        let mv = found.analysis.lines.first().and_then(|line| line.moves.first()).ok_or(Refusal::Crashed)?;
        self.subject.play(*mv);
        (self.standing, self.replied) = (Standing::of(&self.subject.game), true);
        Ok(())
    }

    pub(super) fn example(mut subject: Subject) -> Self {
        for uci in ["e2e4", "c7c5"] {
            subject.position().parse_uci(uci).into_iter().for_each(|mv| subject.play(mv));
        }
        let standing = Standing::of(&subject.game);
        let (level, seed, computer) = (Level::new(3), Some(7), Some(Color::Black));
        Self { level, seed, computer, played: true, replied: true, ..Self::new(subject, standing) }
    }
}

/// A search that was cut short is not the level's move. Another replica can be asked for that.
fn whole(found: Found) -> Result<Found, Refusal> {
    if found.ending == Ending::Shutdown { Err(Refusal::ShuttingDown) } else { Ok(found) }
}

/// Takes back up to `plies`, and returns a warning if there were fewer.
fn undo(subject: &mut Subject, plies: usize) -> Option<String> {
    let start = Game::new(*subject.game.start());
    let game = std::mem::replace(&mut subject.game, start);
    let played = game.moves().len();
    game.moves()[..played.saturating_sub(plies)].iter().for_each(|&mv| subject.play(mv));
    (plies > played).then(|| format!("undo is {plies}, and the game had only {played} to take back."))
}
