//! From a batch's body to its lines, by way of a [`Spool`].

use std::io;
use std::time::Duration;

use actix_web::rt::task::{JoinHandle, spawn_blocking};
use actix_web::web::{self, Payload};
use actix_web::{HttpRequest, rt};
use flate2::read::MultiGzDecoder;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::split::split;
use crate::api::batch::InputLine;
use crate::api::{Code, Problem};
use crate::http::extract::is_gzip;
use crate::service::{Service, Spool};

const PROXY_HEADERS: [&str; 4] = ["x-forwarded-for", "forwarded", "via", "x-real-ip"];

/// Stops the receiving and the splitting when the answer is dropped.
struct CancelOnDrop {
    spool: Spool,
    receiver: Option<JoinHandle<bool>>,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.receiver.iter().for_each(JoinHandle::abort);
        self.spool.close(Err(io::ErrorKind::BrokenPipe.into()));
    }
}

/// The body's lines, in groups.
pub(super) async fn lines(
    request: &HttpRequest,
    body: Payload,
    service: &Service,
) -> Result<impl Stream<Item = Vec<InputLine>> + use<>, Problem> {
    let (compressed, limits) = (is_gzip(request)?, *service.limits());
    let spool = Spool::new(service.clone());
    let mut cancel = CancelOnDrop { spool: spool.clone(), receiver: None };
    // A proxy such as nginx stops sending the body once the answer begins.
    let proxied = PROXY_HEADERS.iter().any(|&name| request.headers().contains_key(name));
    let receiving = fill(spool.clone(), body, limits.idle_timeout, !proxied);
    if !proxied {
        cancel.receiver = Some(rt::spawn(receiving));
    } else if !receiving.await {
        let detail = format!(
            "Behind a proxy, a batch is held whole before it is answered, and this one does not fit. The limit \
             is {} MB for all batches together, or {} MB each with no temporary folder. Send it in parts.",
            limits.spool_megabytes,
            Spool::IN_MEMORY >> 20
        );
        return Err(Problem::new(Code::TooLarge, detail));
    }

    let (sender, mut groups) = mpsc::channel(2);
    let send = move |lines| sender.blocking_send(lines).is_ok();
    spawn_blocking(move || match compressed {
        true => split(MultiGzDecoder::new(spool), limits.batch_line_kilobytes, send),
        false => split(spool, limits.batch_line_kilobytes, send),
    });
    Ok(stream::poll_fn(move |context| {
        let _held = &cancel;
        groups.poll_recv(context)
    }))
}

/// Moves the body into the spool. False if it does not fit, and this may not wait for room.
async fn fill(spool: Spool, mut body: Payload, idle_timeout: Duration, may_wait: bool) -> bool {
    let end = loop {
        match timeout(idle_timeout, body.next()).await {
            Ok(Some(Ok(chunk))) => {
                let spool = spool.clone();
                if !web::block(move || spool.put(&chunk, may_wait)).await.unwrap_or(false) {
                    return false;
                }
            }
            Ok(Some(Err(error))) => break Err(io::Error::other(error)),
            Ok(None) => break Ok(()),
            Err(_) => {
                let detail = format!("Nothing arrived within the limit of {} ms.", idle_timeout.as_millis());
                break Err(io::Error::new(io::ErrorKind::TimedOut, detail));
            }
        }
    };
    spool.close(end);
    true
}
