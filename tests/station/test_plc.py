"""Whole stations, as a PLC and a broker see them."""

import asyncio
import contextlib
import json
import queue
import shutil
import socket
import subprocess
import threading
import time

import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.devices.plc_links.handshake import BUFFERED
from tests.rigs.peers import HOST, Plc, free_port, listens, program, running
from tests.support import audit_events, stored_parts, wait_for

pytest.importorskip("pymodbus")


def test_nothing_listens_until_it_is_switched_on_and_then_only_on_loopback(open_station):
    import psutil

    def listening():
        return [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]

    before, port = listening(), free_port()
    open_station("simulated").close()
    assert listening() == before
    open_station(**{"modbus.on": True, "modbus.port": port})
    assert wait_for(lambda: set(listening()) - set(before)) == {(HOST, port)}


def test_mbpoll_runs_the_whole_handshake_by_the_documented_map(wired):
    plant, plc = wired(plc_timeout_s=60)

    def mbpoll(kind, address, *values, count=1):
        flags = ["-m", "tcp", "-p", plant.settings.modbus.port, "-a", 1, "-0", "-1", "-B", "-t", kind, "-r", address]
        flags += [HOST, *values] if values else ["-c", count, HOST]
        output = subprocess.run(
            [program("mbpoll"), *map(str, flags)], capture_output=True, text=True, check=True
        ).stdout
        return [float(line.split()[1]) for line in output.splitlines() if line.startswith("[")]

    mbpoll(0, 0, 1)
    mbpoll("4:int", 3, 123_456)
    mbpoll(4, 5, *(int.from_bytes(pair) for pair in (b"L-", b"7\0")))
    wait_for(lambda: mbpoll(1, 1600, count=2) == [1, 1])
    mbpoll(0, 1, 1)
    wait_for(lambda: mbpoll(0, 1608) == [1])
    (part,) = stored_parts(1)
    assert (part.lot, part.verdict) == ("L-7", "OK")
    assert mbpoll(1, 1602, count=8) == [1, 0, 0, 1, 0, 0, 1, 1]
    assert mbpoll(3, 103, count=2) == [1, 1]
    assert mbpoll("4:int", 105, count=2) == [part.number, 123_456]
    assert mbpoll("4:float", 109, count=2) == pytest.approx([part.score, part.threshold], abs=0.001)
    assert mbpoll("4:int", 113, count=5) == [1, 1, 1, 0, 0]
    mbpoll(4, 0, 0b101)
    assert mbpoll(0, 1602, count=7) == [0] * 7
    assert plc.client.write_register(104, 1).isError()


def test_only_a_rising_edge_while_enabled_is_a_trigger(wired):
    _, plc = wired()
    plc.until(lambda report: report.ready)
    for control in (0b11, 0b11, 0b00, 0b10, 0b11, 0b01):  # High at start-up, held high, and raised while disabled.
        plc.write(0, control)
        assert not plc.read().trigger_ack
    assert plc.inspect(1).number == 1


def test_enable_and_trigger_in_one_write_are_missed_and_take_the_last_pass_away(wired):
    _, plc = wired()
    plc.set(plc.ENABLE)
    plc.until(lambda report: report.ready)
    plc.pulse(1)
    assert plc.until(lambda report: report.valid).ok
    plc.write(0, 0)
    plc.write(0, 1 << plc.ENABLE | 1 << plc.TRIGGER)
    after = plc.read()
    assert (after.missed, after.valid, after.ok, after.trigger_number) == (True, False, False, 0)


def test_a_new_trigger_takes_the_last_pass_away_at_once(wired):
    _, plc = wired(trigger_delay_ms=500)
    plc.set(plc.ENABLE)
    plc.until(lambda report: report.ready)
    plc.pulse(1)
    assert plc.until(lambda report: report.valid).ok
    waiting = plc.pulse(2)
    assert (waiting.ok, waiting.valid, waiting.ready, waiting.busy, waiting.trigger_number) == (0, 0, 0, 1, 2)


