//! TLS 1.3 for the login. A server makes its own certificate, and a client knows it by its fingerprint.

use std::{fs, io, path::Path, sync::Arc};

use ring::digest::{SHA256, digest};
use rustls::{
    ClientConfig, ClientConnection, ConnectionCommon, DigitallySignedStruct, ServerConfig, ServerConnection,
    SignatureScheme, StreamOwned,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{CryptoProvider, WebPkiSupportedAlgorithms, verify_tls13_signature},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem::PemObject},
};

use super::frames::Timed;
use crate::{Error, error::OnFile, files};

/// In a world's folder: the certificate and its private key.
pub(crate) const IDENTITY_FILE: &str = "identity.pem";
/// The name in every certificate. It means nothing, since a host need not know what it is called.
const SERVER_NAME: &str = "hollow-spiral.invalid";
const BINDING_LABEL: &[u8] = b"EXPORTER-hollow-spiral-login";

/// A server's certificate and key.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    config: Arc<ServerConfig>,
    pub fingerprint: String,
}

/// A connection whose handshake is done.
pub(super) struct Secured<C> {
    pub stream: StreamOwned<C, Timed>,
    /// A value that both ends of this connection have, and nobody else.
    pub binding: [u8; 32],
    /// The server's.
    pub fingerprint: String,
}

impl Identity {
    /// Reads a world's identity, making one if it has none.
    pub fn of(world: &Path) -> Result<Identity, Error> {
        let path = world.join(IDENTITY_FILE);
        if !path.exists() {
            let made = rcgen::generate_simple_self_signed([SERVER_NAME.into()]).cannot("make", &path)?;
            let pem = made.cert.pem() + &made.signing_key.serialize_pem();
            files::write_private(&path, pem.as_bytes()).cannot("write", &path)?;
        }
        files::make_private(&path).cannot("protect", &path)?;
        let pem = fs::read(&path).cannot("read", &path)?;
        // The cause is left out, because it could quote the key.
        Identity::read(&pem).ok_or_else(|| {
            let advice = "restore it from a backup, or delete it and have every player trust the new certificate";
            Error::world(format!("{} is damaged; {advice}", path.display()))
        })
    }

    fn read(pem: &[u8]) -> Option<Identity> {
        let (certificate, key) = (CertificateDer::from_pem_slice(pem).ok()?, PrivateKeyDer::from_pem_slice(pem).ok()?);
        let fingerprint = fingerprint(&certificate);
        let builder = ServerConfig::builder_with_provider(provider().into());
        let builder = builder.with_safe_default_protocol_versions().ok()?.with_no_client_auth();
        let mut config = builder.with_single_cert(vec![certificate], key).ok()?;
        config.send_tls13_tickets = 0;
        Some(Identity { config: config.into(), fingerprint })
    }

    pub(super) fn accept(&self, mut socket: Timed) -> io::Result<Secured<ServerConnection>> {
        let mut connection = ServerConnection::new(self.config.clone()).map_err(io::Error::other)?;
        let binding = shake_hands(&mut connection, &mut socket)?;
        Ok(Secured { stream: StreamOwned::new(connection, socket), binding, fingerprint: self.fingerprint.clone() })
    }
}

/// Connects to whoever answers. The caller must check the fingerprint before it sends anything.
pub(super) fn connect(mut socket: Timed) -> io::Result<Secured<ClientConnection>> {
    let provider = provider();
    let verifier = Arc::new(KeyHolder(provider.signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let config = builder.map_err(io::Error::other)?.dangerous().with_custom_certificate_verifier(verifier);
    let name = ServerName::try_from(SERVER_NAME).map_err(io::Error::other)?;
    let mut connection = ClientConnection::new(config.with_no_client_auth().into(), name).map_err(io::Error::other)?;
    let binding = shake_hands(&mut connection, &mut socket)?;
    let certificate = connection.peer_certificates().and_then(<[_]>::first).ok_or(io::ErrorKind::InvalidData)?;
    Ok(Secured { fingerprint: fingerprint(certificate), stream: StreamOwned::new(connection, socket), binding })
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with only a C compiler, and quickly")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn shake_hands<Side>(connection: &mut ConnectionCommon<Side>, socket: &mut Timed) -> io::Result<[u8; 32]> {
    while connection.is_handshaking() {
        connection.complete_io(socket)?;
    }
    connection.export_keying_material([0; 32], BINDING_LABEL, None).map_err(io::Error::other)
}

/// SHA-256, written as `openssl x509 -fingerprint -sha256` does.
fn fingerprint(certificate: &CertificateDer) -> String {
    digest(&SHA256, certificate).as_ref().iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(":")
}

/// Checks only that the server holds its certificate's key. The pin decides whether it is the right certificate.
#[derive(Debug)]
struct KeyHolder(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
