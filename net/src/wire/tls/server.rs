//! The server's end of TLS: its self-signed certificate, and the handshake on a stream.

use std::{
    fs,
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
};

use hollow_common::{Error, error::OnFile, files};
use rustls::{
    ServerConfig, ServerConnection, StreamOwned,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};

use super::{ChannelBinding, SERVER_NAME, channel_binding, fingerprint, provider};

/// A server's certificate and private key.
#[derive(Clone, Debug)]
pub struct Identity {
    config: Arc<ServerConfig>,
    /// The certificate's fingerprint, which clients pin.
    pub fingerprint: String,
}

/// A connection whose handshake is complete.
pub struct TlsStream<S: Read + Write> {
    /// Reads and writes plaintext.
    pub stream: StreamOwned<ServerConnection, S>,
    /// What the client must sign.
    pub binding: ChannelBinding,
}

impl Identity {
    /// Reads the identity from a PEM file, which is first created if it is missing.
    pub fn open(path: PathBuf) -> Result<Identity, Error> {
        if !path.exists() {
            let pem = generate_pem().cannot("make", &path)?;
            files::write_private(&path, pem.as_bytes()).cannot("write", &path)?;
        }
        files::make_private(&path).cannot("protect", &path)?;
        let pem = fs::read(&path).cannot("read", &path)?;
        // The cause is left out, because it could quote the key.
        Identity::from_pem(&pem).ok_or_else(|| {
            let advice =
                "restore it with `hollow-server recover`, or delete it and have every player trust a new certificate";
            Error::world(format!("{} is damaged; {advice}", path.display()))
        })
    }

    /// Whether `pem` holds a usable certificate and key.
    pub fn is_valid(pem: &[u8]) -> bool {
        Identity::from_pem(pem).is_some()
    }

    /// Completes the handshake with a client. This blocks.
    pub fn accept<S: Read + Write>(&self, mut socket: S) -> io::Result<TlsStream<S>> {
        let mut connection = self.new_connection().map_err(io::Error::other)?;
        while connection.is_handshaking() {
            connection.complete_io(&mut socket)?;
        }
        let binding = channel_binding(&connection).map_err(io::Error::other)?;
        Ok(TlsStream { stream: StreamOwned::new(connection, socket), binding })
    }

    pub(crate) fn new_connection(&self) -> Result<ServerConnection, rustls::Error> {
        ServerConnection::new(self.config.clone())
    }

    /// A new identity that is stored nowhere.
    #[cfg(test)]
    pub(crate) fn generate() -> Identity {
        Identity::from_pem(generate_pem().unwrap().as_bytes()).unwrap()
    }

    fn from_pem(pem: &[u8]) -> Option<Identity> {
        let certificate = CertificateDer::from_pem_slice(pem).ok()?;
        let key = PrivateKeyDer::from_pem_slice(pem).ok()?;
        let fingerprint = fingerprint(&certificate);
        let builder = ServerConfig::builder_with_provider(provider().into());
        let builder = builder.with_protocol_versions(&[&rustls::version::TLS13]).ok()?.with_no_client_auth();
        let mut config = builder.with_single_cert(vec![certificate], key).ok()?;
        config.send_tls13_tickets = 0;
        Some(Identity { config: config.into(), fingerprint })
    }
}

fn generate_pem() -> Result<String, rcgen::Error> {
    let generated = rcgen::generate_simple_self_signed([SERVER_NAME.into()])?;
    Ok(generated.cert.pem() + &generated.signing_key.serialize_pem())
}
