"""Clients that read a result piece by piece, over both links."""

import contextlib
import itertools
import random
import threading

import pytest

from ism_desktop.core.link_kinds import OpcUaSettings
from ism_desktop.devices.plc_links.handshake import Handshake
from tests.rigs.peers import HOST, free_port
from tests.rigs.scripted_station import TAG_OFFSET, ScriptedStation

NAMES = ("ResultValid", "Ok", "Verdict", "ResultNumber", "ResultTag")


class OverModbus:
    """Flags are read as coils, and numbers by their low register."""

    COILS = {"Trigger": 1, "ResultAck": 2, "BufferResults": 3, "Ok": 1605, "ResultValid": 1608}  # noqa: RUF012
    REGISTERS = {"Verdict": 104, "ResultNumber": 106, "ResultTag": 108}  # noqa: RUF012

    def __init__(self, port):
        self.client = pytest.importorskip("pymodbus.client").ModbusTcpClient(HOST, port=port, timeout=30)
        self.close = self.client.close

    def read(self, name):
        if name in self.COILS:
            return self.client.read_coils(self.COILS[name]).bits[0]
        return self.client.read_holding_registers(self.REGISTERS[name]).registers[0]

    def read_whole(self):
        words = self.client.read_holding_registers(100, count=9).registers
        return [bool(words[0] >> 8 & 1), bool(words[0] >> 5 & 1), words[4], words[6], words[8]]

    def write(self, name, value):
        self.client.write_coil(self.COILS[name], value)


class OverOpcUa:
    def __init__(self, port):
        self.client = pytest.importorskip("asyncua.sync").Client(f"opc.tcp://{HOST}:{port}/", timeout=30)
        self.client.connect()
        self.close = self.client.disconnect

    def read(self, name):
        return self.client.get_node(f"ns=2;s=Report.{name}").read_value()

    def read_whole(self):
        return self.client.read_values([self.client.get_node(f"ns=2;s=Report.{name}") for name in NAMES])

    def write(self, name, value):
        self.client.get_node(f"ns=2;s=Commands.{name}").write_value(value)


@pytest.fixture(scope="module", params=["pymodbus", "asyncua"])
def served(request, tmp_path_factory):
    pytest.importorskip(request.param)
    station, port = ScriptedStation(), free_port()
    if request.param == "pymodbus":
        from ism_desktop.devices.plc_links.modbus import ModbusLink

        station.output, kind = ModbusLink(station, HOST, port, 600), OverModbus
    else:
        from ism_desktop.devices.plc_links.opcua.server import OpcUaLink

        keys = tmp_path_factory.mktemp("keys")
        station.output, kind = OpcUaLink(station, OpcUaSettings(port=port), 600, keys), OverOpcUa
    with contextlib.closing(station.output):
        assert station.output.tried.wait(120)
        yield station, lambda: contextlib.closing(kind(port))


@pytest.fixture
def wired(served):
    station, connect = served
    with connect() as plc:
        plc.read_whole()
        yield station, plc
        while plc.read_whole()[0]:
            plc.write("ResultAck", True)
            plc.write("ResultAck", False)
        plc.write("BufferResults", False)


@pytest.mark.parametrize(("first", "second"), [("OK", "NG"), ("OK", "FAULT"), ("NG", "OK")])
def test_a_result_that_is_replaced_between_two_reads_is_not_mixed_with_the_next(served, first, second):
    station, connect = served
    for early, late in (("Ok", "ResultNumber"), ("ResultTag", "Ok"), ("ResultNumber", "Verdict"), ("Ok", "ResultTag")):
        with connect() as plc, connect() as onlooker:
            station.finish(first)
            plc.read_whole()  # This ends whatever scan an earlier connection had begun.
            held = {name: plc.read(name) for name in ("ResultValid", early)}
            assert held["ResultValid"]
            number = station.finish(second)
            assert onlooker.read_whole()[3] == number
            assert not station.is_false_pass(held | {late: plc.read(late)})


def test_an_old_pass_never_meets_the_number_0_of_a_missed_trigger(wired, monkeypatch):
    station, plc = wired
    monkeypatch.setattr(station, "on_trigger", "nothing")
    for order in itertools.permutations(["ResultValid", "Ok", "ResultNumber"]):
        number = station.finish("OK")
        held = {name: plc.read(name) for name in order * 3}
        assert held == {"ResultValid": True, "Ok": True, "ResultNumber": number}
        plc.write("Trigger", True)
        plc.write("Trigger", False)
        for name in order * 2:
            held[name] = plc.read(name)
            assert not (held["ResultValid"] and held["Ok"]) or held["ResultNumber"] == number, order
        assert not any(held.values())