def test_buffered_results_wait_in_order_and_a_trigger_too_soon_gets_a_fault_of_its_own(wired):
    _, plc = wired(trigger_delay_ms=500)
    plc.write(0, 1 << plc.ENABLE | 1 << plc.BUFFER)
    plc.until(lambda report: report.ready)
    assert [plc.pulse(tag).missed for tag in (1, 2)] == [False, True]
    first, second = plc.collect(), plc.collect()
    assert [(each.number, each.tag, each.verdict) for each in (first, second)] == [(1, 1, 1), (2, 2, 3)]
    assert first.completed != second.completed


def test_a_buffer_that_nobody_empties_overruns_and_says_so(wired):
    plant, plc = wired(None, trigger="every")
    plc.write(0, 1 << plc.ENABLE | 1 << plc.BUFFER)
    plant.start(SourceChoice.parse("simulated:0"))
    full = plc.until(lambda report: report.overrun)
    assert (full.ready, full.number, full.simulated) == (False, 1, True)
    assert [plc.collect().number for _ in range(BUFFERED)] == list(range(1, BUFFERED + 1))


def test_a_stopped_station_is_alive_but_not_ready_and_a_hung_one_has_no_heartbeat(wired):
    plant, plc = wired(deadline_ms=300)
    plc.set(plc.ENABLE)
    plc.until(lambda report: report.ready)
    release = threading.Event()
    plant.recipe.inspector.scorer = lambda _: release.wait(30)
    assert plc.inspect(1).fault
    hung = plc.until(lambda report: not report.ready)
    time.sleep(1)
    assert plc.read().heartbeat == hung.heartbeat
    release.set()
    plant.stop()
    stopped = plc.until(lambda report: report.heartbeat != hung.heartbeat)
    assert (stopped.running, stopped.ready, plc.pulse(2).missed, plc.read().valid) == (False, False, True, False)


def test_a_lost_plc_is_an_alarm_and_finds_no_old_pass_when_it_returns(wired):
    plant, plc = wired(plc_timeout_s=0.5)
    plc.write(0, 1 << plc.ENABLE | 1 << plc.BUFFER)
    plc.until(lambda report: report.ready)
    plc.pulse(1)
    assert plc.until(lambda report: report.valid).ok
    plc.client.close()
    # On a busy PC the log may have that alarm already, from before the PLC's first request.
    wait_for(lambda: "The PLC is not heard" in plant.signals().message)
    wait_for(lambda: any("The PLC is not heard" in event for event in audit_events()))
    assert plant.status().state == "FAULT"
    back = Plc(plant.settings.modbus.port)
    assert (back.read().valid, back.inspect(2).tag, plant.status().state) == (False, 2, "RUNNING")


def test_the_plc_selects_recipes_and_an_unknown_one_stops_the_line(wired, recipe, tmp_path):
    plant, plc = wired(**{"recipes.7": str(shutil.copytree(recipe, tmp_path / "cap"))})

    def select(number):
        plc.write(1, number)
        plc.set(plc.SELECT)
        report = plc.until(lambda report: report.recipe_ack)
        plc.set(plc.SELECT, False)
        return report.recipe_error, report.running, report.recipe

    assert select(9) == (True, False, 0)
    assert "recipe 9" in plant.status().fault
    assert select(7) == (False, True, 7)
    plc.inspect(1)
    assert stored_parts(1)[0].recipe == "cap"


def test_a_restarted_station_takes_up_the_recipe_that_the_plc_still_asks_for(wired, recipe, tmp_path):
    _, plc = wired(**{"recipes.2": str(shutil.copytree(recipe, tmp_path / "cap"))})
    plc.write(0, 1 << plc.ENABLE, 2)
    plc.inspect(1)
    assert stored_parts(1)[0].recipe == "cap"


