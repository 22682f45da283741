//! A bingo caller's page at a link of its own, for phones and tablets that run no script in a local file.

use axum::{
    Router,
    body::Bytes,
    extract::Path,
    http::{StatusCode, header},
    response::{Html, IntoResponse},
    routing::get,
};

use crate::gate::{is_same_secret, new_secret};

/// The page is one file with its script inside, and needs nothing else.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'";
const GONE: &str = "There is no caller at this link. The link changes each time the server starts: use the one that it printed.";

#[derive(Clone)]
pub struct Caller {
    page: Bytes,
    secret: String,
}

impl Caller {
    pub fn new(page: Vec<u8>) -> Self {
        Self { page: page.into(), secret: new_secret() }
    }

    pub fn path(&self) -> String {
        format!("/caller/{}", self.secret)
    }
}

pub fn routes(caller: Option<Caller>) -> Router {
    let page = async move |Path(secret): Path<String>| match caller {
        Some(caller) if is_same_secret(&secret, &caller.secret) => {
            ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(caller.page)).into_response()
        }
        _ => (StatusCode::NOT_FOUND, GONE).into_response(),
    };
    Router::new().route("/caller/{secret}", get(page))
}
