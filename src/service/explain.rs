//! Explanations.

use super::{Refusal, Service};
use crate::api::{Effort, ExplainAnswer, ExplainRequest, Problem};
use crate::chess::Position;
use crate::explain::Analyst;
use crate::review::FRESH_TABLE_MEGABYTES;

impl Service {
    /// What is going on in a position, and why a move or a line is good or bad.
    pub async fn explain(&self, request: ExplainRequest) -> Result<ExplainAnswer, Problem> {
        let input = self.compute(request.bytes(), move |service| request.read(service.limits())).await?;
        Ok(self.analyse(input.effort, move |analyst| input.answer(analyst)).await?)
    }

    /// Runs `work` on a search thread, with an analyst that has `effort`.
    pub(super) async fn analyse<T: Send + 'static>(
        &self,
        effort: Effort,
        work: impl FnOnce(Analyst) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let limits = effort.limits_within(self.core.settings.longest_time);
        let core = self.core.clone();
        let analysing = self.run(self.cost(&effort), move |worker, control| {
            let (searcher, table) = if effort.fresh {
                worker.blank(FRESH_TABLE_MEGABYTES)
            } else {
                (worker.searcher(), &core.table)
            };
            let tablebase = core.sources.tablebase.clone();
            let is_book = |position: &Position| core.sources.openings.has(position);
            work(
                Analyst::new(searcher, table, limits)
                    .with_tablebase(tablebase)
                    .with_book(&is_book)
                    .stopped_by(control),
            )
        });
        analysing.await
    }
}
