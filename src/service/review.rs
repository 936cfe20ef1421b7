//! Reviewing games: the reviewer's tasks as jobs, a few at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::{self, FuturesUnordered};
use futures_util::{FutureExt, Stream, StreamExt, TryStreamExt};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;

use super::{Cost, Refusal, Service, reserve};
use crate::api::{
    Effort, GameAnswer, Problem, ProgressAnswer, ReadGame, ReviewAnswer, ReviewEvent, ReviewRequest,
    SearchRequest, SummaryAnswer, positions, review_too_long, reviewable,
};
use crate::review::{Finding, Players, Review, Reviewer, Task};

/// Counted for even the shallowest search, which also bounds the size of a review's answer.
const LEAST_POSITION_TIME: Duration = Duration::from_millis(2);
/// How often a review that is waiting for its searches looks at its time.
const LIMIT_CHECK: Duration = Duration::from_millis(50);
/// To write one ply of a game.
const PLY_TIME: Duration = Duration::from_micros(5);
/// What a game takes while it is being reviewed, with the lines of each position.
const BYTES_A_PLY: usize = 3 << 10;
const BYTES_AN_EXPLAINED_PLY: usize = 12 << 10;
/// So that the games that people play are never refused for memory.
const UNCOUNTED_PLIES: usize = 600;

/// A review under way.
struct Run {
    service: Service,
    request: Arc<ReviewRequest>,
    reviewer: Reviewer,
    /// The games that are not yet reported. The reviewer has been given the first `begun`.
    games: VecDeque<ReadGame>,
    begun: usize,
    reported: usize,
    /// Each gives its finding, and whether it was a position's search.
    jobs: FuturesUnordered<BoxFuture<'static, Result<(Finding, bool), Refusal>>>,
    players: Players,
    progress: ProgressAnswer,
    _memory: Option<OwnedSemaphorePermit>,
}

impl Service {
    /// Reviews games.
    pub async fn review(&self, request: ReviewRequest) -> Result<ReviewAnswer, Problem> {
        let gather = async |mut answer: ReviewAnswer, event: ReviewEvent| {
            answer.games.extend(event.game);
            answer.players.extend(event.players.into_iter().flatten());
            Ok(answer)
        };
        self.review_stream(request, |event| event).await?.try_fold(ReviewAnswer::default(), gather).await
    }

    /// [`Self::review`] as events: its progress, and each game when it is finished. Each event is passed through
    /// `write`, which for a game runs on a search thread.
    pub async fn review_stream<T: Send + 'static>(
        &self,
        request: ReviewRequest,
        write: fn(ReviewEvent) -> T,
    ) -> Result<impl Stream<Item = Result<T, Problem>> + use<T>, Problem> {
        let (service, request, limits) = (self.begin_bulk()?, Arc::new(request), *self.limits());
        let pace = self.cost(&request.effort()).expected.max(LEAST_POSITION_TIME) / self.threads() as u32;
        let (cost, reading) = (Cost::of_reading(request.game.bytes()).deferrable(), request.clone());
        let games = self.run(cost, move |_, control| reading.read(pace, &limits, control)).await??;

        let (longest, mut memory) = (games.iter().map(positions).max().unwrap_or(0), None);
        let bytes_a_ply = if request.explain { BYTES_AN_EXPLAINED_PLY } else { BYTES_A_PLY };
        if !reserve(
            &self.budgets().bodies,
            &mut memory,
            longest.saturating_sub(UNCOUNTED_PLIES) * bytes_a_ply,
        ) {
            return Err(Problem::busy("Too many very long games are being reviewed at once."));
        }
        let run = Run {
            reviewer: Reviewer::new(request.options())
                .for_player(request.player())
                .with_openings(self.openings().clone()),
            players: Players::only(request.player()),
            service,
            request,
            progress: ProgressAnswer { done: 0, total: games.iter().map(positions).sum() },
            games: games.into(),
            begun: 0,
            reported: 0,
            jobs: FuturesUnordered::new(),
            _memory: memory,
        };
        let first = stream::iter([Ok(write(run.progress()))]);
        Ok(first.chain(stream::try_unfold(run, move |mut run| async move {
            Ok(run.next(write).await?.map(|event| (event, run)))
        })))
    }

    /// A position's search goes through the caches, which it shares with requests for the best move.
    async fn run_task(self, task: Task, effort: Effort) -> Result<(Finding, bool), Refusal> {
        let Some(game) = task.search() else {
            return self.analyse(effort, |mut analyst| (task.run(&mut analyst), false)).await;
        };
        let result = self.finished_search(SearchRequest::new(game, effort)).await?;
        Ok((task.searched(result.analysis.lines.first().cloned()), true))
    }
}

