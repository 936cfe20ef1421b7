//! What all requests share.

use std::io;

use actix_web::HttpRequest;
use actix_web::web::Data;

use crate::api::{Code, Limits, Problem};
use crate::service::{Service, Settings, Sources};

/// The state behind [`configure`](super::configure). Give it to the app in a
/// [`Data`], made once for all of its workers.
pub struct Api {
    pub(super) service: Service,
}

impl Api {
    /// Starts a service with the default settings.
    pub fn start() -> io::Result<Self> {
        Ok(Self { service: Service::start(Settings::default(), Sources::default())? })
    }

    /// Answers from `service`, within `limits`.
    pub fn new(service: Service, limits: Limits) -> Self {
        Self { service: service.within(limits) }
    }
}

pub(super) fn service(request: &HttpRequest) -> Result<&Service, Problem> {
    let missing = || Problem::new(Code::Internal, "The app was given no Data<Api>.");
    request.app_data::<Data<Api>>().map(|api| &api.service).ok_or_else(missing)
}
