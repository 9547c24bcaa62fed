//! The web explorer: a page that the program carries, and JSON routes over the library.
//!
//! This crate is internal: only its routes are promised to users.

mod guard;
mod questions;
mod refusal;
mod work;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use grundy::Json;
use refusal::Refusal;
use work::Workshop;

/// The most bytes in a request, and how long they may take to arrive.
const LONGEST_BODY: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(10);

const ASSETS: [(&str, &str, &str); 5] = [
    ("/", "text/html; charset=utf-8", include_str!("../assets/index.html")),
    ("/app.js", "text/javascript; charset=utf-8", include_str!("../assets/app.js")),
    ("/app.css", "text/css; charset=utf-8", include_str!("../assets/app.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
    ("/licences.txt", "text/plain; charset=utf-8", include_str!("../assets/licences.txt")),
];

/// What one request may cost.
#[derive(Clone, Copy)]
pub struct Caps {
    /// Its time.
    pub time: Duration,
    /// Its bytes of memory.
    pub memory: usize,
}

/// Serves for ever. Requests may call the server by `name`, `localhost` or an IP address.
pub fn serve(listener: TcpListener, name: &str, caps: Caps) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let pages = ASSETS.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    let router = pages
        .route("/api/games", get(|| async { json(Vec::from_iter(grundy::catalog()).to_json()) }))
        .route("/api/progress/{job}", get(progress))
        .route("/api/{question}", post(ask))
        .fallback(|| async { Refusal::new(StatusCode::NOT_FOUND, "there is no such page") })
        .layer(axum::middleware::from_fn_with_state(
            guard::Hosts::new(name, listener.local_addr()?),
            guard::check,
        ))
        .with_state(Arc::new(Workshop::new(caps)));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(8 << 20)
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

fn json(body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body.into()).into_response()
}

async fn progress(State(workshop): State<Arc<Workshop>>, Path(job): Path<String>) -> Response {
    let progress = workshop.progress(&job).map(|progress| {
        serde_json::json!({"done": progress.done.to_string(), "total": progress.total.map(|total| total.to_string())})
    });
    json(progress.unwrap_or_default().to_string())
}

async fn ask(
    State(workshop): State<Arc<Workshop>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let question = questions::named(&name)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such question"))?;
    if !headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"))
    {
        return Err(Refusal::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "send the request as application/json",
        ));
    }
    let _place = workshop.admit()?;
    let bytes = tokio::time::timeout(PATIENCE, to_bytes(body, LONGEST_BODY))
        .await
        .map_err(|_| {
            Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")
        })?
        .map_err(|_| {
            Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                "the request is over 1 MB, which is the limit",
            )
        })?;
    let request = serde_json::from_slice(&bytes)
        .map_err(|error| grundy::Error::input(format!("the request cannot be read: {error}")))?;
    workshop.run(question, Arc::new(request)).await.map(json)
}
