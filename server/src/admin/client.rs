//! The client side of the admin channel, which the `admin` command uses.

use std::{
    io::{BufRead, BufReader, ErrorKind, Write},
    net::TcpStream,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use hollow_common::{Error, console::Output, files};
use hollow_store::WorldDir;

use super::{ChannelInfo, INFO_FILE, Order, Reply, Request};

const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
const STOP_TIMEOUT: Duration = Duration::from_secs(120);

/// Sends an order to the server of `world`, and prints its results.
pub(crate) fn send_order(world: &Path, order: Order, output: Output) -> Result<(), Error> {
    let is_player_list = matches!(order, Order::Players);
    let is_stop = matches!(order, Order::Stop);
    let info = files::read_text(&world.join(INFO_FILE)).ok();
    for (index, line) in call(world, order)?.lines().map_while(Result::ok).enumerate() {
        match serde_json::from_str(&line) {
            Ok(Reply::Line(record, text)) => output.emit(&record, text),
            Ok(Reply::Done) if is_stop => return wait_for_unlock(world, info),
            Ok(Reply::Done) => {
                if is_player_list && index == 0 && !output.is_json() {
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

/// Waits until the server that wrote `info` has unlocked its world, so that the admin's next command can open it.
fn wait_for_unlock(world: &Path, info: Option<String>) -> Result<(), Error> {
    let asked = Instant::now();
    // A supervisor may start another server at once. That one holds the lock, but writes a different file.
    let is_replaced = || files::read_text(&world.join(INFO_FILE)).is_ok_and(|now| Some(now) != info);
    while WorldDir::is_in_use(world) && !is_replaced() {
        if asked.elapsed() > STOP_TIMEOUT {
            return Err(Error::failed(format!("the server has not stopped after {} s", STOP_TIMEOUT.as_secs())));
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

fn not_running(world: &Path) -> Error {
    Error::failed(format!("no server is running on {}; give its folder with --world", world.display()))
}

/// Sends an order, and returns the connection to read the reply from.
pub(super) fn call(world: &Path, order: Order) -> Result<BufReader<TcpStream>, Error> {
    let not_running = || not_running(world);
    let path = world.join(INFO_FILE);
    let info = files::read_text(&path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => not_running(),
        _ => Error::failed(format!("cannot read {}: {cause}; run this as the server's user", path.display())),
    })?;
    let ChannelInfo { address, token, folder } = serde_json::from_str(&info).map_err(|_| not_running())?;
    // The file may have been copied with the folder, or left by a server that was killed.
    if !WorldDir::is_in_use(world) || (folder.is_some() && folder != files::folder_id(world)) {
        return Err(not_running());
    }
    let stream = Some(address).filter(|address| address.ip().is_loopback()).and_then(|to| TcpStream::connect(to).ok());
    let mut stream = stream.ok_or_else(not_running)?;
    let call = serde_json::to_string(&Request { token, order }).map_err(Error::usage)?;
    stream
        .set_read_timeout(Some(REPLY_TIMEOUT))
        .and_then(|()| writeln!(stream, "{call}"))
        .map_err(|_| not_running())?;
    Ok(BufReader::new(stream))
}