def test_a_result_that_is_overwritten_unread_is_an_overrun(wired):
    plant, plc = wired(None, trigger="every", plc_timeout_s=60)
    assert not plc.read().overrun
    plant.start(SourceChoice.parse("simulated:0"))
    stored_parts(3)
    assert plc.read().overrun


@pytest.mark.parametrize(
    "write", [lambda client: client.write_register(2, 1), lambda client: client.write_coil(0, True)]
)
def test_a_single_write_does_not_count_as_having_read_a_result(wired, write):
    plant, plc = wired(trigger="key", plc_timeout_s=60)
    plc.until(lambda report: report.ready)
    for count in (1, 2):
        plant.trigger_by_hand()
        stored_parts(count)
        write(plc.client)
    assert plc.read().overrun


def test_a_plc_whose_heartbeat_has_stopped_is_not_told_ready(wired):
    _, plc = wired(plc_timeout_s=0.5)
    plc.until(lambda report: report.ready)
    plc.write(2, 1)
    assert plc.until(lambda report: report.alarm and not report.ready).running


def test_a_port_in_use_is_an_alarm_until_it_is_free(open_station):
    with socket.create_server((HOST, 0)) as squatter:
        plant = open_station("simulated", **{"modbus.on": True, "modbus.port": (port := squatter.getsockname()[1])})
        assert "cannot listen" in wait_for(lambda: plant.status().fault)
    assert Plc(port).read().running


def test_a_plc_trigger_needs_a_link(open_station):
    with pytest.raises(Refusal, match="no link"):
        open_station("simulated", trigger="plc")


def test_opc_ua_is_encrypted_asks_for_its_password_and_runs_the_handshake(open_station, tmp_path):
    asyncua = pytest.importorskip("asyncua")
    from asyncua.crypto.cert_gen import setup_self_signed_certificate
    from asyncua.crypto.security_policies import SecurityPolicyBasic256Sha256
    from cryptography.x509.oid import ExtendedKeyUsageOID

    login = {"opcua.on": True, "opcua.port": (port := free_port()), "opcua.user": "plc", "opcua.password": "s3cret"}
    open_station("simulated", trigger="plc", plc_timeout_s=60, **login)
    wait_for(lambda: listens(port), 60)
    key, certificate, ua = tmp_path / "key.pem", tmp_path / "certificate.der", asyncua.ua

    async def client(password, encrypted=True):
        made = asyncua.Client(f"opc.tcp://{HOST}:{port}/", timeout=30)
        use = [ExtendedKeyUsageOID.CLIENT_AUTH]
        await setup_self_signed_certificate(key, certificate, made.application_uri, "plc", use, {})
        if encrypted:
            await made.set_security(SecurityPolicyBasic256Sha256, str(certificate), str(key))
        if password:
            made.set_user("plc")
            made.set_password(password)
        return made

    async def story():
        for wrong in (await client("guess"), await client(None), await client("s3cret", encrypted=False)):
            with pytest.raises(ua.UaError):
                await wrong.connect()
        async with await client("s3cret") as plc:

            def node(name):
                return plc.get_node(f"ns=2;s={name}")

            async def until(name):
                async with asyncio.timeout(30):
                    while not await node(name).read_value():
                        await asyncio.sleep(0.01)

            with pytest.raises(ua.UaError):
                await node("Report.Ok").write_value(True)
            await node("Commands.TriggerEnable").write_value(True)
            await node("Commands.Lot").write_value("Los 7ä")
            results = []
            for tag in (5, 6):
                await until("Report.Ready")
                await node("Commands.Tag").write_value(tag, ua.VariantType.UInt32)
                for name, wait in (("Trigger", "TriggerAck"), (None, "ResultValid")):
                    await (
                        node(f"Commands.{name}").write_value(True)
                        if name
                        else node("Commands.Trigger").write_value(False)
                    )
                    await until(f"Report.{wait}")
                results.append(
                    await plc.read_values([node(f"Report.{n}") for n in ("ResultNumber", "ResultTag", "Ok", "Ng")])
                )
                await node("Commands.ResultAck").write_value(True)
                assert not await node("Report.ResultValid").read_value()
                await node("Commands.ResultAck").write_value(False)
            return results

    assert asyncio.run(story()) == [[1, 5, True, False], [2, 6, False, True]]
    assert [part.lot for part in stored_parts(2)] == ["Los 7ä"] * 2


