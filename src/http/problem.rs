//! A [`Problem`] as a response.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};

use crate::api::{Code, Problem, json_line};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if matches!(self.0.code, Code::Busy | Code::RateLimited) {
            response.insert_header((header::RETRY_AFTER, (self.0.wait.as_secs_f64().ceil() as u64).max(1)));
        }
        if self.0.code == Code::Unauthorized {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        // For the metrics.
        response.extensions_mut().insert(self.0.code);
        response.insert_header((header::CACHE_CONTROL, "no-store"));
        response.content_type(MEDIA_TYPE).body(json_line(&self.0))
    }
}
