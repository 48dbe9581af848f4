//! The client's end of TLS. It accepts any certificate, and leaves it to the login to check the fingerprint.

use std::sync::Arc;

use rustls::{
    ClientConfig, ClientConnection, DigitallySignedStruct, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature},
    pki_types::{CertificateDer, ServerName, UnixTime},
};

use super::{SERVER_NAME, fingerprint, provider};

/// A connection that accepts any server. The caller must check [`server_fingerprint`] before it sends a message.
pub(crate) fn new_connection() -> Result<ClientConnection, rustls::Error> {
    let provider = provider();
    let verifier = Arc::new(SignatureOnlyVerifier(provider.signature_verification_algorithms));
    let config = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth();
    ClientConnection::new(config.into(), ServerName::try_from(SERVER_NAME).expect("the name is a valid DNS name"))
}

/// The fingerprint of the server's certificate. It can be trusted only once the handshake is complete.
pub(crate) fn server_fingerprint(connection: &ClientConnection) -> Option<String> {
    connection.peer_certificates()?.first().map(fingerprint)
}

/// Checks only that the server holds its certificate's key. The pin decides whether it is the right certificate.
#[derive(Debug)]
struct SignatureOnlyVerifier(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for SignatureOnlyVerifier {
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
