//! The addresses by which browsers reach this server.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::{Uri, uri::Authority};

/// An address that guests use and that the server does not listen on, such as that of a tunnel.
#[derive(Clone)]
pub struct PublicUrl {
    /// As a browser writes it in the header `Origin`.
    origin: String,
    host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MALFORMED: &str = "give a whole address, such as https://games.example.org";
        let uri: Uri = text.trim().to_lowercase().parse().map_err(|_| MALFORMED)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(MALFORMED),
        };
        if uri.path() != "/" || uri.query().is_some() {
            return Err(
                "the pages must be at the root of the address, so leave out all that follows the name and port",
            );
        }
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(MALFORMED)?;
        let port = uri.port_u16().filter(|&port| port != usual_port).map(|port| format!(":{port}"));
        Ok(Self { origin: format!("{scheme}://{host}{}", port.unwrap_or_default()), host: host.into() })
    }
}

pub struct Addresses {
    bound: SocketAddr,
    /// The `--host`, if that is a name and not a number.
    name: Option<String>,
    public: Option<PublicUrl>,
}

/// One of this machine's network addresses.
#[derive(Clone, Copy)]
struct Interface {
    address: IpAddr,
    is_up: bool,
}

impl Addresses {
    pub fn new(host: &str, bound: SocketAddr, public: Option<PublicUrl>) -> Self {
        Self { bound, name: host.parse::<IpAddr>().is_err().then(|| host.to_lowercase()), public }
    }

    /// Where a browser on this machine finds the server.
    pub fn own_origin(&self) -> String {
        match (self.bound.ip(), &self.name) {
            (IpAddr::V4(address), _) if address.is_unspecified() => self.origin_at([127, 0, 0, 1].into()),
            (IpAddr::V6(address), _) if address.is_unspecified() => {
                self.origin_at(std::net::Ipv6Addr::LOCALHOST.into())
            }
            (address, Some(name)) if !address.is_loopback() => self.origin_named(name),
            (address, _) => self.origin_at(address),
        }
    }

    /// Where a link for guests leads. The network may change while the server runs, so this looks at it anew.
    pub fn guest_origin(&self) -> String {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let interfaces =
            interfaces.iter().map(|found| Interface { address: found.ip(), is_up: found.is_oper_up() });
        self.guest_origin_among(interfaces.collect())
    }

    fn guest_origin_among(&self, interfaces: Vec<Interface>) -> String {
        match (&self.public, &self.name) {
            (Some(public), _) => public.origin.clone(),
            (None, Some(name)) => self.origin_named(name),
            (None, None) if self.bound.ip().is_unspecified() => {
                let is_reachable = |address: &IpAddr| match address {
                    IpAddr::V4(address) => !address.is_loopback() && !address.is_link_local(),
                    IpAddr::V6(address) => {
                        self.bound.is_ipv6() && !address.is_loopback() && !address.is_unicast_link_local()
                    }
                };
                let up = interfaces
                    .into_iter()
                    .filter(|interface| interface.is_up)
                    .map(|interface| interface.address);
                let best = up.filter(is_reachable).min_by_key(IpAddr::is_ipv6);
                best.map_or_else(|| self.own_origin(), |address| self.origin_at(address))
            }
            (None, None) => self.origin_at(self.bound.ip()),
        }
    }

    /// Whether other machines can reach the server at all.
    pub fn are_open_to_guests(&self) -> bool {
        self.public.is_some() || !self.bound.ip().is_loopback()
    }

    /// Whether a request may call the server this. A stranger's page can point a name of its own at this machine,
    /// but not a number. The port may be any, so that one can be forwarded.
    pub fn include_host(&self, host: &Authority) -> bool {
        let host = host.host().to_lowercase();
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) if self.bound.ip().is_unspecified() || address == self.bound.ip() => true,
            _ => {
                host == "localhost"
                    || self.name.as_ref() == Some(&host)
                    || self.public.as_ref().is_some_and(|public| public.host == host)
            }
        }
    }

    /// Whether a request to `host` comes from one of the server's own pages. A proxy may have added HTTPS, and
    /// may have replaced the public name in `host` with the server's own.
    pub fn include_origin(&self, origin: &str, host: &Authority) -> bool {
        ["http", "https"].iter().any(|scheme| origin == format!("{scheme}://{host}"))
            || self.public.as_ref().is_some_and(|public| public.origin == origin)
    }

    fn origin_at(&self, address: IpAddr) -> String {
        format!("http://{}", SocketAddr::new(address, self.bound.port()))
    }

    fn origin_named(&self, name: &str) -> String {
        format!("http://{name}:{}", self.bound.port())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn addresses(host: &str, bound: &str) -> Addresses {
        Addresses::new(host, bound.parse().unwrap(), None)
    }

    #[test]
    fn a_link_names_an_interface_that_is_up_and_that_guests_can_reach() {
        let interfaces = [
            ("127.0.0.1", true),
            ("192.0.2.1", false),
            ("169.254.0.9", true),
            ("2001:db8::1", true),
            ("192.0.2.7", true),
        ];
        let interfaces =
            interfaces.map(|(address, is_up)| Interface { address: address.parse().unwrap(), is_up });
        let link =
            |host, bound, count: usize| addresses(host, bound).guest_origin_among(interfaces[..count].into());
        assert_eq!(link("0.0.0.0", "0.0.0.0:9", 5), "http://192.0.2.7:9");
        assert_eq!(link("0.0.0.0", "0.0.0.0:9", 4), "http://127.0.0.1:9");
        assert_eq!(link("::", "[::]:9", 4), "http://[2001:db8::1]:9");
        assert_eq!(link("Den.local", "192.0.2.1:9", 5), "http://den.local:9");
    }

    #[test]
    fn an_address_gained_later_is_accepted_but_no_unknown_name() {
        let knows = |host, bound, asked: &str| addresses(host, bound).include_host(&asked.parse().unwrap());
        assert!(knows("0.0.0.0", "0.0.0.0:9", "192.0.2.44:9") && knows("::", "[::]:9", "[2001:db8::5]:9"));
        assert!(
            !knows("0.0.0.0", "0.0.0.0:9", "example.test:9")
                && !knows("127.0.0.1", "127.0.0.1:9", "192.0.2.44:9")
        );
    }

    #[test]
    fn a_public_url_is_written_as_a_browser_writes_it() {
        let origin = |text: &str| text.parse::<PublicUrl>().map(|url| url.origin);
        assert_eq!(origin("HTTPS://Games.example.org:443/").as_deref(), Ok("https://games.example.org"));
        assert_eq!(origin("http://example.org:8080").as_deref(), Ok("http://example.org:8080"));
        assert!(
            ["example.org", "ftp://example.org", "https://example.org/games", "https://"]
                .iter()
                .all(|text| origin(text).is_err())
        );
    }
}