impl Run {
    async fn next<T: Send + 'static>(&mut self, write: fn(ReviewEvent) -> T) -> Result<Option<T>, Problem> {
        loop {
            // Cached positions never wait, and a long run of them must not hold the caller's thread.
            tokio::task::coop::consume_budget().await;
            self.start_jobs();
            if let Some((game, review)) = self.pop() {
                return Ok(Some(self.report(game, review, write).await?));
            }
            if self.is_over_limit() {
                return Err(review_too_long(self.service.limits(), self.reported));
            }
            let Ok(finished) = timeout(LIMIT_CHECK, self.jobs.try_next()).await else { continue };
            let Some((finding, is_position)) = finished? else { return Ok(None) };
            self.reviewer.record(finding);
            if is_position {
                self.progress.done += 1;
                return Ok(Some(write(self.progress())));
            }
        }
    }

    /// Only processor time counts, so that load never turns a review away for good.
    fn is_over_limit(&self) -> bool {
        let nanos = self.service.bulk.as_ref().map_or(0, |bulk| bulk.account.load(Relaxed));
        let is_unfinished = !self.games.is_empty();
        is_unfinished
            && Duration::from_nanos(nanos) / self.service.threads() as u32 > self.service.limits().review_time
    }

    fn progress(&self) -> ReviewEvent {
        ReviewEvent { progress: Some(self.progress), ..ReviewEvent::default() }
    }

    fn start_jobs(&mut self) {
        while self.jobs.len() < self.service.bulk_window() {
            if let Some(task) = self.reviewer.next_task() {
                self.jobs.push(self.service.clone().run_task(task, self.request.effort()).boxed());
            } else if let Some(game) = self.games.get(self.begun) {
                reviewable(game).into_iter().for_each(|pgn| self.reviewer.push(pgn));
                self.begun += 1;
            } else {
                return;
            }
        }
    }

    /// The earliest game, if it is finished, with its review if it could be read.
    fn pop(&mut self) -> Option<(ReadGame, Option<Review>)> {
        let game = self.games.front().filter(|_| self.begun > 0)?;
        let review = if reviewable(game).is_some() { Some(self.reviewer.pop()?) } else { None };
        (self.begun, self.reported) = (self.begun - 1, self.reported + 1);
        Some((self.games.pop_front()?, review))
    }

    async fn report<T: Send + 'static>(
        &mut self,
        game: ReadGame,
        review: Option<Review>,
        write: fn(ReviewEvent) -> T,
    ) -> Result<T, Refusal> {
        match reviewable(&game).zip(review.as_ref()) {
            Some((pgn, review)) => self.players.add(pgn, review),
            None => self.players.skip(),
        }
        let players = self.games.is_empty().then(|| std::mem::take(&mut self.players));
        let request = self.request.clone();
        let writing = self.service.run(Cost::of(PLY_TIME * positions(&game) as u32), move |_, _| {
            let game = Some(GameAnswer::new(&game, review.as_ref(), &request));
            write(ReviewEvent {
                game,
                players: players.as_ref().map(SummaryAnswer::all),
                ..ReviewEvent::default()
            })
        });
        writing.await
    }
}
