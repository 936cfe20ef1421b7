//! The board page.

use actix_web::web::ServiceConfig;

use super::docs::redirect;
use super::endpoint::page;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(page("/", || redirect("docs")));
}
