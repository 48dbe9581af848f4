//! The admin's end of the admin channel.

use std::{
    io::{BufRead, BufReader, ErrorKind, Write},
    net::TcpStream,
    path::Path,
    time::Duration,
};

use super::{CARD_FILE, Call, Card, Order, Reply};
use crate::{Error, console::Output, files};

const ANSWER_LIMIT: Duration = Duration::from_secs(30);

/// Gives an order to the server of `world`, and prints its results.
pub(crate) fn ask(world: &Path, order: Order, output: Output) -> Result<(), Error> {
    let not_running =
        || Error::failed(format!("no server is running on {}; give its folder with --world", world.display()));
    let path = world.join(CARD_FILE);
    let card = files::read_text(&path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => not_running(),
        _ => Error::failed(format!("cannot read {}: {cause}; run this as the server's user", path.display())),
    })?;
    let Card { address, token } = serde_json::from_str(&card).map_err(|_| not_running())?;
    let stream = Some(address).filter(|address| address.ip().is_loopback()).and_then(|to| TcpStream::connect(to).ok());
    let mut stream = stream.ok_or_else(not_running)?;
    let call = serde_json::to_string(&Call { token, order }).map_err(Error::usage)?;
    stream.set_read_timeout(Some(ANSWER_LIMIT)).and_then(|()| writeln!(stream, "{call}")).map_err(|_| not_running())?;
    for line in BufReader::new(stream).lines().map_while(Result::ok) {
        match serde_json::from_str(&line).map_err(|_| not_running())? {
            Reply::Line(record, text) => output.emit(&record, text),
            Reply::Done => return Ok(()),
            Reply::Failed(reason) => return Err(Error::failed(reason)),
        }
    }
    Err(Error::failed("the server stopped answering"))
}
