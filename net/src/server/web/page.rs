//! The page at `/`: the web folder's `index.html` with this world's name in it, or else how to get that folder.

use axum::{
    http::{HeaderMap, header},
    response::{Html, IntoResponse, Response},
};
use quick_xml::escape::escape;

use super::{WebConfig, headers};

/// The part of `index.html` between these is replaced. On a static host it stays, and describes the solo game.
const WORLD_START: &str = "<!--world-->";
const WORLD_END: &str = "<!--/world-->";
const NO_FILES_PAGE: &str = include_str!("no_files.html");
const DEFAULT_DESCRIPTION: &str = "Join me in a co-op dungeon. It plays in your browser, with nothing to install.";
/// Only the server's own files may run. Older Safari does not count WebSockets as `'self'`.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self' ws: wss:; base-uri 'none'";

pub(super) fn respond(config: &WebConfig, index: Option<String>, headers: &HeaderMap) -> Response {
    let page = match index {
        Some(index) => {
            let (name, motd) = config.world.name_and_motd();
            with_world(&index, &name, &motd, &headers::origin(headers).unwrap_or_default())
        }
        None => {
            let host = headers::host(headers).map_or("HOST".into(), |host| host.to_string());
            NO_FILES_PAGE.replace("{host}", &escape(host))
        }
    };
    ([(header::CACHE_CONTROL, "no-cache"), (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)], Html(page))
        .into_response()
}

/// Puts the world's title and preview into the page. The tag `hollow-server` tells its script that it can join.
pub(crate) fn with_world(index: &str, name: &str, motd: &str, origin: &str) -> String {
    let Some((before, rest)) = index.split_once(WORLD_START) else { return index.into() };
    let Some((_, after)) = rest.split_once(WORLD_END) else { return index.into() };
    let name = escape(name);
    let description = escape(motd.lines().find(|line| !line.trim().is_empty()).unwrap_or(DEFAULT_DESCRIPTION));
    let origin = escape(origin);
    format!(
        r#"{before}<title>{name}</title>
<meta name="hollow-server" content="{name}">
<meta name="description" content="{description}">
<meta property="og:title" content="{name}">
<meta property="og:description" content="{description}">
<meta property="og:image" content="{origin}/preview.jpg">{after}"#
    )
}
