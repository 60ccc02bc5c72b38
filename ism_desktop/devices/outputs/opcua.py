"""OPC UA. The fields of the handshake are variables, such as ns=2;s=Commands.Trigger and ns=2;s=Report.Ok."""

import hmac
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from asyncua import Server, ua
from asyncua.common.callback import CallbackType
from asyncua.crypto.cert_gen import setup_self_signed_certificate
from asyncua.crypto.permission_rules import User, UserRole
from cryptography.x509.oid import ExtendedKeyUsageOID

from ism_desktop.devices.outputs import Control
from ism_desktop.devices.outputs.handshake import Commands, Report
from ism_desktop.devices.outputs.server import PlcServer
from ism_desktop.storage.settings import OpcUaSettings

NAMESPACE = "urn:ism-desktop"
_TYPES: dict[Any, Any] = {
    bool: ua.VariantType.Boolean,
    int: ua.VariantType.UInt32,
    float: ua.VariantType.Float,
    str: ua.VariantType.String,
}
_ENCRYPTED = [
    ua.SecurityPolicyType.Basic256Sha256_SignAndEncrypt,
    ua.SecurityPolicyType.Aes128Sha256RsaOaep_SignAndEncrypt,
    ua.SecurityPolicyType.Aes256Sha256RsaPss_SignAndEncrypt,
]


class OpcUaOutput(PlcServer):
    name = "OPC UA"

    def __init__(self, control: Control, settings: OpcUaSettings, timeout_s: float, keys: Path) -> None:
        self._settings, self._keys = settings, keys
        super().__init__(control, settings.host, settings.port, timeout_s)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        self._server = server = Server(user_manager=self)
        await server.init()
        server.set_server_name("ISM Desktop")
        server.set_endpoint(f"opc.tcp://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}/")
        await self._secure()
        index = await server.register_namespace(NAMESPACE)
        self._commands, self._report = await self._add(index, Commands), await self._add(index, Report)
        self._published: dict[str, Any] = {}
        for node in self._commands.values():
            await node.set_writable()
        server.subscribe_server_callback(CallbackType.PreRead, self._read)
        server.subscribe_server_callback(CallbackType.PostWrite, self._written)
        async with server:
            yield

    def get_user(self, _: object, username: str | None, password: str | None, certificate: object) -> User | None:
        """asyncua asks this for each login."""
        given, wanted = (username or "", password or ""), (self._settings.user, self._settings.password)
        right = all(hmac.compare_digest(a.encode(), b.encode()) for a, b in zip(given, wanted, strict=True))
        return User(UserRole.User) if right or not any(wanted) else None

    async def publish(self) -> None:
        report = vars(self.handshake.report())
        changed = [name for name, value in report.items() if self._published.get(name) != value]
        # A subscriber gets changes one by one. It must never see a result as valid while its data are changing.
        if self._published.get("result_valid") and "result_number" in changed:
            await self._write("result_valid", False)
            changed = [name for name, value in report.items() if self._published.get(name) != value]
        for name in changed:
            await self._write(name, report[name])

    async def _write(self, name: str, value: Any) -> None:
        self._published[name] = value
        variant = ua.Variant(value % 2**32 if type(value) is int else value, _TYPES[type(value)])
        await self._server.write_attribute_value(self._report[name].nodeid, ua.DataValue(variant))

    async def _secure(self) -> None:
        server, settings, uri = self._server, self._settings, f"{NAMESPACE}:{socket.gethostname()}"
        await server.set_application_uri(uri)
        login = bool(settings.user or settings.password)
        server.set_identity_tokens([ua.UserNameIdentityToken if login else ua.AnonymousIdentityToken])
        # A password never travels in the clear.
        if not (settings.encrypted or login):
            server.set_security_policy([ua.SecurityPolicyType.NoSecurity])
            return
        self._keys.mkdir(mode=0o700, parents=True, exist_ok=True)
        key, certificate = self._keys / "key.pem", self._keys / "certificate.der"
        use, subject = [ExtendedKeyUsageOID.SERVER_AUTH], {"organizationName": "ISM Desktop"}
        await setup_self_signed_certificate(key, certificate, uri, socket.gethostname(), use, subject)
        await server.load_certificate(certificate)
        await server.load_private_key(key)
        server.set_security_policy(_ENCRYPTED)

    async def _add(self, index: int, record: type[Commands | Report]) -> dict[str, Any]:
        title = record.__name__
        folder = await self._server.nodes.objects.add_object(ua.NodeId(title, index), f"{index}:{title}")
        nodes = {}
        for field in fields(record):
            name, kind = field.name.title().replace("_", ""), _TYPES[field.type]
            blank = ua.Variant(field.type(), kind)  # type: ignore[operator]
            nodes[field.name] = await folder.add_variable(ua.NodeId(f"{title}.{name}", index), f"{index}:{name}", blank)
        return nodes

    async def _read(self, event: Any, _: object) -> None:
        if event.is_external:
            self.handshake.hear()
            await self.publish()

    async def _written(self, event: Any, _: object) -> None:
        if event.is_external:
            read = self._server.read_attribute_value
            values = {field: read(self._commands[field.name].nodeid).Value.Value for field in fields(Commands)}
            self.handshake.hear(**{field.name: value or field.default for field, value in values.items()})
            await self.publish()