def test_a_modbus_client_that_connects_anew_for_each_request_is_one_client():
    modbus = pytest.importorskip("ism_desktop.devices.plc_links.modbus")
    station = ScriptedStation()
    station.output = modbus.ModbusLink(station, HOST, free_port(), 600)

    def read(name):
        with contextlib.closing(OverModbus(station.output.port)) as plc:
            return plc.read(name)

    with contextlib.closing(station.output):
        assert station.output.tried.wait(120)
        station.finish("OK")
        assert read("Ok")
        station.finish("NG")
        assert (read("ResultNumber"), read("Ok"), read("ResultNumber")) == (1, False, 2)


@pytest.mark.parametrize("buffered", [False, True], ids=["unbuffered", "buffered"])
@pytest.mark.parametrize("shuffled", [False, True], ids=["one order", "a new order each scan"])
def test_a_scanning_plc_never_holds_a_false_pass_and_still_gets_each_lasting_result(wired, buffered, shuffled):
    station, plc = wired
    chance, held = random.Random(7), {}
    plc.write("BufferResults", buffered)

    def scan(order, odds):
        for name in order:
            if chance.random() < odds:
                station.finish(chance.choice(["OK", "NG"]))
                if buffered:
                    plc.write("ResultAck", True)
                    plc.write("ResultAck", False)
            held[name] = plc.read(name)
            assert not station.is_false_pass(held), (order, held)

    for _ in range(12):
        order = chance.sample(NAMES, len(NAMES))
        for _ in range(8):
            scan(chance.sample(NAMES, len(NAMES)) if shuffled else order, odds=0.15)
        if not buffered:
            number = station.finish("OK")
            for _ in range(3):
                scan(order, odds=0)
            assert [held[name] for name in NAMES] == [True, True, 1, number, TAG_OFFSET + number]


def test_the_acknowledged_handshake_takes_no_extra_read_in_any_order(wired):
    station, plc = wired
    plc.write("BufferResults", True)
    verdicts = itertools.cycle(["OK", "OK", "NG"])
    for order in itertools.permutations(["ResultValid", "Ok", "ResultNumber"]):
        for number in [station.finish(next(verdicts)) for _ in range(3)]:
            expected = {"ResultValid": True, "Ok": number in station.passes, "ResultNumber": number}
            assert {name: plc.read(name) for name in order} == expected
            plc.write("ResultAck", True)
            assert not plc.read("ResultValid")
            plc.write("ResultAck", False)


def test_a_result_read_in_one_request_is_always_the_latest(wired):
    station, plc = wired
    for verdict in ("OK", "NG", "OK", "OK"):
        number = station.finish(verdict)
        assert plc.read_whole()[:4] == [True, verdict == "OK", 1 if verdict == "OK" else 2, number]


def test_a_pass_is_not_held_over_for_the_rest_of_a_scan_when_the_station_goes_blind(wired, monkeypatch):
    station, plc = wired
    station.finish("OK")
    assert plc.read("ResultValid")
    monkeypatch.setattr(station, "state", station.state)
    station.set(blind=True)
    assert not plc.read("Ok")


def test_an_alarm_that_is_over_before_the_next_read_still_takes_the_pass_away(wired, monkeypatch):
    station, plc = wired
    station.finish("OK")
    assert plc.read_whole()[1]
    seeing, noticed = station.state, threading.Event()
    station.set(blind=True)
    monkeypatch.setattr(station, "signals", lambda: (station.state, noticed.set())[0])
    assert noticed.wait(30)
    station.state = seeing
    assert not plc.read_whole()[1]


def test_no_timing_of_results_gives_a_scanning_plc_a_false_pass():
    """The same without a network, which allows far more cases."""
    from ism_desktop.devices.plc_links.polling import Piece, Poller

    fields = dict(zip(NAMES, ("result_valid", "ok", "verdict", "result_number", "result_tag"), strict=True))
    passes_held = 0
    for seed in range(300):
        chance, station, held = random.Random(seed), ScriptedStation(), {}
        link = station.output = Handshake(station, timeout_s=600)
        link.hear(trigger_enable=True, buffer_results=chance.random() < 0.5)
        poller, odds, cut = Poller(timeout_s=600), chance.choice([0.1, 0.3, 0.6]), chance.randint(1, 3)
        names = chance.sample(NAMES, len(NAMES))
        requests = [names[start : start + cut] for start in range(0, len(names), cut)]
        for _ in range(20):
            for request in chance.sample(requests, len(requests)) if seed % 2 else requests:
                while chance.random() < odds:
                    match chance.choice(["OK", "NG", "OK", "NG", "result_ack", "trigger", "blind"]):
                        case "OK" | "NG" as verdict:
                            station.finish(verdict)
                        case "blind":
                            station.set(blind=chance.random() < 0.3)
                        case command:
                            link.hear(**{command: chance.random() < 0.4})
                report = poller.read([Piece(fields[name]) for name in request], link.report())
                held |= {name: getattr(report, fields[name]) for name in request}
                assert not station.is_false_pass(held), seed
                assert not (report.ok and station.state.blind), seed
                passes_held += bool(held.get("ResultValid") and held.get("Ok"))
    assert passes_held > 1000
