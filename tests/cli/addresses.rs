//! The addresses at which the server answers, and the caller that it serves.

use super::{client::Server, support::Desk};

#[test]
fn a_proxy_is_let_in_under_the_public_url_and_is_otherwise_told_of_that_option() {
    let desk = Desk::new();
    for (options, status) in [("--public-url https://games.example.test", 200), ("", 403)] {
        let server = Server::start(desk.command(&format!("serve {options}")));
        let own = format!("host: {}", server.host);
        for headers in [
            "host: games.example.test\r\norigin: https://games.example.test".into(),
            format!("{own}\r\norigin: https://games.example.test"),
            format!("{own}\r\nx-forwarded-host: games.example.test"),
        ] {
            let reply = server.request("GET /pages/dom.js", &headers, "");
            assert!(reply.0 == status && (status == 200 || reply.1.contains("--public-url")), "{headers}");
        }
        assert_eq!(
            server.request("GET /pages/dom.js", &format!("{own}\r\norigin: https://other.test"), "").0,
            403
        );
    }
    desk.assert_refused("serve --public-url https://example.test/games", "at the root");
    desk.assert_refused("serve --caller nowhere", "oddsmith cards --out");
}
