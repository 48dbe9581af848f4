//! The login: TLS 1.3, with each message behind a two-byte big-endian length.

use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::Arc,
};

use ring::signature::{Ed25519KeyPair, KeyPair};
use rustls::{
    ClientConfig, ClientConnection, RootCertStore, StreamOwned,
    pki_types::{CertificateDer, pem::PemObject},
};

/// Claims a name on the server whose `identity.pem` this is, and gives the connect token.
pub fn log_in(address: &str, identity: &[u8], name: &[u8]) -> Vec<u8> {
    let mut pinned = RootCertStore::empty();
    pinned.add(CertificateDer::from_pem_slice(identity).unwrap()).unwrap();
    #[expect(deprecated, reason = "released clients have this provider")]
    let config = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config =
        config.with_safe_default_protocol_versions().unwrap().with_root_certificates(pinned).with_no_client_auth();
    let connection = ClientConnection::new(config.into(), "hollow-spiral.invalid".try_into().unwrap()).unwrap();
    let mut stream = StreamOwned::new(connection, TcpStream::connect(address).unwrap());

    let proceed = ask(&mut stream, &[0x01]);
    assert!(proceed[0] == 0x01 && proceed.len() > 16, "{proceed:?}");

    let binding = stream.conn.export_keying_material([0; 32], b"EXPORTER-hollow-spiral-login", None).unwrap();
    let key = Ed25519KeyPair::from_seed_unchecked(&[7; 32]).unwrap();
    let signature = key.sign(&binding);
    let claim = [&[name.len() as u8], name, key.public_key().as_ref(), &[64], signature.as_ref(), &[0, 0, 0]];
    let ticket = ask(&mut stream, &claim.concat());
    let [0x02, low @ 0x80..=0xff, high @ 0..0x80, token @ ..] = &ticket[..] else { panic!("no ticket: {ticket:?}") };
    token[..usize::from(low & 0x7f) | usize::from(*high) << 7].into()
}

fn ask(stream: &mut (impl Read + Write), message: &[u8]) -> Vec<u8> {
    stream.write_all(&[&(message.len() as u16).to_be_bytes(), message].concat()).unwrap();
    let mut length = [0; 2];
    stream.read_exact(&mut length).unwrap();
    let mut answer = vec![0; u16::from_be_bytes(length).into()];
    assert!(answer.len() <= 2048, "a released client reads no more");
    stream.read_exact(&mut answer).unwrap();
    answer
}
