//! The game's TCP port, which serves both native logins and browsers. A connection's first byte says which it is.

use std::{
    env, io,
    net::TcpListener,
    path::{Path, PathBuf},
    sync::Arc,
};

use hollow_common::Error;
use hollow_net::{
    server::{
        listener::Listener,
        transport::WebSocketQueue,
        web::{WebConfig, WebServer, has_web_files},
    },
    wire::{LOGIN_TIMEOUT, deadline::DeadlineStream, tls},
};

use crate::login::LoginServer;

/// The folder of the browser client's files: the chosen one, which must hold them, or else `web` beside the program.
pub(crate) fn web_folder(chosen: Option<&Path>) -> Result<PathBuf, Error> {
    match chosen {
        Some(folder) if has_web_files(folder) => Ok(folder.into()),
        Some(folder) => Err(Error::usage(format!(
            "{} has no index.html; name the release's folder `web`, or one that `scripts/web --out DIR` wrote",
            folder.display()
        ))),
        None => Ok(env::current_exe().unwrap_or_default().with_file_name("web")),
    }
}

/// Starts to accept. With no `web`, only native logins are served.
pub(crate) fn listen(
    tcp: TcpListener,
    logins: LoginServer,
    web: Option<WebConfig>,
    queue: WebSocketQueue,
) -> io::Result<Listener> {
    let logins = Arc::new(logins);
    let web_logins = logins.clone();
    let proxies = web.as_ref().map(|config| config.proxies.clone()).unwrap_or_default();
    let web = web.map(|config| WebServer::start(config, queue, move |stream, peer| web_logins.serve(stream, peer)));
    let web = web.transpose()?;
    Listener::start_behind(proxies, tcp, move |stream, peer| {
        let stream = DeadlineStream::new(stream, LOGIN_TIMEOUT);
        match (stream.peek_byte(), &web) {
            (Ok(tls::FIRST_BYTE), _) => logins.serve(stream, peer),
            (Ok(_), Some(web)) => web.serve(stream.into_inner(), peer),
            _ => {}
        }
    })
}
