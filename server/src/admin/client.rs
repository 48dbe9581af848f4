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
use serde_json::Value;

use super::{ChannelInfo, INFO_FILE, Order, Reply, Request, Terms, stopped};

const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// For the orders that read the whole world.
const SLOW_REPLY_TIMEOUT: Duration = Duration::from_secs(900);
const STOP_TIMEOUT: Duration = Duration::from_secs(120);

/// Carries out an order, through the server of `world` if it has one, and prints its results.
pub(crate) fn send_order(world: &Path, order: Order, output: Output) -> Result<(), Error> {
    let is_player_list = matches!(order, Order::Players);
    let is_stop_now = matches!(order.clone().split_terms(), (Order::Stop, Terms { seconds: None, .. }));
    let info = files::read_text(&world.join(INFO_FILE)).ok();
    let mut replies = replies(world, order)?;
    if is_player_list && replies.is_empty() {
        replies.push(Reply::Note("Nobody is playing.".into()));
    }
    for reply in replies {
        match reply {
            Reply::Line(record, text) => output.emit(&record, text),
            Reply::Note(text) if !output.is_json() => output.emit(&(), text),
            _ => {}
        }
    }
    if is_stop_now { wait_for_unlock(world, info) } else { Ok(()) }
}

/// The JSON of an order's first result.
pub(crate) fn query(world: &Path, order: Order) -> Result<Value, Error> {
    Ok(match replies(world, order)?.into_iter().next() {
        Some(Reply::Line(record, _)) => record,
        _ => Value::Null,
    })
}

/// Waits for the end of a countdown, and then until the world is free.
pub(crate) fn wait_for_stop(world: &Path) -> Result<(), Error> {
    let read_info = || files::read_text(&world.join(INFO_FILE)).ok();
    let info = read_info();
    while let Ok(status) = query(world, Order::Status)
        && read_info() == info
    {
        if status["stops_in_seconds"].is_null() {
            return Err(Error::failed("the countdown was cancelled"));
        }
        thread::sleep(Duration::from_millis(250));
    }
    wait_for_unlock(world, info)
}

fn replies(world: &Path, order: Order) -> Result<Vec<Reply>, Error> {
    if !order.needs_server() && WorldDir::is_world(world) && !WorldDir::is_in_use(world) {
        return stopped::execute(world, order);
    }
    let mut replies = Vec::new();
    for line in call(world, order)?.lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            Ok(Reply::Done) => return Ok(replies),
            Ok(Reply::Failed(reason)) => return Err(Error::failed(reason)),
            Ok(Reply::BadInput(reason)) => return Err(Error::usage(reason)),
            Ok(Reply::Records) | Err(_) => return Err(not_running(world)),
            Ok(reply) => replies.push(reply),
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
    let is_slow = matches!(order, Order::Rename(..) | Order::Delete(_) | Order::RestorePlayer(..));
    let call = serde_json::to_string(&Request { token, order }).map_err(Error::usage)?;
    stream
        .set_read_timeout(Some(if is_slow { SLOW_REPLY_TIMEOUT } else { REPLY_TIMEOUT }))
        .and_then(|()| writeln!(stream, "{call}"))
        .map_err(|_| not_running())?;
    Ok(BufReader::new(stream))
}
