//! Reviewing games: a search for each position, a few at a time.

use std::time::Duration;

use futures_util::future::{self, Either};
use futures_util::{Stream, StreamExt, TryFutureExt, TryStreamExt, stream};

use super::{Effort, Found, Refusal, SearchRequest, Service};
use crate::chess::Game;
use crate::chess::notation::pgn::{PgnError, PgnGame};
use crate::review::{self, Review};

/// Counted for even the shallowest search, which also bounds the size of a review's answer.
const LEAST_POSITION_TIME: Duration = Duration::from_millis(2);

pub(crate) enum Reviewed {
    /// One more position has been searched.
    Position,
    Game(Box<PgnGame>, Review),
    Unreadable(Box<PgnError>),
}

enum Step {
    Searched(Found),
    EndOfGame(Box<Result<PgnGame, PgnError>>),
}

impl Service {
    /// What each position adds to a review's time, with every thread at work on it.
    pub(crate) fn review_pace(&self, effort: &Effort) -> Duration {
        self.cost(effort).expected.max(LEAST_POSITION_TIME) / self.threads() as u32
    }

    /// Call this on a handle from [`Self::begin_bulk`].
    pub(crate) fn review(
        self,
        games: Vec<Result<PgnGame, PgnError>>,
        effort: Effort,
        fresh: bool,
    ) -> impl Stream<Item = Result<Reviewed, Refusal>> {
        let window = self.bulk_window();
        let steps = games.into_iter().flat_map(move |game| {
            let requests = game.as_ref().map(|game| requests(game.game(), effort, fresh)).unwrap_or_default();
            let service = self.clone();
            // From the end backwards, so that each search finds the next position's in the table.
            let searches = requests.into_iter().rev().map(move |request| {
                let service = service.clone();
                Either::Left(async move { service.search(request).await }.map_ok(Step::Searched))
            });
            searches.chain([Either::Right(future::ok(Step::EndOfGame(Box::new(game))))])
        });
        let mut best = Vec::new();
        stream::iter(steps).buffered(window).and_then(move |step| {
            future::ready(match step {
                Step::Searched(found) if found.ending == super::Ending::Shutdown => {
                    Err(Refusal::ShuttingDown)
                }
                Step::Searched(found) => {
                    best.push(found.analysis.lines.first().cloned());
                    Ok(Reviewed::Position)
                }
                Step::EndOfGame(game) => Ok(match *game {
                    Ok(game) => {
                        let review = Review::new(game.game(), &best.drain(..).rev().collect::<Vec<_>>());
                        Reviewed::Game(Box::new(game), review)
                    }
                    Err(error) => Reviewed::Unreadable(Box::new(error)),
                }),
            })
        })
    }
}

fn requests(game: &Game, effort: Effort, fresh: bool) -> Vec<SearchRequest> {
    let request = |(position, query)| SearchRequest { position, query, effort, fresh };
    game.positions().zip(review::queries(game)).map(request).collect()
}
