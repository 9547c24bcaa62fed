//! Keeping other sites out: they can make a browser call this server, by its address or by a name of theirs.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The names by which the server may be called. Any port will do, since a tunnel changes it.
#[derive(Clone)]
pub struct Hosts {
    name: String,
    is_private: bool,
}

impl Hosts {
    pub fn new(name: &str, address: SocketAddr) -> Hosts {
        Hosts { name: name.to_owned(), is_private: address.ip().is_loopback() }
    }

    fn allow(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let (name, address) =
            (authority.host(), authority.host().trim_matches(['[', ']']).parse::<IpAddr>());
        let is_named = ["localhost", &self.name].iter().any(|own| own.eq_ignore_ascii_case(name));
        !host.contains('@')
            && (is_named || address.is_ok_and(|address| address.is_loopback() || !self.is_private))
    }
}

pub async fn check(State(hosts): State<Hosts>, request: Request, next: Next) -> Response {
    let host =
        request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_own = |origin: &HeaderValue| {
        ["http", "https"].iter().any(|scheme| *origin == format!("{scheme}://{host}"))
    };
    let mut response = if !hosts.allow(host) {
        Refusal::new(StatusCode::FORBIDDEN, "the request's Host is not this server").into_response()
    } else if !request.headers().get_all(header::ORIGIN).iter().all(is_own) {
        Refusal::new(StatusCode::FORBIDDEN, "the request's Origin is another site").into_response()
    } else {
        next.run(request).await
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
