//! The public API of `hollow_server` in one release. Written by `generate.py`: do not edit.

use clap::Parser;
use hollow_server::{Host, HostOptions, Soak};
use hollow_server::console::Output;
use hollow_server::net::{Dial, Failure, Session, SessionState};
use hollow_shared::{Atlas, Name, Seed};
use hollow_shared::combat::Input;
use hollow_shared::protocol::{Notice, Reason};
use hollow_shared::protocol::login::Hello;
use hollow_shared::recording::Recording;
use hollow_shared::replica::{Replica, View};
use hollow_shared::saga::Theatre;
use renet::{ConnectionConfig, RenetClient};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::{Debug, Display};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

fn api() {
    // hollow_server::Error
    let _: fn(&hollow_server::Error) -> u8 = hollow_server::Error::exit_status;
    implements!(hollow_server::Error: Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error);

    // hollow_server::Host
    let _: fn(HostOptions) -> Result<Host, hollow_server::Error> = Host::start;
    let _: fn(&Host, Name, PathBuf) -> Dial = Host::dial;
    let _: fn(&Host) -> Option<&Path> = Host::migrated;
    let _: fn(&Host) -> &str = Host::fingerprint;
    let _: fn(&Host) -> SocketAddr = Host::address;
    let _: fn(&Host) -> usize = Host::players;
    let _: fn(&Host) -> Option<Recording> = Host::latest_recording;
    let _: fn(&Host) -> bool = Host::has_stopped;
    let _: fn(Host) -> Result<(), hollow_server::Error> = Host::stop;
    implements!(Host: Send + Sync);

    // hollow_server::HostOptions
    fields!(HostOptions, HostOptions { world: PathBuf, listen: Option<SocketAddr>, seed: Option<u64>, max_players: Option<u32>, password: Option<String>, speed: u32, peaceful: bool, solo: bool, migrate: bool, record: bool });
    let _: fn(PathBuf) -> HostOptions = HostOptions::new;
    implements!(HostOptions: Send + Sync + Clone);

    // hollow_server::Soak
    fields!(Soak, Soak { ticks: u64, player_ticks: u64, counts: BTreeMap<&'static str, u64>, checksum: u32, failure: Option<String> });
    let _: fn(Seed, u8, u64, &AtomicBool) -> Result<Soak, hollow_server::Error> = Soak::run;
    implements!(Soak: Send + Sync + Clone + Debug + PartialEq + Eq);

    // hollow_server::cli
    { use hollow_server::cli; }

    // hollow_server::cli::main
    { fn check(a: impl IntoIterator<Item = OsString>) -> ExitCode { hollow_server::cli::main(a) } }

    // hollow_server::console
    { use hollow_server::console; }

    // hollow_server::console::Output
    let _: fn(bool) -> Output = Output::new;
    let _: fn(Output) -> bool = Output::is_json;
    { fn check(a: Output, b: &impl Serialize, c: impl Display) { Output::emit(a, b, c) } }
    implements!(Output: Send + Sync + Clone + Copy + Debug);

    // hollow_server::console::complain
    { fn check(a: impl Display) { hollow_server::console::complain(a) } }

    // hollow_server::console::parse
    { fn check<T: Parser>(a: impl IntoIterator<Item = OsString>) -> Result<T, ExitCode> { hollow_server::console::parse::<T>(a) } }

    // hollow_server::net
    { use hollow_server::net; }

    // hollow_server::net::Dial
    fields!(Dial, Dial { address: String, name: Name, profile: PathBuf, password: Option<String>, recovery_code: Option<String>, trust: Option<String>, local: bool, hello: Hello });
    let _: fn(&str, Name, PathBuf) -> Dial = Dial::new;
    let _: fn(&mut Dial, &Path) -> Result<(), hollow_server::Error> = Dial::read_password;
    let _: fn(&mut Dial, &Path) -> Result<(), hollow_server::Error> = Dial::read_recovery_code;
    implements!(Dial: Send + Sync + Clone);

    // hollow_server::net::Failure
    unit_variants!(Failure: BadAddress, Unreachable, NoUdp, Lost);
    let _: fn(Reason) -> Failure = Failure::Refused;
    all_fields!(Failure::CertificateChanged { pinned: String, offered: String });
    let _: fn(String) -> Failure = Failure::Profile;
    implements!(Failure: Send + Sync + Clone + Debug + PartialEq + Eq + std::error::Error + Display);

    // hollow_server::net::Session
    let _: fn(Dial) -> Session = Session::open;
    let _: fn(&Session) -> &SessionState = Session::state;
    let _: fn(&Session) -> &Replica = Session::replica;
    let _: fn(&mut Session) -> &mut Replica = Session::replica_mut;
    let _: fn(&Session) -> &Atlas = Session::atlas;
    let _: fn(&Session) -> &Theatre = Session::theatre;
    let _: fn(&mut Session) -> &mut Theatre = Session::theatre_mut;
    let _: fn(&mut Session, bool) = Session::watch;
    let _: fn(&Session) -> bool = Session::is_guest;
    let _: fn(&Session) -> Duration = Session::ping;
    let _: fn(&Session) -> bool = Session::is_poor;
    let _: fn(&Session) -> Option<&str> = Session::recovery_code;
    { fn check(a: &mut Session, b: &mut RenetClient, c: Duration, d: impl FnMut(&View) -> Input) -> Vec<Notice> { Session::update(a, b, c, d) } }
    implements!(Session: Send + Sync);

    // hollow_server::net::SessionState
    unit_variants!(SessionState: Connecting, Playing);
    let _: fn(Failure) -> SessionState = SessionState::Reconnecting;
    let _: fn(Failure) -> SessionState = SessionState::Ended;
    exhaustive!(SessionState: Connecting, Playing, Reconnecting, Ended);
    implements!(SessionState: Send + Sync + Clone + Debug + PartialEq + Eq);

    // hollow_server::net::connection_config
    let _: fn() -> ConnectionConfig = hollow_server::net::connection_config;

    // hollow_server::stop_on_signal
    let _: fn() -> Arc<AtomicBool> = hollow_server::stop_on_signal;
}
