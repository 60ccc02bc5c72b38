"""OPC UA. The fields of the handshake are variables, such as ns=2;s=Commands.Trigger and ns=2;s=Report.Ok."""

import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from asyncua import Server, ua
from asyncua.crypto.permission_rules import User, UserRole

from ism_desktop.core.link_kinds import OpcUaSettings
from ism_desktop.devices.plc_links import Control
from ism_desktop.devices.plc_links.opcua.certificate import Certificate, application_uri, provide_certificate
from ism_desktop.devices.plc_links.opcua.client_session import ClientSession, Shared
from ism_desktop.devices.plc_links.opcua.nodes import Nodes
from ism_desktop.devices.plc_links.opcua.subscribers import Subscribers
from ism_desktop.devices.plc_links.server import PlcServer

_ENCRYPTED = [
    ua.SecurityPolicyType.Basic256Sha256_SignAndEncrypt,
    ua.SecurityPolicyType.Aes128Sha256RsaOaep_SignAndEncrypt,
    ua.SecurityPolicyType.Aes256Sha256RsaPss_SignAndEncrypt,
]


class OpcUaLink(PlcServer):
    name = "OPC UA"

    def __init__(self, control: Control, settings: OpcUaSettings, timeout_s: float, keys: Path) -> None:
        self._settings, self._keys = settings, keys
        self._certificate: Certificate | None = None
        super().__init__(control, settings.host, settings.port, timeout_s)

    @property
    def warning(self) -> str:
        return self._certificate.warning(datetime.now(UTC), self.handshake.heard) if self._certificate else ""

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        server = Server(user_manager=self)
        await server.init()
        server.set_server_name("ISM Desktop")
        server.set_endpoint(f"opc.tcp://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}/")
        await self._secure(server)
        nodes = Nodes(server, self.handshake.report())
        await nodes.create()
        subscribers = Subscribers(server.iserver.subscription_service.subscriptions, nodes)
        self._shared = Shared(self.handshake, nodes, subscribers, self._wake.set)
        server.iserver.create_session = partial(ClientSession, self._shared, server.iserver)
        async with server:
            yield

    def get_user(self, _: object, username: str | None, password: str | None, certificate: object) -> User | None:
        """asyncua asks this for each login."""
        given, wanted = (username or "", password or ""), (self._settings.user, self._settings.password)
        right = all(hmac.compare_digest(a.encode(), b.encode()) for a, b in zip(given, wanted, strict=True))
        return User(UserRole.User) if right or not any(wanted) else None

    async def publish(self) -> None:
        await self._shared.publish()

    async def _secure(self, server: Server) -> None:
        settings = self._settings
        await server.set_application_uri(application_uri())
        login = bool(settings.user or settings.password)
        server.set_identity_tokens([ua.UserNameIdentityToken if login else ua.AnonymousIdentityToken])
        # A password never travels in the clear.
        if not (settings.encrypted or login):
            server.set_security_policy([ua.SecurityPolicyType.NoSecurity])
            return
        # Looked at only once, so that a renewal is still announced when the port opens at a later try.
        self._certificate = self._certificate or provide_certificate(self._keys, self.host, datetime.now(UTC))
        await server.load_certificate(self._certificate.file)
        await server.load_private_key(self._certificate.key_file)
        server.set_security_policy(_ENCRYPTED)