def test_a_renewed_opc_ua_certificate_is_a_warning_of_the_station(open_station, home):
    pytest.importorskip("asyncua")
    (home / "opcua").mkdir(parents=True)
    (home / "opcua/certificate.der").write_bytes(b"")
    plant = open_station(plc_timeout_s=60, **{"opcua.on": True, "opcua.port": free_port(), "opcua.encrypted": True})
    wait_for(lambda: any("certificate was renewed" in notice.text for notice in plant.notices()), 120)
    assert plant.signals().warning


@pytest.fixture
def broker(tmp_path):
    """Mosquitto with TLS and a password: a function that starts it, and the station's settings for it."""
    port, key, certificate, users = free_port(), tmp_path / "key.pem", tmp_path / "ca.pem", tmp_path / "users"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:{HOST}".split()
    subprocess.run([program("openssl"), *request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    subprocess.run([program("mosquitto_passwd"), "-b", "-c", users, "line", "s3cret"], check=True)
    lines = f"user root\nlistener {port} {HOST}\ncertfile {certificate}\nkeyfile {key}\npassword_file {users}\n"
    (tmp_path / "m.conf").write_text(lines + "allow_anonymous false\npersistence false\n")
    own = {
        "on": True,
        "port": port,
        "encrypted": True,
        "ca_file": str(certificate),
        "user": "line",
        "password": "s3cret",
    }
    settings = {f"mqtt.{name}": value for name, value in own.items()} | {"name": "press 4"}
    return lambda: running("mosquitto", "-c", tmp_path / "m.conf", port=port), settings


@contextlib.contextmanager
def subscribed(settings):
    mqtt = pytest.importorskip("paho.mqtt.client")
    client, messages, ready = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2), queue.Queue(), threading.Event()
    client.tls_set(settings["mqtt.ca_file"])
    client.username_pw_set("line", "s3cret")
    client.on_connect = lambda *_: client.subscribe("ism/+/#", qos=1)
    client.on_subscribe = lambda *_: ready.set()
    client.on_message = lambda _c, _u, message: messages.put((message.topic, json.loads(message.payload)))
    client.connect(HOST, settings["mqtt.port"])
    client.loop_start()
    assert ready.wait(30)
    yield iter(lambda: messages.get(timeout=30), None)
    client.disconnect()
    client.loop_stop()


def test_mqtt_sends_each_result_and_the_state_over_tls_once_its_broker_is_up(open_station, broker):
    start_broker, settings = broker
    plant = open_station("simulated", trigger="key", **settings)
    wait_for(lambda: plant.signals().ready)
    plant.trigger_by_hand()
    wait_for(lambda: "cannot be reached" in plant.signals().message)
    with start_broker(), subscribed(settings) as messages:
        wait_for(lambda: not plant.signals().warning)
        plant.trigger_by_hand()
        result = next(body for topic, body in messages if topic == "ism/press 4/result" and body["number"] == 2)
        plant.close()
        states = (body["online"] for topic, body in messages if topic == "ism/press 4/status")
        assert False in states
    assert (result["verdict"], result["station"], result["score"]) == ("NG", "press 4", stored_parts(2)[1].score)


def test_a_wrong_mqtt_password_is_named(open_station, broker):
    start_broker, settings = broker
    with start_broker():
        plant = open_station(**settings | {"mqtt.password": "guess"})
        wait_for(lambda: "Not authorized" in plant.signals().message)
