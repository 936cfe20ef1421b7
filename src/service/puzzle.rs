//! Puzzles. Only a wrong attempt takes a search.

use super::Service;
use crate::api::{Effort, Problem, PuzzleAnswer, PuzzleRequest, PuzzlesAnswer, PuzzlesRequest};

/// In nodes, so that a wrong move always gets the same explanation.
const REFUTATION: Effort = Effort { nodes: Some(120_000), fresh: true, ..Effort::UNLIMITED };

impl Service {
    /// Chooses or opens a puzzle, and judges any attempt at it.
    pub async fn puzzle(&self, request: PuzzleRequest) -> Result<PuzzleAnswer, Problem> {
        let input = self.compute(request.bytes(), move |service| request.read(service.limits())).await?;
        if !input.needs_search() {
            return Ok(input.answer(None));
        }
        Ok(self.analyse(REFUTATION, move |analyst| input.answer(Some(analyst))).await?)
    }

    /// Chooses or opens several puzzles.
    pub async fn puzzles(&self, request: PuzzlesRequest) -> Result<PuzzlesAnswer, Problem> {
        self.compute(request.bytes(), move |_| request.answer()).await
    }
}
