"""The OPC UA server's own certificate. Each new one must be trusted in every client, so it is seldom replaced."""

import contextlib
import ipaddress
import socket
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import psutil
from asyncua.crypto import cert_gen
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.x509.oid import ExtendedKeyUsageOID

from ism_desktop.core.i18n import tr
from ism_desktop.devices.plc_links.opcua.nodes import NAMESPACE
from ism_desktop.storage.files import write_atomically

_LIFETIME, _NOTICE = timedelta(days=20 * 365 + 5), timedelta(days=60)
# Not today, since the clock of a PLC, or of this PC, may be years out.
_VALID_FROM = datetime(2000, 1, 1, tzinfo=UTC)
_LONGEST_COMMON_NAME = 64


@dataclass(frozen=True)
class Certificate:
    file: Path
    key_file: Path
    expires: datetime
    replaces_another: bool

    def warning(self, now: datetime, client_heard: bool) -> str:
        if self.expires - now < _NOTICE:
            text = tr(
                "The OPC UA certificate is valid until {}. "
                "Delete {}, restart the station, and trust the new certificate in each client."
            )
            return text.format(self.expires.date(), self.file)
        if self.replaces_another and not client_heard:
            return tr("The OPC UA certificate was renewed. Trust {} in each client.").format(self.file)
        return ""


def application_uri() -> str:
    return f"{NAMESPACE}:{quote(socket.gethostname())}"


def provide_certificate(folder: Path, host: str, now: datetime) -> Certificate:
    """The one in the folder if it will do for a server on `host`, or else a new one with the same key."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file, key_file = folder / "certificate.der", folder / "key.pem"
    key, names, had_one = _key(key_file), _names(host), file.exists()
    with contextlib.suppress(FileNotFoundError, ValueError, x509.ExtensionNotFound):
        old = x509.load_der_x509_certificate(file.read_bytes())
        if old.public_key() == key.public_key() and now < old.not_valid_after_utc and _covers(old, names):
            return Certificate(file, key_file, old.not_valid_after_utc, replaces_another=False)
    new = _signed(key, names, now)
    write_atomically(file, new.public_bytes(serialization.Encoding.DER))
    return Certificate(file, key_file, new.not_valid_after_utc, replaces_another=had_one)


def _key(file: Path) -> RSAPrivateKey:
    with contextlib.suppress(FileNotFoundError, ValueError):
        if isinstance(key := serialization.load_pem_private_key(file.read_bytes(), None), RSAPrivateKey):
            return key
    new: RSAPrivateKey = cert_gen.generate_private_key()
    write_atomically(file, cert_gen.dump_private_key_as_pem(new), private=True)
    return new


def _names(host: str) -> list[x509.GeneralName]:
    """The application, this PC, and then whatever else a client may call the server."""
    hosts = [socket.gethostname()]
    try:
        addresses = {ipaddress.ip_address(host.partition("%")[0])}
    except ValueError:
        hosts.append(host)
        addresses = {ipaddress.ip_address(str(each[4][0]).partition("%")[0]) for each in socket.getaddrinfo(host, None)}
    if versions := {address.version for address in addresses if address.is_unspecified}:
        cards = [each for card in psutil.net_if_addrs().values() for each in card]
        own = [each.address.partition("%")[0] for each in cards if each.family in (socket.AF_INET, socket.AF_INET6)]
        # A card with no cable gives itself another link-local address at each start.
        addresses = {a for a in map(ipaddress.ip_address, own) if a.version in versions and not a.is_link_local}
    return [
        x509.UniformResourceIdentifier(application_uri()),
        *(x509.DNSName(name.encode("idna").decode()) for name in dict.fromkeys(hosts)),
        *(x509.IPAddress(address) for address in sorted(addresses, key=str)),
    ]


def _covers(certificate: x509.Certificate, names: list[x509.GeneralName]) -> bool:
    named = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    # Version 0.1.0 named only the application and the PC. Clients that trust such a one evidently need no more.
    needed = names if named.get_values_for_type(x509.IPAddress) else names[:2]
    return all(name in named for name in needed)


def _signed(key: RSAPrivateKey, names: list[x509.GeneralName], now: datetime) -> x509.Certificate:
    subject, use = {"organizationName": "ISM Desktop"}, [ExtendedKeyUsageOID.SERVER_AUTH]
    # asyncua knows which extensions OPC UA asks for, but its certificates always start today.
    draft = cert_gen.generate_self_signed_app_certificate(
        key, application_uri()[:_LONGEST_COMMON_NAME], subject, names, use
    )
    builder = x509.CertificateBuilder().subject_name(draft.subject).issuer_name(draft.issuer)
    builder = builder.public_key(key.public_key()).serial_number(draft.serial_number)
    builder = builder.not_valid_before(_VALID_FROM).not_valid_after(max(now, _VALID_FROM) + _LIFETIME)
    for extension in draft.extensions:
        builder = builder.add_extension(extension.value, extension.critical)
    return builder.sign(key, hashes.SHA256())
