//! The certificates of mutual TLS. All derive from the key, so that no other file is needed, and
//! none runs out, so that no clock need be right.

use crate::Key;
use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
};
use std::net::IpAddr;

/// What comes before the seed in the PKCS #8 form of an Ed25519 key (RFC 8410).
const ED25519: [u8; 16] = [
    0x30, 0x2e, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x70, 0x04, 0x22, 0x04, 0x20,
];

/// Each is PEM.
pub struct Papers {
    pub authority: String,
    pub certificate: String,
    pub private_key: String,
}

fn holder(
    key: &Key,
    role: &str,
    names: &[IpAddr],
) -> Result<(CertificateParams, KeyPair), rcgen::Error> {
    let seed = key.derive(&format!("rowcast 2026 cluster {role}"));
    let mut params = CertificateParams::new(Vec::from_iter(names.iter().map(IpAddr::to_string)))?;
    params.distinguished_name.push(DnType::CommonName, role);
    Ok((params, KeyPair::try_from([&ED25519[..], &seed].concat())?))
}

/// A master's, which are good for its `addresses`; with none, a caller's.
pub fn papers(key: &Key, addresses: &[IpAddr]) -> Result<Papers, rcgen::Error> {
    let (mut authority, signer) = holder(key, "authority", &[])?;
    authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    let (role, purpose) = match addresses {
        [] => ("caller", ExtendedKeyUsagePurpose::ClientAuth),
        _ => ("master", ExtendedKeyUsagePurpose::ServerAuth),
    };
    let (mut own, pair) = holder(key, role, addresses)?;
    own.extended_key_usages = vec![purpose];
    Ok(Papers {
        authority: authority.self_signed(&signer)?.pem(),
        certificate: own.signed_by(&pair, &Issuer::from_params(&authority, &signer))?.pem(),
        private_key: pair.serialize_pem(),
    })
}
