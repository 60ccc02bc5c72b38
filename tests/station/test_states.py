"""The station's states, and what the PLC never waits for."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import ism_desktop
from ism_desktop.core.errors import Refusal
from ism_desktop.core.source_choice import SourceChoice, TriggerMode
from ism_desktop.station import product
from ism_desktop.station import station as stations
from ism_desktop.station.monitor import Monitor
from ism_desktop.station.snapshot import RunState
from tests.support import stored_parts, wait_for

SIMULATED = SourceChoice.parse("simulated")


class Gate:
    """Holds each call of a function until it is opened."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.opened, original = threading.Event(), threading.Event(), getattr(owner, name)

        def held(*arguments, **options):
            self.reached.set()
            assert self.opened.wait(60)
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, held)


@pytest.fixture
def cap(recipe, tmp_path):
    return shutil.copytree(recipe, tmp_path / "cap")


def test_each_command_leads_to_its_state_and_leaves_earlier_snapshots_alone(open_station):
    plant = open_station(trigger="key")
    first = plant.snapshot
    steps = [
        (lambda: plant.distrust("an error"), RunState.STOPPED),
        (lambda: plant.start(SIMULATED), RunState.INSPECTING),
        (lambda: plant.distrust("an error"), RunState.DISTRUSTED),
        (lambda: plant.start(SIMULATED), RunState.DISTRUSTED),
        (plant.stop, RunState.STOPPED),
        (lambda: plant.start_teaching(SIMULATED, TriggerMode.KEY, None, None), RunState.CAPTURING),
        (lambda: plant.start(SIMULATED), RunState.INSPECTING),
    ]
    assert [step() or plant.snapshot.state for step, _ in steps] == [state for _, state in steps]
    with pytest.raises(Refusal, match="delay"):
        plant.start(SourceChoice.parse("rtsp://127.0.0.1:9/"))
    assert (plant.snapshot.state, plant.snapshot.source, first.source) == (RunState.INSPECTING, SIMULATED, None)


@pytest.mark.parametrize(
    ("meanwhile", "after"),
    [
        (lambda plant: None, RunState.INSPECTING),
        (lambda plant: plant.stop(), RunState.STOPPED),
        (lambda plant: plant.stop() or plant.start(SIMULATED), RunState.INSPECTING),
        (lambda plant: plant.distrust("an error"), RunState.DISTRUSTED),
        (lambda plant: plant.select_recipe(8), RunState.RECIPE_ERROR),
    ],
    ids=["nothing", "stop", "start", "error", "unknown recipe"],
)
def test_a_command_during_a_change_of_recipe_decides_what_follows_it(open_station, cap, monkeypatch, meanwhile, after):
    plant, gate = (
        open_station("simulated", trigger="key", **{"recipes.7": str(cap)}),
        Gate(monkeypatch, stations, "load"),
    )
    plant.select_recipe(7)
    assert (plant.snapshot.state, plant.signals().running) == (RunState.CHANGING_RECIPE, False)
    meanwhile(plant)
    gate.opened.set()
    wait_for(lambda: "recipe" not in {thread.name for thread in threading.enumerate()})
    assert (plant.snapshot.state, plant.recipe.name) == (after, "plate" if after is RunState.RECIPE_ERROR else "cap")


def test_the_plc_does_not_wait_for_the_drift_analysis(wired, monkeypatch):
    gate = Gate(monkeypatch, Monitor, "analyse")
    _, plc = wired()
    try:
        assert [plc.inspect(tag).tag for tag in range(5)] == list(range(5))
        assert gate.reached.wait(30)
    finally:
        gate.opened.set()


def test_the_plc_does_not_wait_while_the_history_is_read_for_another_recipe(wired, cap, backend, monkeypatch):
    plant, plc = wired()
    gate = Gate(monkeypatch, product.queries, "verdict_counts")
    with ThreadPoolExecutor() as window:
        changing = window.submit(plant.use, ism_desktop.load(cap, backend=backend))
        try:
            assert gate.reached.wait(30)
            plc.write(5, int.from_bytes(b"L7"))
            assert plc.inspect(1).tag == 1
        finally:
            gate.opened.set()
        changing.result()
    assert [(part.lot, part.recipe) for part in stored_parts(1)] == [("L7", "plate")]


def test_a_part_in_flight_is_counted_for_the_recipe_that_judged_it(open_station, cap, backend, monkeypatch):
    plant = open_station("simulated", trigger="key", deadline_ms=60_000)
    counters, gate = plant.snapshot.counters, Gate(monkeypatch, plant.recipe.inspector, "inspect")
    wait_for(lambda: plant.signals().ready)
    plant.trigger_by_hand()
    assert gate.reached.wait(30)
    plant.use(ism_desktop.load(cap, backend=backend))
    gate.opened.set()
    assert stored_parts(1)[0].recipe == "plate"
    wait_for(lambda: not plant.line.busy)
    assert (counters.verdicts.total(), plant.status().counts.verdicts.total()) == (1, 0)
