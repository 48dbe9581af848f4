//! Serves the files of the web folder, and nothing outside it.

use std::path::{Path, PathBuf};

use axum::{
    extract::Request,
    http::{HeaderValue, header},
    response::{IntoResponse, Response},
};
use tower_http::services::ServeFile;

const INDEX: &str = "index.html";
/// `scripts/web` puts all else in a folder whose name is this and a hash of its contents, so those files never change.
const BUILD_FOLDER_PREFIX: &str = "build-";
/// No other file is served, so a world that is kept in the web folder by mistake stays private.
const EXTENSIONS: [&str; 10] = ["css", "gzip", "jpg", "js", "json", "ogg", "png", "svg", "txt", "webmanifest"];

/// Whether a folder holds the browser client.
pub fn has_web_files(folder: &Path) -> bool {
    folder.join(INDEX).is_file()
}

pub(super) async fn read_index(folder: &Path) -> Option<String> {
    tokio::fs::read_to_string(folder.join(INDEX)).await.ok()
}

/// None if there is no such file, or it may not be served.
pub(super) async fn respond(folder: &Path, request: Request) -> Option<Response> {
    let relative = relative_path(request.uri().path())?;
    let is_immutable = relative.starts_with(BUILD_FOLDER_PREFIX);
    let path = resolve(folder, relative).await?;
    let mut response = ServeFile::new(path).try_call(request).await.ok()?.into_response();
    let caching = if is_immutable { "public, max-age=31536000, immutable" } else { "no-cache" };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    Some(response)
}

/// A request's path as a path in the web folder. Only plain names are allowed, so nothing needs decoding.
pub(crate) fn relative_path(request_path: &str) -> Option<&str> {
    let relative = request_path.strip_prefix('/')?;
    let is_plain = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || "._-".contains(character))
    };
    let (_, extension) = relative.rsplit_once('.')?;
    (relative.split('/').all(is_plain) && EXTENSIONS.contains(&extension)).then_some(relative)
}

/// The file's real path, unless a symbolic link leads out of the folder.
async fn resolve(folder: &Path, relative: &str) -> Option<PathBuf> {
    let folder = tokio::fs::canonicalize(folder).await.ok()?;
    let path = tokio::fs::canonicalize(folder.join(relative)).await.ok()?;
    (path.starts_with(&folder) && tokio::fs::metadata(&path).await.ok()?.is_file()).then_some(path)
}
