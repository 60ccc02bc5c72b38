"""OPC UA as subscribing clients see it, what they may write, and the server's certificate."""

import asyncio
import contextlib
import ipaddress
import random
import socket
from datetime import UTC, datetime, timedelta

import pytest

from ism_desktop.core.link_kinds import OpcUaSettings
from tests.rigs.peers import HOST, free_port
from tests.rigs.scripted_station import TAG_OFFSET, ScriptedStation

asyncua = pytest.importorskip("asyncua")
x509 = pytest.importorskip("cryptography.x509")
ua = asyncua.ua
NAMES = ("ResultValid", "Ok", "Verdict", "ResultNumber", "ResultTag")


@contextlib.contextmanager
def serving(keys, **settings):
    from ism_desktop.devices.plc_links.opcua.server import OpcUaLink

    station = ScriptedStation()
    station.output = OpcUaLink(station, OpcUaSettings(port=free_port(), **settings), 600, keys)
    with contextlib.closing(station.output):
        assert station.output.tried.wait(120) and station.output.listening
        yield station


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("keys")) as station:
        yield station


class Subscriber:
    """Applies notifications one by one, and notes each state that it goes through."""

    def __init__(self, station, chance=None):
        self.station, self.held, self.states = station, {}, []
        self.client = asyncua.Client(f"opc.tcp://{HOST}:{station.output.port}/", timeout=30)
        self.fetching, self._chance = asyncio.Event(), chance
        self.fetching.set()

    async def __aenter__(self):
        await self.client.connect()
        self.session = session = getattr(self.client.uaclient, "session", self.client.uaclient)
        publish = session.publish

        async def fetch(*arguments):
            await self.fetching.wait()
            response = await publish(*arguments)
            # OPC UA promises no order among the variables of one response.
            for data in response.Parameters.NotificationMessage.NotificationData if self._chance else ():
                places = {item.ClientHandle: self._chance.random() for item in data.MonitoredItems}
                data.MonitoredItems.sort(key=lambda item: places[item.ClientHandle])
            return response

        session.publish = fetch
        await self.write(Trigger=False, ResultAck=False, BufferResults=False, TriggerEnable=True)
        return self

    async def __aexit__(self, *_):
        self.fetching.set()
        await self.client.disconnect()
        assert [state for state in self.states if self.station.is_false_pass(state)] == []

    def node(self, name):
        return self.client.get_node(f"ns=2;s={name}")

    async def subscribe(self, names, interval_ms, queue=1):
        subscription = await self.client.create_subscription(interval_ms, self)
        await subscription.subscribe_data_change([self.node(f"Report.{name}") for name in names], queuesize=queue)
        return subscription

    def datachange_notification(self, node, value, _):
        self.held[node.nodeid.Identifier.removeprefix("Report.")] = value
        self.states.append(dict(self.held))

    async def write(self, **commands):
        await self.client.write_values([self.node(f"Commands.{name}") for name in commands], list(commands.values()))

    async def until(self, **values):
        async with asyncio.timeout(30):
            while not values.items() <= self.held.items():
                await asyncio.sleep(0.001)

    async def sees(self, verdict, number=None):
        number, code = number or self.station.finish(verdict), {"OK": 1, "NG": 2, "FAULT": 3}[verdict]
        await self.until(ResultValid=True, Ok=code == 1, Verdict=code, ResultNumber=number)
        await self.until(ResultTag=TAG_OFFSET + number)


@pytest.mark.parametrize(("interval_ms", "queue", "apart"), [(0, 1, 0), (20, 1, 0), (50, 10, 0), (10, 1, 1), (9, 0, 1)])
def test_a_subscriber_never_holds_a_false_pass(station, interval_ms, queue, apart):
    chance = random.Random(interval_ms)

    async def story():
        async with Subscriber(station, chance) as plc:
            names = chance.sample(NAMES, len(NAMES))
            for place, group in enumerate([[name] for name in names] if apart else [names], start=1):
                await plc.subscribe(group, interval_ms * place, queue)
            for verdict in ("OK", "NG", "OK", "FAULT", "OK", "OK", "NG"):
                await plc.sees(verdict)
            for _ in range(40):
                station.finish(chance.choice(["OK", "NG"]))
                await asyncio.sleep(chance.uniform(0, 0.004))
            await plc.sees("NG")
            await plc.write(ResultAck=True, BufferResults=True)
            await plc.write(ResultAck=False)
            for verdict, number in [(verdict, station.finish(verdict)) for verdict in ("OK", "NG") * 4]:
                await plc.sees(verdict, number)
                await plc.write(ResultAck=True)
                await plc.write(ResultAck=False)

    asyncio.run(story())


