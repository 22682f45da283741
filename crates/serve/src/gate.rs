//! Who is let in: only this server's own pages, and to the workbench only with its secret.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{Html, IntoResponse, Response},
};

use crate::address::Addresses;

/// The report and the cards bring styles of their own. Nothing may bring a script, or fetch from elsewhere.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

pub struct Gate {
    secret: String,
    pub addresses: Addresses,
}

/// 128 random bits, which nobody can guess.
pub fn new_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Takes as long wherever they differ.
pub fn is_same_secret(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).fold(0, |differs, (a, b)| differs | a ^ b) == 0
}

impl Gate {
    pub fn new(addresses: Addresses) -> Self {
        Self { secret: new_secret(), addresses }
    }

    pub fn workbench_address(&self) -> String {
        format!("{}/?key={}", self.addresses.own_origin(), self.secret)
    }

    fn knows(&self, headers: &HeaderMap) -> bool {
        let known = |name: &HeaderValue| {
            Authority::try_from(name.as_bytes()).ok().filter(|name| self.addresses.include_host(name))
        };
        let Some(host) = headers.get(header::HOST).and_then(known) else { return false };
        let is_own = |origin: &HeaderValue| {
            origin.to_str().is_ok_and(|origin| self.addresses.include_origin(origin, &host))
        };
        // Behind a proxy with an unknown name, a page would load and its scripts would not. It is better refused.
        headers.get("x-forwarded-host").is_none_or(|name| known(name).is_some())
            && headers.get(header::ORIGIN).is_none_or(is_own)
    }
}

pub async fn refuse_strangers(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if !gate.knows(request.headers()) {
        let why = "This oddsmith server does not know the address that you used. Use the address that it printed. If you run it behind a tunnel or a proxy, start it again with --public-url and this address; for another name of this computer, give that name to --host.";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub async fn require_secret(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let key = request.uri().query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("key="));
    if key.is_some_and(|key| is_same_secret(key, &gate.secret)) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, Html(include_str!("pages/locked.html"))).into_response()
    }
}
