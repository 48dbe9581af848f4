//! The routes that describe the world: `/status`, and the live map under `/map`.

use std::sync::Arc;

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use tokio::sync::Semaphore;

const JSON: &str = "application/json";
/// The map runs only its own script, and talks only to this server.
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'";

/// A response's type and body.
#[derive(Debug)]
pub struct Document {
    /// The value of `Content-Type`.
    pub content_type: &'static str,
    /// The body.
    pub body: String,
}

impl Document {
    /// A document of JSON.
    pub fn json(body: String) -> Document {
        Document { content_type: JSON, body }
    }
}

/// What a web server asks of its world. It asks on each request, so the answers may change.
pub trait WorldPages: Send + Sync {
    /// The world's name and its message of the day. This must not block.
    fn name_and_motd(&self) -> (String, String);

    /// The JSON of `/status`. This must not block.
    fn status(&self) -> String;

    /// Whether the map is public. This must not block.
    fn has_map(&self) -> bool;

    /// The document at a path below `/map/`, or the page itself for an empty path. This may read the disk.
    fn map(&self, path: &str) -> Option<Document>;
}

/// Any site may read it, so that a community's own page can show who is playing.
pub(super) fn status(world: &dyn WorldPages) -> Response {
    let headers =
        [(header::CONTENT_TYPE, JSON), (header::CACHE_CONTROL, "no-cache"), (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")];
    (headers, world.status()).into_response()
}

/// `readers` limits how many requests read the disk at once. The rest wait for their turn.
pub(super) async fn map(world: Arc<dyn WorldPages>, readers: Arc<Semaphore>, path: String) -> Response {
    if !world.has_map() {
        return (StatusCode::NOT_FOUND, "This world's map is not public. Its admin can set public_map = true.\n")
            .into_response();
    }
    let permit = readers.acquire_owned().await;
    let read = move || {
        let _permit = permit;
        world.map(&path)
    };
    let Ok(Some(Document { content_type, body })) = tokio::task::spawn_blocking(read).await else {
        return (StatusCode::NOT_FOUND, "The map has no such part.\n").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
    ];
    (headers, body).into_response()
}
