"""This computer's certificate. No one signs it: a guest remembers the one that he first met."""

import hashlib
import ssl
from datetime import UTC, datetime
from pathlib import Path

from lanik_qt.files.folders import user_folder
from lanik_qt.files.reading import naming
from lanik_qt.files.writing import write_safely
from lanik_qt.model.errors import BadInput


def fingerprint(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def host_context() -> tuple[ssl.SSLContext, str]:
    """With the certificate's fingerprint."""
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import Encoding

    path, context = user_folder("network") / "host.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    if not path.exists():
        try:
            with naming(path):
                _issue(path)
        except BadInput as error:
            raise BadInput(f"The table needs a key, which could not be saved. {error}") from None
    with naming(path):
        try:
            context.load_cert_chain(path)
        except ssl.SSLError:
            raise BadInput("it is damaged. Delete it; the players must then join anew") from None
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    return context, fingerprint(certificate.public_bytes(Encoding.DER))


def guest_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _issue(path: Path) -> None:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Lanik")
    always = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    builder = builder.not_valid_before(always[0]).not_valid_after(always[1])
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    certificate = builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM)
    write_safely(path, secret + certificate, private=True)
