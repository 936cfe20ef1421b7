//! What must last until an answer has been sent.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_http::BoxedPayloadStream;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{Payload, Service, ServiceRequest, ServiceResponse};
use actix_web::http::{ConnectionType, header};
use actix_web::web::{Bytes, Data};
use actix_web::{Error, HttpMessage};
use futures_util::{StreamExt, TryFutureExt, stream};

use crate::http::shutdown::{Shutdown, UnderWay};
use crate::http::stall::HasBatch;

/// Keeps the process alive until the answer is sent, and keeps a chunked body that is unread.
///
/// Once such a body is dropped, actix waits for the rest of it with no time limit. While it is still
/// held, actix closes the connection after the answer.
pub(in crate::http) fn hold<S, B>(
    mut request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Result<ServiceResponse<Holding>, Error>> + use<S, B>
where
    S: Service<ServiceRequest, Response = ServiceResponse<B>, Error = Error>,
    B: MessageBody + 'static,
{
    let under_way = request.app_data::<Data<Shutdown>>().map(|shutdown| UnderWay::new(shutdown));
    request.conn_data::<HasBatch>().into_iter().for_each(|has_batch| has_batch.set(false));
    let chunked = request.headers().contains_key(header::TRANSFER_ENCODING).then(|| share_body(&mut request));
    // Java's client asks for HTTP/2 so. actix then closes the connection after the answer, without saying that it will.
    let asks_upgrade = request.head().connection_type() == ConnectionType::Upgrade;
    next.call(request).map_ok(move |mut response| {
        if asks_upgrade || under_way.as_ref().is_some_and(UnderWay::is_last) {
            response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
        }
        response.map_body(|_, body| Holding { body: body.boxed(), _under_way: under_way, _unread: chunked })
    })
}

fn share_body(request: &mut ServiceRequest) -> Rc<RefCell<Payload>> {
    let body = Rc::new(RefCell::new(request.take_payload()));
    let for_route = body.clone();
    let stream: BoxedPayloadStream =
        Box::pin(stream::poll_fn(move |context| for_route.borrow_mut().poll_next_unpin(context)));
    request.set_payload(stream.into());
    body
}

pub(in crate::http) struct Holding {
    body: BoxBody,
    _under_way: Option<UnderWay>,
    _unread: Option<Rc<RefCell<Payload>>>,
}

impl MessageBody for Holding {
    type Error = Box<dyn std::error::Error>;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
