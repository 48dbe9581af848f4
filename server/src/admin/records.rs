//! Transfers all of a running world's records, as of one commit, over the admin channel.
//!
//! The server sends a line of [`Reply::Records`], then the records as bytes, then a record with an empty key and value.

use std::{
    fs::File,
    io::{self, BufRead, BufWriter, Read, Write},
    net::TcpStream,
    path::Path,
};

use hollow_common::{Error, error::OnFile};
use hollow_migrations::Pair;
use hollow_store::{Database, stream};

use super::{Order, Reply, client};

const END: Pair = (Vec::new(), Vec::new());

/// The server side: writes every record to the connection.
pub(super) fn send(database: &Database, to: &TcpStream) -> io::Result<()> {
    let mut to = BufWriter::new(to);
    writeln!(to, "{}", serde_json::to_string(&Reply::Records)?)?;
    for pair in database.scan() {
        stream::write(&mut to, &pair.inspect_err(|error| tracing::error!("{error}")).map_err(io::Error::other)?)?;
    }
    stream::write(&mut to, &END)?;
    to.flush()
}

/// The client side: writes the records of `world`'s server to `spool`. Returns false if no server there sends them.
pub(crate) fn fetch_records(world: &Path, spool: &File) -> Result<bool, Error> {
    let Ok(mut from) = client::call(world, Order::Records) else { return Ok(false) };
    let mut first = String::new();
    from.by_ref().take(1 << 10).read_line(&mut first).ok();
    if !matches!(serde_json::from_str(&first), Ok(Reply::Records)) {
        return Ok(false);
    }
    let mut spool = BufWriter::new(spool);
    let temp = std::env::temp_dir();
    loop {
        match stream::read(&mut from) {
            Ok(Some(pair)) if pair == END => return spool.flush().map(|()| true).cannot("write in", &temp),
            Ok(Some(pair)) => stream::write(&mut spool, &pair).cannot("write in", &temp)?,
            _ => return Err(Error::failed("the server stopped before it had sent the whole world; see its log")),
        }
    }
}
