//! Accepts connections, and closes those that fall silent. Each takes one of the process's few file descriptors.

use axum::{
    Router,
    extract::Request,
    http::StatusCode,
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
    serve::Listener,
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    time::timeout,
};

use crate::limits::{REQUEST_HEAD_TIME, REQUEST_TIME};

pub async fn accept_forever(mut listener: TcpListener, router: Router) -> ! {
    let router = router.layer(from_fn(limit_time));
    loop {
        // This `accept` waits and tries again if there are no file descriptors left.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(answer_requests(stream, router.clone()));
    }
}

/// Returns when the connection has closed, or has become a WebSocket.
async fn answer_requests(stream: TcpStream, router: Router) {
    // A move is a small message, which must not wait for others to fill a packet.
    _ = stream.set_nodelay(true);
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_HEAD_TIME)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    // A broken connection leaves nobody to tell.
    _ = connection.with_upgrades().await;
}

async fn limit_time(request: Request, next: Next) -> Response {
    timeout(REQUEST_TIME, next.run(request)).await.unwrap_or_else(|_| {
        let why = format!("The request was not finished within {} seconds.", REQUEST_TIME.as_secs());
        (StatusCode::REQUEST_TIMEOUT, why).into_response()
    })
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use axum::routing::post;

    use super::*;

    /// All that the server says before it hangs up on a client who sends this text, and then nothing.
    async fn reply_to(sent: &str) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(sent.as_bytes()).unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        if !sent.is_empty() {
            stream.readable().await.unwrap();
        }
        let echo = Router::new().route("/", post(async |body: String| body)).layer(from_fn(limit_time));
        timeout(2 * REQUEST_TIME, answer_requests(stream, echo)).await.expect("the server hangs up");
        let mut reply = String::new();
        client.read_to_string(&mut reply).unwrap();
        reply
    }

    #[tokio::test(start_paused = true)]
    async fn a_connection_that_falls_silent_at_any_point_is_closed() {
        let head = "POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: 5\r\n\r\n";
        assert_eq!(reply_to("").await, "");
        assert_eq!(reply_to(&head[..20]).await, "");
        assert!(reply_to(&format!("{head}he")).await.starts_with("HTTP/1.1 408"));
        assert!(reply_to(&format!("{head}hello")).await.ends_with("hello"));
    }
}
