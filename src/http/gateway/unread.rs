//! Closing a connection whose answer leaves a chunked body unread.
//!
//! Once such a body is dropped, actix waits for the rest of it with no time limit. While it is still
//! held, actix closes the connection after the answer.

use std::cell::RefCell;
use std::error::Error;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_http::{BoxedPayloadStream, Payload, Request};
use actix_web::HttpResponse;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::http::header;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};

pub(super) struct Held(Rc<RefCell<Payload>>);

impl Held {
    /// Takes a share in the request's body, if that is chunked.
    pub(super) fn of(request: &mut Request) -> Option<Self> {
        request.head().headers.get(header::TRANSFER_ENCODING)?;
        let body = Rc::new(RefCell::new(request.take_payload()));
        let held = Self(body.clone());
        let shared: BoxedPayloadStream =
            Box::pin(stream::poll_fn(move |context| body.borrow_mut().poll_next_unpin(context)));
        *request.payload() = shared.into();
        Some(held)
    }

    pub(super) fn until_sent(self, response: HttpResponse) -> HttpResponse {
        response.map_body(|_, body| BoxBody::new(Holding { body, _request: self.0 }))
    }
}

struct Holding {
    body: BoxBody,
    _request: Rc<RefCell<Payload>>,
}

impl MessageBody for Holding {
    type Error = Box<dyn Error>;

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
