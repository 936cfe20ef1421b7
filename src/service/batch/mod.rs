//! Answering the lines of a batch.

mod input;
mod split;
mod spool;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{self, BoxFuture};
use futures_util::{FutureExt, Stream, StreamExt, stream};
pub(crate) use spool::Spool;
use tokio::runtime::Handle;

use super::{Cost, Service};
use crate::api::batch::{self, BatchDefaults, BatchLine, BatchRoute, InputLine, RouteParams};
use crate::api::{
    Arguments, BestMoveRequest, Code, ExplainRequest, MovesRequest, PositionRequest, Problem, StatusRequest,
};
use crate::encoding::Encoding;

const LINE_TIME: Duration = Duration::from_micros(10);

type Defaults = Arc<Arguments<BatchDefaults>>;

impl Service {
    /// The answer to each line of `spool`, in order. Call this on a handle from [`Self::begin_bulk`].
    pub(crate) async fn batch(
        self,
        defaults: Arguments<BatchDefaults>,
        spool: Spool,
        gzip: bool,
        charset: Option<&'static Encoding>,
    ) -> Result<impl Stream<Item = Vec<u8>>, Problem> {
        let mut groups = input::lines(self.clone(), spool, gzip, charset);
        let empty = || Problem::new(Code::InvalidParameter, "The body is empty. Send one position a line.");
        let first = groups.next().await.ok_or_else(empty)?;
        if let [InputLine { number: 1, text: Err(problem), ends_input: true }] = &first[..] {
            return Err(problem.clone());
        }
        let (window, defaults) = (self.bulk_window(), Arc::new(defaults));
        let begun =
            stream::iter([first]).chain(groups).map(move |lines| self.clone().begin(lines, defaults.clone()));
        Ok(begun.buffered(window).flat_map(stream::iter).buffered(window))
    }

    /// Answers lines on a search thread, up to the first that has to wait. Returns the answer in parts.
    async fn begin(self, lines: Vec<InputLine>, defaults: Defaults) -> Vec<BoxFuture<'static, Vec<u8>>> {
        let numbers: Vec<_> = lines.iter().map(|line| line.number).collect();
        let (service, runtime) = (self.clone(), Handle::current());
        let begin = self.run(Cost::of(LINE_TIME * lines.len() as u32), move |_, control| {
            let _context = runtime.enter();
            let (mut written, mut waiting) = (Vec::new(), Vec::new());
            for line in lines {
                let mut answer = service.clone().answer(line, defaults.clone()).boxed();
                match (waiting.is_empty() && !control.checkpoint()).then(|| (&mut answer).now_or_never()) {
                    Some(Some(answer)) => written.extend(answer),
                    _ => waiting.push(answer),
                }
            }
            (!written.is_empty()).then(|| future::ready(written).boxed()).into_iter().chain(waiting).collect()
        });
        begin.await.unwrap_or_else(|refusal| {
            let failed = numbers.into_iter().flat_map(|number| BatchLine::new(number).failed(refusal.into()));
            vec![future::ready(failed.collect()).boxed()]
        })
    }

    async fn answer(self, line: InputLine, defaults: Defaults) -> Vec<u8> {
        let mut head = BatchLine::new(line.number);
        self.call(line.text, &mut head, &defaults).await.unwrap_or_else(|problem| head.failed(problem))
    }

    async fn call(
        &self,
        text: Result<String, Problem>,
        head: &mut BatchLine,
        defaults: &Defaults,
    ) -> Result<Vec<u8>, Problem> {
        let mut pairs = batch::pairs(text?, &mut head.id, self.limits())?;
        let route = pairs.extract_if(.., |(name, _)| name.eq_ignore_ascii_case("route"));
        let route = Arguments::<RouteParams>::new(route)?.or(defaults).parse()?.route;
        macro_rules! call {
            ($method:ident($request:ty)) => {{
                let request = Arguments::<$request>::new(pairs)?.or(defaults).parse()?;
                head.answered(request.format, &self.$method(request).await?)
            }};
        }
        Ok(match route.unwrap_or_default() {
            BatchRoute::Moves => call!(moves(MovesRequest)),
            BatchRoute::Status => call!(status(StatusRequest)),
            BatchRoute::BestMove => call!(best_move(BestMoveRequest)),
            BatchRoute::Position => call!(position(PositionRequest)),
            BatchRoute::Explain => call!(explain(ExplainRequest)),
        })
    }
}