def test_a_client_that_does_not_fetch_holds_nobody_up_and_gets_no_old_pass_afterwards(station):
    async def story():
        async with Subscriber(station) as plc, Subscriber(station, random.Random(1)) as asleep:
            await plc.subscribe(NAMES, 10)
            await asleep.subscribe(NAMES, 10, queue=10)
            await asleep.sees("NG")
            asleep.fetching.clear()
            for verdict in ("NG", "OK", "NG", "OK", "NG"):
                await plc.sees(verdict)
            seen = len(asleep.states)
            asleep.fetching.set()
            await asleep.sees("NG", station.state.last_number)
            assert not any(state["Ok"] for state in asleep.states[seen:])

    asyncio.run(story())


@pytest.mark.parametrize("pause", ["publishing", "monitoring"])
def test_a_paused_subscription_holds_no_other_up_and_resumes_without_a_false_pass(station, pause):
    async def switch(subscription, on):
        if pause == "publishing":
            await subscription.set_publishing_mode(on)
        else:
            await subscription.set_monitoring_mode(ua.MonitoringMode.Reporting if on else ua.MonitoringMode.Disabled)

    async def story():
        async with Subscriber(station) as plc:
            paused = await plc.subscribe(NAMES[::-1], 10)
            await plc.subscribe(["Ng"], 10)
            await plc.sees("OK")
            await switch(paused, on=False)
            number = station.finish("NG")
            await plc.until(Ng=True)
            await switch(paused, on=True)
            await plc.sees("NG", number)

    asyncio.run(story())


def test_a_client_that_subscribes_to_the_pass_cannot_read_ahead_to_the_next_number(station):
    async def story():
        async with Subscriber(station) as plc:
            station.finish("OK")
            await plc.subscribe(["ResultValid", "Ok", "Heartbeat"], 10)
            await plc.until(ResultValid=True, Ok=True)
            plc.fetching.clear()
            station.set(heartbeat=77)  # This uses up the request that is still with the server, if there is one.
            await plc.node("Report.Heartbeat").read_value()
            number = station.finish("NG")
            plc.datachange_notification(node := plc.node("Report.ResultNumber"), await node.read_value(), None)
            plc.fetching.set()
            await plc.until(ResultValid=True, Ok=False)
            assert await node.read_value() == number

    asyncio.run(story())


@pytest.mark.parametrize("enabled", [True, False], ids=["taken", "missed"])
def test_a_subscriber_loses_the_old_pass_before_it_hears_of_its_trigger(station, enabled):
    async def story():
        async with Subscriber(station, random.Random(2)) as plc:
            await plc.subscribe([*NAMES, "TriggerAck", "Missed"], 10)
            for _ in range(5):
                await plc.write(Trigger=False, TriggerEnable=False)
                await plc.write(TriggerEnable=enabled)
                await plc.until(TriggerAck=False, Missed=False)
                await plc.sees("OK")
                seen = len(plc.states)
                await plc.write(TriggerEnable=True, Trigger=True)
                await plc.until(TriggerAck=enabled, Missed=not enabled, Ok=False)
                assert not any(state["Ok"] and (state["TriggerAck"] or state["Missed"]) for state in plc.states[seen:])
            station.in_flight.clear()

    asyncio.run(story())


def test_the_whole_result_is_one_value(station):
    async def story():
        async with Subscriber(station) as plc:
            await plc.subscribe(["Result"], 10)
            for verdict, code in (("OK", 1), ("NG", 2)):
                number = station.finish(verdict)
                await plc.until(Result=[code, number, TAG_OFFSET + number, 12.5, 30])
            await plc.write(ResultAck=True)
            assert await plc.node("Report.Result").read_value() == [0] * 5

    asyncio.run(story())


def test_numbers_may_be_written_as_any_integer_but_only_within_their_range(station):
    kinds = ("SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64")
    refused = [
        ("Tag", ua.Variant(-1, ua.VariantType.Int16), ua.uaerrors.BadOutOfRange),
        ("Tag", ua.Variant(2**32, ua.VariantType.Int64), ua.uaerrors.BadOutOfRange),
        ("RecipeRequest", ua.Variant(2**16, ua.VariantType.Int32), ua.uaerrors.BadOutOfRange),
        ("Tag", ua.Variant([1, 2], ua.VariantType.UInt32), ua.uaerrors.BadTypeMismatch),
        ("Tag", ua.Variant(1.5), ua.uaerrors.BadTypeMismatch),
        ("Tag", ua.Variant(True), ua.uaerrors.BadTypeMismatch),
        ("Trigger", ua.Variant("no"), ua.uaerrors.BadTypeMismatch),
    ]

    async def story():
        async with Subscriber(station) as plc:
            for value, kind in enumerate(kinds, start=1):
                for name in ("Tag", "RecipeRequest", "PlcHeartbeat"):
                    await plc.write(**{name: ua.Variant(value, ua.VariantType[kind])})
                commands = station.output.handshake.commands
                assert (commands.tag, commands.recipe_request, commands.plc_heartbeat) == (value,) * 3
            for name, variant, error in refused:
                with pytest.raises(error):
                    await plc.node(f"Commands.{name}").write_value(variant)
            assert station.output.handshake.commands == commands
            assert (await plc.node("Commands.Tag").read_data_value()).Value == ua.Variant(8, ua.VariantType.UInt32)

    asyncio.run(story())


