"""The board's own certificate. A browser gives its camera only to HTTPS, and nobody signs a home address."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from pegboard.service.pairing import write_secret

FILE_NAME = "https.pem"
_LASTS = timedelta(days=800)  # Apple's browsers allow 825


def server_context(folder: Path, host: str) -> ssl.SSLContext:
    """The certificate is kept for as long as it fits, since a phone warns again of each new one."""
    path, now = folder / FILE_NAME, datetime.now(UTC)
    label = f"For {host} in {now.year}\n"
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        if path.read_bytes().startswith(label.encode()):
            context.load_cert_chain(path)
            return context
    except OSError:
        pass  # It is missing or damaged.
    write_secret(path, label + _key_and_certificate(host, now))
    context.load_cert_chain(path)
    return context


def _key_and_certificate(host: str, now: datetime) -> str:
    # Slow to load, and seldom needed.
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Pegboard")])
    start = now - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LASTS)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(host))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Whoever is talked into trusting it must not thereby trust its key for any other site.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return (private + certificate.public_bytes(Encoding.PEM)).decode()
