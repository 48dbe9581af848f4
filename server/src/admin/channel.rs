//! The server's end of the admin channel.

use std::{
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    path::PathBuf,
    time::Duration,
};

use data_encoding::HEXLOWER;

use super::{CARD_FILE, Call, Card, Order, Reply, orders::Office, records};
use crate::{
    Error,
    error::OnFile,
    files,
    net::{frames::Timed, listener::Listener},
    store::Folder,
};

const MOST_CALL_BYTES: u64 = 1 << 20;
const CALL_LIMIT: Duration = Duration::from_secs(10);

/// An open admin channel. Dropping it closes the port and removes the file.
#[derive(Debug)]
pub(crate) struct Channel {
    card: PathBuf,
    _listener: Listener,
}

impl Channel {
    /// Opens the channel of the world in `folder`.
    pub fn open(folder: &Folder, office: Office) -> Result<Channel, Error> {
        let token = HEXLOWER.encode(&renetcode::generate_random_bytes::<32>());
        let secret = blake3::hash(token.as_bytes());
        let serve = move |stream, _| drop(serve(stream, secret, &office));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|tcp| Listener::start(tcp, serve));
        let listener = listener.cannot("open the admin channel of", folder.path())?;
        let path = folder.path().join(CARD_FILE);
        let card = serde_json::to_vec(&Card { address: listener.address(), token }).cannot("write", &path)?;
        files::write_private(&path, &card).cannot("write", &path)?;
        Ok(Channel { card: path, _listener: listener })
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        fs::remove_file(&self.card).ok();
    }
}

fn serve(mut stream: TcpStream, secret: blake3::Hash, office: &Office) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new(Timed::new(stream.try_clone()?, CALL_LIMIT).take(MOST_CALL_BYTES)).read_line(&mut line)?;
    stream.set_write_timeout(Some(CALL_LIMIT))?;
    let mut reply = |reply: Reply| stream.write_all(format!("{}\n", serde_json::to_string(&reply)?).as_bytes());
    // Hashes compare in constant time.
    match serde_json::from_str::<Call>(&line).ok().filter(|call| blake3::hash(call.token.as_bytes()) == secret) {
        None => reply(Reply::Failed("the server did not accept this order or its token".into())),
        Some(Call { order: Order::Records, .. }) => records::send(&office.database, &stream),
        Some(Call { order, .. }) => {
            let is_stop = matches!(order, Order::Stop);
            let answered = match office.carry_out(order) {
                Ok(lines) => lines.into_iter().chain([Reply::Done]).try_for_each(reply),
                Err(error) => reply(Reply::Failed(error.to_string())),
            };
            if is_stop {
                office.stop();
            }
            answered
        }
    }
}