def test_a_trigger_raised_and_lowered_in_one_request_is_not_lost(station):
    async def story():
        async with Subscriber(station) as plc:
            await plc.client.write_values([plc.node("Commands.Trigger")] * 2, [True, False])
            assert station.in_flight == [station.state.last_number]
            station.finish("NG")

    asyncio.run(story())


def names_in(file):
    certificate = x509.load_der_x509_certificate(file.read_bytes())
    return {name.value for name in certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value}


@pytest.fixture
def provide(tmp_path):
    from ism_desktop.devices.plc_links.opcua.certificate import provide_certificate

    return lambda host, days=0: provide_certificate(tmp_path, host, datetime.now(UTC) + timedelta(days))


def test_the_served_certificate_names_the_address_and_the_pc_and_lasts(tmp_path):
    with serving(tmp_path, encrypted=True) as station:
        client = asyncua.Client(f"opc.tcp://{HOST}:{station.output.port}/", timeout=30)
        endpoint = asyncio.run(client.connect_and_get_server_endpoints())[0]
    file, now = tmp_path / "certificate.der", datetime.now(UTC)
    assert endpoint.ServerCertificate == file.read_bytes()
    assert names_in(file) == {ipaddress.ip_address(HOST), socket.gethostname(), endpoint.Server.ApplicationUri}
    certificate = x509.load_der_x509_certificate(file.read_bytes())
    certificate.verify_directly_issued_by(certificate)
    assert certificate.not_valid_before_utc < now - timedelta(3650)
    assert certificate.not_valid_after_utc > now + timedelta(3650)
    assert station.output.warning == ""


def test_the_certificate_is_renewed_with_its_key_only_when_it_lacks_a_name(provide, monkeypatch):
    made = provide("0.0.0.0")  # Nothing listens: these are only names.
    first, key = made.file.read_bytes(), made.key_file.read_bytes()
    assert ipaddress.ip_address(HOST) in names_in(made.file)
    assert provide(HOST).file.read_bytes() == provide("0.0.0.0", days=-900).file.read_bytes() == first
    moved, now = provide("127.0.0.77"), datetime.now(UTC)
    assert ipaddress.ip_address("127.0.0.77") in names_in(moved.file)
    assert ("renewed" in moved.warning(now, client_heard=False), moved.warning(now, client_heard=True)) == (True, "")
    monkeypatch.setattr(socket, "gethostname", lambda: "prüf-4")
    assert {"xn--prf-4-lva", "localhost", ipaddress.ip_address(HOST)} < names_in(provide("localhost").file)
    assert made.key_file.read_bytes() == key


def test_a_certificate_of_the_first_release_is_kept_until_it_ends_which_is_announced(provide, tmp_path):
    from asyncua.crypto.cert_gen import setup_self_signed_certificate

    key, file, pc = tmp_path / "key.pem", tmp_path / "certificate.der", socket.gethostname()
    use = [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    asyncio.run(setup_self_signed_certificate(key, file, f"urn:ism-desktop:{pc}", pc, use, {}))
    trusted, secret, now = file.read_bytes(), key.read_bytes(), datetime.now(UTC)
    kept = provide(HOST, days=364)
    assert (file.read_bytes(), kept.warning(now, client_heard=False)) == (trusted, "")
    assert str(kept.expires.date()) in kept.warning(now + timedelta(330), client_heard=True)
    assert provide(HOST, days=366).replaces_another
    assert (ipaddress.ip_address(HOST) in names_in(file), key.read_bytes()) == (True, secret)


@pytest.mark.parametrize("damaged", ["key.pem", "certificate.der"])
def test_a_damaged_key_or_certificate_is_replaced(provide, tmp_path, damaged):
    provide(HOST)
    (tmp_path / damaged).write_bytes(b"")
    assert (provide(HOST).replaces_another, provide(HOST).replaces_another) == (True, False)
