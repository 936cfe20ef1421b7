//! How much a request may bring, and how slowly.

use std::time::Duration;

use super::problem::{Code, Problem};
use crate::chess::notation::pgn;

/// How much a request may bring, and how slowly. Start from [`Limits::DEFAULT`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Of a body, but for a batch's.
    pub body_kilobytes: usize,
    /// Of the query in a URL.
    pub query_kilobytes: usize,
    /// Of a history, in `moves` and in PGN.
    pub plies: usize,
    /// Of variations within variations.
    pub pgn_nesting: usize,
    /// Of one line of a batch.
    pub batch_line_kilobytes: usize,
    /// Of temporary files, for all batches together.
    pub spool_megabytes: usize,
    /// What a review may take on an idle server.
    pub review_time: Duration,
    /// For a request's headers to arrive, and again for its body.
    pub read_timeout: Duration,
    /// For a connection that sends nothing between requests or within a batch, or reads nothing.
    pub idle_timeout: Duration,
    /// How many may be open at once.
    pub connections: usize,
}

impl Limits {
    /// Those of the `autochess` command.
    pub const DEFAULT: Self = Self {
        body_kilobytes: 4096,
        query_kilobytes: 32,
        // The longest game that the 75-move rule allows has 17,697.
        plies: 20_000,
        pgn_nesting: 256,
        batch_line_kilobytes: 256,
        spool_megabytes: 256,
        review_time: Duration::from_secs(120),
        read_timeout: Duration::from_secs(10),
        // Longer than the 60 s after which most proxies close their side.
        idle_timeout: Duration::from_secs(75),
        connections: 4096,
    };

    pub(crate) fn pgn(&self) -> pgn::PgnLimits {
        let mut limits = pgn::PgnLimits::default();
        (limits.nesting, limits.plies) = (self.pgn_nesting, self.plies);
        // The body's limit has already applied, and decoding at most triples its size.
        limits.game_bytes = 3 * (self.body_kilobytes.max(self.batch_line_kilobytes) << 10);
        limits
    }

    /// Of a JSON object or a form: enough for the longest history as the move objects of an answer.
    pub(crate) fn values(&self) -> usize {
        25 * self.plies.max(1000)
    }

    pub(crate) fn too_many_values(&self) -> Problem {
        let detail = format!(
            "The body holds more values than a game of {} plies, this server's limit, can need.",
            self.plies
        );
        Problem::new(Code::LimitExceeded, detail)
    }

    pub(crate) fn body_too_large(&self) -> Problem {
        let detail = format!("The body is over this server's limit of {} kB.", self.body_kilobytes);
        Problem::new(Code::TooLarge, detail)
    }

    pub(crate) fn body_too_slow(&self) -> Problem {
        let detail =
            format!("The body did not arrive within the limit of {} ms.", self.read_timeout.as_millis());
        Problem::new(Code::TooSlow, detail)
    }

    pub(crate) fn url_too_long(&self) -> Problem {
        let detail =
            format!("The query is over this server's limit of {} kB. Send it by POST.", self.query_kilobytes);
        let mut problem = Problem::new(Code::TooLarge, detail);
        problem.0.status = 414;
        problem
    }

    pub(crate) fn history_too_long(&self) -> Problem {
        Problem::new(
            Code::LimitExceeded,
            format!("The game is over this server's limit of {} plies.", self.plies),
        )
    }
}
