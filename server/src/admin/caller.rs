//! The admin's end of the admin channel.

use std::{
    io::{BufRead, BufReader, ErrorKind, Write},
    net::TcpStream,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use super::{CARD_FILE, Call, Card, Order, Reply};
use crate::{Error, console::Output, files, store::Claim};

const ANSWER_LIMIT: Duration = Duration::from_secs(30);
const STOP_LIMIT: Duration = Duration::from_secs(120);

/// Gives an order to the server of `world`, and prints its results.
pub(crate) fn ask(world: &Path, order: Order, output: Output) -> Result<(), Error> {
    let (is_roll_call, is_stop) = (matches!(order, Order::Players), matches!(order, Order::Stop));
    let card = files::read_text(&world.join(CARD_FILE)).ok();
    for (index, line) in call(world, order)?.lines().map_while(Result::ok).enumerate() {
        match serde_json::from_str(&line) {
            Ok(Reply::Line(record, text)) => output.emit(&record, text),
            Ok(Reply::Done) if is_stop => return await_release(world, card),
            Ok(Reply::Done) => {
                if is_roll_call && index == 0 && !output.is_json() {
                    output.emit(&(), "Nobody is playing.");
                }
                return Ok(());
            }
            Ok(Reply::Failed(reason)) => return Err(Error::failed(reason)),
            Ok(Reply::Records) | Err(_) => return Err(not_running(world)),
        }
    }
    Err(Error::failed("the server stopped answering"))
}

/// Waits until the server that wrote `card` has let go of its world, so that the admin's next command can have it.
fn await_release(world: &Path, card: Option<String>) -> Result<(), Error> {
    let asked = Instant::now();
    // A supervisor may start another server at once, and that one writes a card of its own.
    let is_replaced = || files::read_text(&world.join(CARD_FILE)).is_ok_and(|now| Some(now) != card);
    while Claim::is_in_use(world) && !is_replaced() {
        if asked.elapsed() > STOP_LIMIT {
            return Err(Error::failed(format!("the server has not stopped after {} s", STOP_LIMIT.as_secs())));
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

fn not_running(world: &Path) -> Error {
    Error::failed(format!("no server is running on {}; give its folder with --world", world.display()))
}

/// Sends an order, and gives the connection that its answer comes on.
pub(super) fn call(world: &Path, order: Order) -> Result<BufReader<TcpStream>, Error> {
    let not_running = || not_running(world);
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
    Ok(BufReader::new(stream))
}
