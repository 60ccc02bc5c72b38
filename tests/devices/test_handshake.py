"""The handshake never shows a pass that the PLC could take for another part's."""

import random

import pytest

from ism_desktop.devices.plc_links.handshake import BUFFERED, Handshake
from tests.rigs.scripted_station import ScriptedStation

buffered_or_not = pytest.mark.parametrize("buffered", [False, True], ids=["unbuffered", "buffered"])


def linked(buffered):
    station = ScriptedStation()
    station.output = Handshake(station, timeout_s=600)
    station.output.hear(trigger_enable=True, buffer_results=buffered)
    return station, station.output


def pulse(link):
    link.hear(trigger=True)
    link.hear(trigger=False)


def collect(link):
    """Acknowledge all that waits."""
    results = []
    while (report := link.report()).result_valid:
        results.append((report.result_number, "OK" if report.ok else "NG" if report.ng else "FAULT"))
        link.hear(result_ack=True)
        link.hear(result_ack=False)
    return results


@buffered_or_not
@pytest.mark.parametrize("in_flight", [False, True], ids=["shown", "in flight"])
@pytest.mark.parametrize("cause", ["disabled", "enabled with it", "disabled with it", "refused"])
def test_a_trigger_that_gets_no_result_leaves_no_earlier_pass(buffered, in_flight, cause):
    station, link = linked(buffered)
    pulse(link)
    if not in_flight:
        station.finish("OK")
        assert link.report().ok
    station.on_trigger = "nothing" if cause == "refused" else "picture"
    link.hear(trigger_enable=cause in ("disabled with it", "refused"))
    link.hear(trigger=True, trigger_enable=cause in ("enabled with it", "refused"))
    if in_flight:
        station.finish("OK")
    assert (link.report().missed, link.report().trigger_number, station.state.last_number) == (True, 0, 1)
    assert collect(link) == ([(1, "FAULT")] if buffered else [])
    link.hear(trigger=False, trigger_enable=True)
    station.on_trigger = "picture"
    pulse(link)
    station.finish("OK")
    assert (link.report().missed, collect(link)) == (False, [(2, "OK")])


def test_a_missed_trigger_also_voids_a_part_that_another_trigger_took():
    station, link = linked(buffered=False)
    station.open()
    station.on_trigger = "nothing"
    pulse(link)
    station.finish("OK")
    assert collect(link) == []


@pytest.mark.parametrize("buffered", [False, True], ids=["buffer switched on", "buffer switched off"])
def test_switching_the_buffer_does_not_hand_an_old_pass_to_the_last_trigger(buffered):
    station, link = linked(buffered)
    pulse(link)
    station.finish("OK")
    pulse(link)
    link.hear(buffer_results=not buffered)
    assert not link.report().ok


@buffered_or_not
def test_a_result_that_comes_before_its_trigger_is_noted_is_shown(buffered):
    station, link = linked(buffered)
    station.trigger_from_plc = lambda tag: (station.finish("OK"), True)
    pulse(link)
    assert (link.report().trigger_number, link.report().ready, collect(link)) == (1, True, [(1, "OK")])


def test_going_blind_withdraws_an_unbuffered_pass_for_good_but_not_a_reject():
    station, link = linked(buffered=False)
    station.finish("OK")
    station.set(blind=True)
    assert not link.report().result_valid
    station.set(blind=False)
    assert not link.report().result_valid
    station.set(blind=True)
    station.finish("NG")
    assert collect(link) == [(2, "NG")]


def test_going_blind_turns_buffered_passes_into_faults_in_their_places():
    station, link = linked(buffered=True)
    for verdict in ("OK", "NG", "OK"):
        station.finish(verdict)
    before = link.report()
    station.set(blind=True)
    blind = link.report()
    assert (blind.result_valid, blind.ok, blind.fault, blind.verdict, blind.score) == (True, False, True, 3, 0)
    assert (blind.result_tag, blind.completed) == (before.result_tag, before.completed)
    station.set(blind=False)
    station.finish("OK")
    assert collect(link) == [(1, "FAULT"), (2, "NG"), (3, "FAULT"), (4, "OK")]


def test_no_pass_takes_the_place_of_a_result_that_a_full_buffer_dropped():
    station, link = linked(buffered=True)
    for verdict in ["OK"] * BUFFERED + ["NG"]:
        station.finish(verdict)
    assert link.report().overrun
    link.hear(result_ack=True)
    link.hear(result_ack=False)
    station.finish("OK")
    assert collect(link)[-2:] == [(BUFFERED, "OK"), (BUFFERED + 2, "FAULT")]
    station.finish("OK")
    assert collect(link) == [(BUFFERED + 3, "OK")]


def test_no_order_of_writes_reads_and_results_shows_a_false_pass():
    passes_shown = 0
    for seed in range(200):
        chance = random.Random(seed)
        station, link = linked(buffered=chance.random() < 0.5)
        void, newest = set(), 0  # Parts that may never pass again, and the last trigger's.
        for _ in range(150):
            before, known = link.commands, station.state.last_number
            match chance.choice(["write", "write", "result", "result", "station", "read", "read"]):
                case "write":
                    odds = {"trigger_enable": 0.9, "trigger": 0.5, "result_ack": 0.3, "buffer_results": 0.5}
                    link.hear(**{name: chance.random() < odds[name] for name in chance.sample(list(odds), 2)})
                    if link.commands.trigger and not before.trigger:
                        numbered = station.state.last_number > known
                        assert not numbered or (before.trigger_enable and link.commands.trigger_enable)
                        assert link.report().missed == (not numbered or station.on_trigger != "picture"), seed
                        newest = station.state.last_number if numbered else newest
                        if not (numbered and link.commands.buffer_results):
                            void |= set(range(1, known + 1))
                case "result":
                    station.finish(chance.choice(["OK", "OK", "NG", "FAULT"]))
                case "station":
                    station.set(blind=chance.random() < 0.2)
                    station.on_trigger = chance.choice(["picture", "picture", "number", "nothing"])
                case "read" if (report := link.report()).ok or report.verdict == 1:
                    assert report.result_valid and not station.state.blind, seed
                    assert report.result_number in station.passes - void, seed
                    assert link.commands.buffer_results or report.result_number >= newest, seed
                    passes_shown += 1
    assert passes_shown > 500
