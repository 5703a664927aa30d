//! The settings of QUIC's two ends. A server's certificate is made on the spot and vouches for
//! nothing: each end proves what it holds afterwards, over a secret of that one connection.

use crate::congestion::Floored;
use quinn_proto::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn_proto::{AckFrequencyConfig, ClientConfig, ServerConfig, TransportConfig, VarInt};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, ring, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme, version::TLS13};
use std::sync::Arc;
use std::time::Duration;

pub const NAME: &str = "rowcast";
/// An end that says nothing for so many seconds has gone.
pub const SILENCE: u32 = 5;

type Made<T> = Result<T, Box<dyn std::error::Error>>;

/// `streams` and `bytes` are what the other end may have on the way at once.
fn transport(streams: u32, bytes: u32) -> TransportConfig {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(streams.into())
        .stream_receive_window(bytes.into())
        .receive_window(bytes.into())
        .send_fairness(false)
        .max_idle_timeout(Some(VarInt::from_u32(SILENCE * 1000).into()))
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .initial_rtt(Duration::from_millis(100))
        .datagram_receive_buffer_size(Some(256 << 10))
        .datagram_send_buffer_size(8 << 10)
        .congestion_controller_factory(Arc::new(Floored(Arc::default())));
    config
}

pub fn server() -> Made<ServerConfig> {
    let made = rcgen::generate_simple_self_signed([NAME.into()])?;
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let mut tls = rustls::ServerConfig::builder_with_provider(ring::default_provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into())?;
    (tls.alpn_protocols, tls.send_tls13_tickets) = (vec![NAME.into()], 0);
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
    config.transport_config(transport(1, 16 << 10).into());
    Ok(config)
}

pub fn client() -> Made<ClientConfig> {
    let provider = ring::default_provider();
    let anyone = Anyone(provider.signature_verification_algorithms);
    let mut tls = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(anyone))
        .with_no_client_auth();
    tls.alpn_protocols = vec![NAME.into()];
    // The server's acknowledgements of input can then wait for its next snapshot.
    let (mut transport, mut acks) = (transport(128, 8 << 20), AckFrequencyConfig::default());
    acks.ack_eliciting_threshold(16_u32.into()).max_ack_delay(Some(Duration::from_millis(100)));
    transport.ack_frequency_config(Some(acks));
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
    config.transport_config(transport.into());
    Ok(config)
}

/// Takes any certificate whose key the server holds.
#[derive(Debug)]
struct Anyone(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for Anyone {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
