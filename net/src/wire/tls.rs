//! TLS 1.3 for the login. A server makes its own certificate, and a client recognises it by its fingerprint.

pub(crate) mod client;
#[cfg(feature = "server")]
mod server;

use ring::digest::{SHA256, digest};
use rustls::{ConnectionCommon, crypto::CryptoProvider, pki_types::CertificateDer};
#[cfg(feature = "server")]
pub use server::{Identity, TlsStream};

/// The name in every certificate. It is a placeholder, so that a server need not know its own host name.
const SERVER_NAME: &str = "hollow-spiral.invalid";
/// The first byte of every TLS connection. No HTTP request begins with it.
pub const FIRST_BYTE: u8 = 0x16;
const BINDING_LABEL: &[u8] = b"EXPORTER-hollow-spiral-login";

/// A secret that only the two ends of one TLS connection know. A signature of it is useless on any other connection.
pub type ChannelBinding = [u8; 32];

/// Fails until the handshake is complete.
pub(crate) fn channel_binding<Side>(connection: &ConnectionCommon<Side>) -> Result<ChannelBinding, rustls::Error> {
    connection.export_keying_material([0; 32], BINDING_LABEL, None)
}

/// The ciphers that all TLS here uses.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with only a C compiler, and quickly")]
pub fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// SHA-256, written as `openssl x509 -fingerprint -sha256` does.
fn fingerprint(certificate: &CertificateDer) -> String {
    digest(&SHA256, certificate).as_ref().iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(":")
}
