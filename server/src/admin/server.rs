//! The server side of the admin channel: it listens, checks the token, and passes each order to the handler.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use data_encoding::HEXLOWER;
use hollow_common::{Error, error::OnFile, files};
use hollow_net::{server::listener::Listener, wire::deadline::DeadlineStream};
use hollow_store::Folder;

use super::{
    ChannelInfo, INFO_FILE, Order, Reply, Request, Terms,
    handler::{Actor, AdminHandler},
    records,
};

const MAX_REQUEST_BYTES: u64 = 1 << 20;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// A listening admin channel. Dropping it closes the port and removes the info file.
#[derive(Debug)]
pub(crate) struct AdminServer {
    info: PathBuf,
    _listener: Listener,
}

impl AdminServer {
    /// Opens the channel of the world in `folder`.
    pub fn open(folder: &Folder, handler: Arc<AdminHandler>) -> Result<AdminServer, Error> {
        let token = HEXLOWER.encode(&renetcode::generate_random_bytes::<32>());
        let token_hash = blake3::hash(token.as_bytes());
        let serve = move |stream, _| drop(serve(stream, token_hash, &handler));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|tcp| Listener::start(tcp, serve));
        let listener = listener.cannot("open the admin channel of", folder.path())?;
        let path = folder.path().join(INFO_FILE);
        let info = serde_json::to_vec(&ChannelInfo {
            address: listener.address(),
            token,
            folder: files::folder_id(folder.path()),
        })
        .cannot("write", &path)?;
        files::write_private(&path, &info).cannot("write", &path)?;
        Ok(AdminServer { info: path, _listener: listener })
    }
}

impl Drop for AdminServer {
    fn drop(&mut self) {
        fs::remove_file(&self.info).ok();
    }
}

fn serve(mut stream: TcpStream, token_hash: blake3::Hash, handler: &AdminHandler) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new(DeadlineStream::new(stream.try_clone()?, REQUEST_TIMEOUT).take(MAX_REQUEST_BYTES))
        .read_line(&mut line)?;
    stream.set_write_timeout(Some(REQUEST_TIMEOUT))?;
    let mut reply = |reply: Reply| stream.write_all(format!("{}\n", serde_json::to_string(&reply)?).as_bytes());
    // The token is compared by its hash, because that comparison takes constant time.
    match serde_json::from_str::<Request>(&line)
        .ok()
        .filter(|request| blake3::hash(request.token.as_bytes()) == token_hash)
    {
        None => reply(Reply::Failed("the server did not accept this order or its token".into())),
        Some(Request { order: Order::Records, .. }) => records::send(&handler.database, &stream),
        Some(Request { order, .. }) => {
            let is_stop = matches!(order.clone().split_terms(), (Order::Stop, Terms { seconds: None, .. }));
            let answered = match handler.execute(&Actor::Admin, order).map_err(|failure| failure.error) {
                Ok(lines) => lines.into_iter().chain([Reply::Done]).try_for_each(reply),
                Err(error) if error.exit_status() == 2 => reply(Reply::BadInput(error.to_string())),
                Err(error) => reply(Reply::Failed(error.to_string())),
            };
            if is_stop {
                handler.stop();
            }
            answered
        }
    }
}
