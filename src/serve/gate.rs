//! Who is let in: only this server's own pages, and to the workbench only with its secret.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{Html, IntoResponse, Response},
};

/// The report and the cards bring styles of their own. Nothing may bring a script, or fetch from elsewhere.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

pub struct Gate {
    secret: String,
    /// What a request may call this machine. Any other name may have been pointed here by a stranger's page.
    names: Vec<String>,
    own_origin: String,
    /// Where a table's link leads.
    pub shared_origin: String,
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
    pub fn new(host: &str, bound: SocketAddr) -> io::Result<Self> {
        let mut addresses = vec![bound.ip()];
        if bound.ip().is_unspecified() {
            addresses = if_addrs::get_if_addrs()?.iter().map(if_addrs::Interface::ip).collect();
            addresses.retain(|address| address.is_ipv4() || bound.is_ipv6());
            addresses.sort_by_key(|address| (address.is_loopback(), address.is_ipv6()));
        }
        let name =
            |address: &IpAddr| if address.is_ipv6() { format!("[{address}]") } else { address.to_string() };
        let given = host.parse::<IpAddr>().is_err().then(|| host.to_lowercase());
        let names: Vec<String> =
            given.into_iter().chain(addresses.iter().map(name)).chain(["localhost".into()]).collect();
        let own = addresses.iter().find(|address| address.is_loopback()).map_or(names[0].clone(), name);
        let [own_origin, shared_origin] =
            [&own, &names[0]].map(|name| format!("http://{name}:{}", bound.port()));
        Ok(Self { secret: new_secret(), names, own_origin, shared_origin })
    }

    pub fn workbench_address(&self) -> String {
        format!("{}/?key={}", self.own_origin, self.secret)
    }

    /// The port is free, so that one can be forwarded.
    fn knows(&self, headers: &HeaderMap) -> bool {
        let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok())
        else {
            return false;
        };
        self.names.contains(&host.host().to_lowercase())
            && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
    }
}

pub async fn refuse_strangers(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if !gate.knows(request.headers()) {
        let why = "This request names another Host or Origin than the server's. Use the address that it printed, or give your name for it to --host.";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

pub async fn require_secret(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let key = request.uri().query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("key="));
    if key.is_some_and(|key| is_same_secret(key, &gate.secret)) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, Html(include_str!("pages/locked.html"))).into_response()
    }
}
