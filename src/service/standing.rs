//! How a game stands, counting what its players have declared as well as what the board shows.

use super::{Refusal, Service};
use crate::chess::winnable::{DEFAULT_NODES, Proof};
use crate::chess::{Claim, Color, Game, State};

/// Events that a position cannot show. Each colour is that of the player who did it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declared {
    pub(crate) timeout: Option<Color>,
    pub(crate) resign: Option<Color>,
    pub(crate) forfeit: Option<Color>,
    pub(crate) agreed: bool,
    /// A draw is claimed, if there is one to claim.
    pub(crate) claim: bool,
    pub(crate) proof_nodes: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Standing {
    ByRule(State),
    /// With whether the other side could have mated.
    Timeout(Color, Proof),
    Resignation(Color, Proof),
    Forfeit(Color),
    Agreement,
    Claimed(Claim),
}

impl Standing {
    pub(crate) fn of(game: &Game) -> Self {
        Self::ByRule(game.state())
    }

    /// The draw that a claim gets, if any.
    pub(crate) fn claimed(game: &Game) -> Option<Self> {
        let claims = game.claims();
        let claim =
            [Claim::ThreefoldRepetition, Claim::FiftyMoves].into_iter().find(|claim| claims.contains(claim));
        claim.map(Self::Claimed)
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::ByRule(state) => state.name(),
            Self::Timeout(..) => "timeout",
            Self::Resignation(..) => "resignation",
            Self::Forfeit(_) => "forfeit",
            Self::Agreement => "agreement",
            Self::Claimed(claim) => claim.name(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self, Self::ByRule(State::Ongoing))
    }

    /// The winner, when `turn` is to move.
    pub(crate) fn winner(&self, turn: Color) -> Option<Color> {
        match self {
            Self::ByRule(State::Checkmate) => Some(!turn),
            Self::Timeout(_, Proof::Unwinnable) | Self::Resignation(_, Proof::Unwinnable) => None,
            Self::Timeout(loser, _) | Self::Resignation(loser, _) | Self::Forfeit(loser) => Some(!*loser),
            _ => None,
        }
    }

    /// As PGN writes it.
    pub(crate) fn result(&self, turn: Color) -> &'static str {
        match self.winner(turn) {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None if self.is_over() => "1/2-1/2",
            None => "*",
        }
    }

    pub(crate) fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Timeout(_, proof) | Self::Resignation(_, proof) => Some(proof),
            _ => None,
        }
    }
}

impl Service {
    /// The first ending that applies. One that the board shows comes before any that is declared.
    pub(crate) async fn judge(&self, game: &Game, declared: Declared) -> Result<Standing, Refusal> {
        let by_rule = Standing::of(game);
        let nodes = declared.proof_nodes.unwrap_or(DEFAULT_NODES);
        let prove = |loser: Color| Box::pin(self.prove(*game.position(), !loser, nodes));
        Ok(match declared {
            _ if by_rule.is_over() => by_rule,
            Declared { timeout: Some(loser), .. } => Standing::Timeout(loser, prove(loser).await?),
            Declared { resign: Some(loser), .. } => Standing::Resignation(loser, prove(loser).await?),
            Declared { forfeit: Some(loser), .. } => Standing::Forfeit(loser),
            Declared { agreed: true, .. } => Standing::Agreement,
            Declared { claim: true, .. } => Standing::claimed(game).unwrap_or(by_rule),
            _ => by_rule,
        })
    }
}
