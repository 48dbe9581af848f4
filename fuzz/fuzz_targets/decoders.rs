//! Fuzzes every decoder that a peer's bytes reach. The first byte picks which.
#![no_main]

use hollow_server::net::fuzz::{datagrams, game, login, payloads, web};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((choice, rest)) = bytes.split_first() {
        [login, datagrams, payloads, game, web][usize::from(choice % 5)](rest);
    }
});
