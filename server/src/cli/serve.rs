//! The `serve` command: hosts a world until it is told to stop.

use std::{
    io::{self, IsTerminal},
    net::SocketAddr,
    path::PathBuf,
    sync::atomic::Ordering,
    thread,
    time::Duration,
};

use clap::value_parser;
use hollow_common::{
    DEFAULT_PORT, Error,
    network::{link, reachable_addresses},
    signals::{IgnoreHangup, flag_on_hangup},
    stop_on_signal,
};
use hollow_store::{config, config::MAX_PLAYERS, tools::backups::rollback_command};
use qrcode::{QrCode, render::unicode::Dense1x2};
use serde_json::json;

use super::Context;
use crate::{Host, HostOptions, host::MAX_SPEED};

/// Host a world, making it if its folder is missing or empty
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server serve\n  hollow-server serve --world saves/test --seed 42 --listen 127.0.0.1:0"
)]
pub(super) struct Args {
    /// The address and port, for both TCP and UDP; port 0 picks a free one [default: [::]:27460, or server.toml's]
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    listen: Option<SocketAddr>,
    /// The seed of a new world
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many players may be in at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PLAYERS)))]
    max_players: Option<u32>,
    /// Turn fights off
    #[arg(long)]
    peaceful: bool,
    /// Run the clock N times faster; clients follow
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SPEED)))]
    speed: u32,
    /// Back up and migrate a world of an older format first
    #[arg(long)]
    migrate: bool,
    /// Keep each fight in the world's recordings folder, for `hollow-qa replay`
    #[arg(long)]
    record: bool,
    /// The browser client's files [default: the folder `web` beside this program]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        // Handle signals before opening the world, which can take a while.
        let _ignore_hangup = IgnoreHangup::new();
        let signalled = stop_on_signal();
        let hung_up = flag_on_hangup();
        let Args { listen, seed, max_players, peaceful, speed, migrate, record, web } = self;
        let options = HostOptions::new(context.world.into());
        let options = HostOptions { listen, seed, max_players, peaceful, speed, migrate, record, web, ..options };
        let host = Host::start(options)?;
        let address = host.address();
        let world = context.world.display();
        let fingerprint = host.fingerprint();
        let local = host.local_address();
        let port = address.port();
        let mut text = format!("Serving {world} on {address}. Ctrl-C saves and stops.\n");
        text += &format!("Join from this machine:  hollow-spiral --connect {local}\n");
        if address.ip().is_unspecified() {
            text += &format!(
                "Join from elsewhere:     hollow-spiral --connect HOST:{port}  (open TCP and UDP port {port})\n"
            );
        }
        let config = host.settings.get();
        let has_password = config.password().is_some();
        let mut listening = json!({
            "event": "listening", "address": address, "password": has_password, "allow_list": config.allow_list,
        });
        let link = link(reachable_addresses(address).first().copied().unwrap_or(local));
        if host.has_web_client() {
            let code = io::stdout().is_terminal().then(|| qr_code(&link)).flatten().unwrap_or_default();
            text += &format!("Play in a browser:       {link}{code}\n");
            listening["link"] = link.as_str().into();
        }
        if config.public_map {
            text += &format!("Live map:                {}/map\n", link.trim_end_matches('/'));
        }
        text += match (has_password, config.allow_list) {
            (false, false) => "Who can join:            anyone; there is no password, and the allow list is off",
            (true, false) => "Who can join:            those who know the password; the allow list is off",
            (false, true) => "Who can join:            the names on the allow list; there is no password",
            (true, true) => "Who can join:            the names on the allow list, with the password",
        };
        context.output.emit(&listening, text);
        context.output.emit(
            &json!({"event": "certificate", "fingerprint": fingerprint}),
            format_args!("Certificate: {fingerprint}"),
        );
        if let Some(backup) = host.migrated() {
            let rollback = rollback_command(backup, context.world);
            let backup = backup.to_string_lossy();
            let text = format_args!("Migrated the world. Backup: {backup}\nTo roll back: {rollback}");
            context.output.emit(&json!({"event": "migrated", "backup": backup, "rollback": rollback}), text);
        }
        if let Some(address) = host.metrics_address {
            let text = format_args!("Metrics: http://{address}/metrics");
            context.output.emit(&json!({"event": "metrics", "address": address}), text);
        }
        #[cfg(target_os = "linux")]
        sd_notify::notify(&[sd_notify::NotifyState::Ready]).ok();
        while !signalled.load(Ordering::Relaxed) && !host.has_stopped() {
            if hung_up.swap(false, Ordering::Relaxed) {
                host.reload();
            }
            thread::sleep(Duration::from_millis(25));
        }
        host.stop()?;
        context.output.emit(&json!({"event": "stopped"}), "Saved and stopped.");
        Ok(())
    }
}

/// A QR code for a terminal, in black on white whatever the terminal's colours. Each line follows a line break.
fn qr_code(link: &str) -> Option<String> {
    let drawing = QrCode::new(link).ok()?.render::<Dense1x2>().build();
    Some(drawing.lines().map(|line| format!("\n\x1b[30;107m{line}\x1b[0m")).collect())
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    config::listen_address(text, DEFAULT_PORT).ok_or("expected an address such as 127.0.0.1:27460 or [::]:27460")
}
