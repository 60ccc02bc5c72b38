import pytest

from benchmarks.line_trials import DRIFTS, first_drift
from ism_desktop.core.imaging.drift import DriftWatch
from ism_desktop.core.records import Frame
from ism_desktop.devices.simulator.plates import DefectKind, Simulation

LINE = Simulation(42)


@pytest.mark.parametrize("cause", ["darker", "brighter", "shadow", "blurred", "moved"])
def test_a_sudden_change_is_an_alarm_within_three_parts_that_names_it(station, cause):
    pictures = (DRIFTS[cause](LINE.part(number).pixels, number >= 5) for number in range(20))
    assert first_drift(station.inspector, pictures)[:3] == (cause, True, 8)


@pytest.mark.parametrize("cause", ["darker", "blurred", "moved"])
def test_a_slow_change_is_a_warning_before_good_parts_are_rejected(station, cause):
    limit = station.inspector.limit
    named, sudden, _, rejected = first_drift(
        station.inspector, (DRIFTS[cause](LINE.part(n).pixels, n / 300) for n in range(300))
    )
    assert (named, sudden, station.inspector.limit) == (cause, False, limit)
    assert rejected <= 2


def test_creeping_scores_are_named_when_the_picture_is_otherwise_as_taught(station):
    assert first_drift(station.inspector, (DRIFTS["scores"](LINE.part(n).pixels, n / 700) for n in range(400)))[:2] == (
        "scores",
        False,
    )


def test_a_run_of_rejects_is_an_alarm_that_clears_by_itself(station):
    watch, found = DriftWatch(station.inspector.recipe.settings.normal), []
    for number, kind in enumerate([DefectKind.STAIN] * 5 + [None] * 10):
        watch.see(station.inspector.inspect(Frame("", LINE.part(number, kind).pixels)))
        found.append(watch.drift and (watch.drift.cause, watch.drift.sudden))
    assert found == [None] * 4 + [("rejects", True)] * 10 + [None]


def test_steady_parts_raise_nothing(station):
    assert (
        first_drift(station.inspector, (LINE.part(n, LINE.defect_on_line(n, 0.05)).pixels for n in range(150))) is None
    )
