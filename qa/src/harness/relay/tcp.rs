//! Carries a TCP connection over the relay's link. Loopback loses nothing, so a lost packet is modelled as its delay.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, SocketAddr, TcpStream},
    sync::mpsc,
    thread,
    time::Instant,
};

use hollow_shared::Seed;
use rand::RngExt;

use super::SharedLink;

/// How many round trips late a lost packet arrives. Linux resends it when the next packet has been acknowledged, and a
/// quarter of a round trip more has passed. At 150 ms, the game sends that next packet a third of one later.
const ROUND_TRIPS_TO_RESEND: f64 = 1.0 + 1.0 / 4.0 + 1.0 / 3.0;
const PACKET_BYTES: usize = 1448;

pub(super) fn splice(player: TcpStream, server: SocketAddr, link: SharedLink, seed: Seed) -> io::Result<()> {
    player.set_nonblocking(false)?;
    let server = TcpStream::connect(server)?;
    forward(player.try_clone()?, server.try_clone()?, link.clone(), seed)?;
    forward(server, player, link, Seed(!seed.0))
}

/// Packets leave in order, so all that follow a lost one wait for it.
fn forward(mut from: TcpStream, mut to: TcpStream, link: SharedLink, seed: Seed) -> io::Result<()> {
    to.set_nodelay(true)?;
    let (sender, packets) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let mut rng = seed.rng();
        let mut buffer = [0; PACKET_BYTES];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let link = *link.lock();
            let mut due = Instant::now() + link.delay(&mut rng);
            while rng.random_bool(link.loss) {
                due += link.round_trip.mul_f64(ROUND_TRIPS_TO_RESEND);
            }
            sender.send((due, buffer[..length].to_vec())).ok();
        }
    });
    thread::spawn(move || {
        for (due, bytes) in packets {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes).ok();
        }
        to.shutdown(Shutdown::Write).ok();
    });
    Ok(())
}
