//! The `/v1` routes, one to a file.

mod bestmove;
mod moves;
mod perft;
mod position;
mod status;

use super::answer::Answer;
use super::problem::Problem;
use super::request::params::Param;
use super::request::{Arguments, Subject};
use crate::service::Service;

/// All that is particular to a route: enough both to serve it and to describe it.
pub(super) trait Route: 'static {
    type Answer: Answer;

    /// The path after `/v1/`.
    const NAME: &str;
    const SUMMARY: &str;
    const DESCRIPTION: &str;
    /// Those beyond the common ones.
    const PARAMS: &[Param] = &[];
    /// Whether it waits for a search thread, and so can be refused as busy.
    const QUEUES: bool = false;
    /// A request's JSON body, for the OpenAPI file.
    const EXAMPLE: &str;

    async fn answer(
        subject: &Subject,
        arguments: &Arguments,
        service: &Service,
    ) -> Result<Self::Answer, Problem>;

    /// An answer to [`Self::EXAMPLE`], made without a service.
    fn example(subject: &Subject) -> Self::Answer;
}

/// Something to do for every route.
pub(super) trait Visitor {
    fn visit<R: Route>(&mut self);
}

pub(super) fn each(visitor: &mut impl Visitor) {
    visitor.visit::<moves::Moves>();
    visitor.visit::<status::GameStatus>();
    visitor.visit::<bestmove::BestMove>();
    visitor.visit::<position::Convert>();
    visitor.visit::<perft::Perft>();
}
