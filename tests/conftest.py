import os
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings

import ism_desktop
from ism_desktop import cli
from ism_desktop.core.records import Box
from ism_desktop.core.source_choice import SourceChoice
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.inspection.backend import open_backend
from ism_desktop.station.station import Station
from ism_desktop.storage.settings import StationSettings, changed
from tests.rigs.peers import CLOCK, Plc, free_port
from tests.support import save, write_parts

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Parallel workers get a core each, or their networks' threads would fight.
if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")
_PLAINLY_GOOD = 0, 1, 3, 5, 6, 7, 8, 10, 12, 13, 14, 19


@pytest.fixture(scope="session", autouse=True)
def _no_real_home(tmp_path_factory):
    """Teaching writes to the audit log, also in the fixtures that are made before any test has its data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ISM_DESKTOP_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("ISM_DESKTOP_PIN", raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own data folder. The weights' cache is the user's, so they are fetched only once."""
    monkeypatch.setenv("ISM_DESKTOP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def backend():
    return open_backend()


@pytest.fixture(scope="session")
def parts(tmp_path_factory):
    """Simulated parts: `good`, `bad` and `clicks` to teach; `new_good` and `new_bad` to test.

    The new ones lie clear of the limit, so that any test can rely on their verdicts. They are no measure of accuracy.
    """
    root = tmp_path_factory.mktemp("parts")
    taught, unseen = Simulation(seed=10), Simulation(seed=11)
    lines = ["image,x,y"]
    for number, kind in enumerate(DefectKind, start=100):
        part = taught.part(number, kind)
        save(root / "bad" / f"{kind}.png", part.pixels)
        lines.append(f"{kind}.png,{part.spot.x:.0f},{part.spot.y:.0f}")
    (root / "clicks.csv").write_text("\n".join(lines))
    defects = {
        f"{kind} {n}.png": unseen.part(100 + 10 * i + n, kind) for i, kind in enumerate(DefectKind) for n in (0, 1)
    }
    for name, part in defects.items():
        save(root / "new_bad" / name, part.pixels)
    return SimpleNamespace(
        good=write_parts(root / "good", (taught.part(number).pixels for number in range(40))),
        bad=root / "bad",
        clicks=root / "clicks.csv",
        new_good=write_parts(root / "new_good", (unseen.part(number).pixels for number in _PLAINLY_GOOD)),
        new_bad=root / "new_bad",
        truth={name: part.spot for name, part in defects.items()},
    )


@pytest.fixture(scope="session")
def saved(parts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes") / "plate"
    return folder, ism_desktop.teach(folder, parts.good, parts.bad, parts.clicks)


@pytest.fixture(scope="session")
def clocked(parts, tmp_path_factory):
    """A recipe that leaves out a camera's on-screen clock."""
    ism_desktop.teach(folder := tmp_path_factory.mktemp("clocked") / "plate", parts.good, ignored=[Box(*CLOCK)])
    return folder


@pytest.fixture
def recipe(saved, tmp_path):
    """A copy of the taught recipe, free to change."""
    return shutil.copytree(saved[0], tmp_path / "plate")


@pytest.fixture(scope="session")
def station(saved, backend):
    return ism_desktop.load(saved[0], backend=backend)


@pytest.fixture
def open_station(saved, backend):
    """Opens whole stations on the taught recipe, and closes them afterwards."""
    opened = []

    def open_one(source=None, **changes):
        opened.append(plant := Station(changed(StationSettings(), changes)))
        plant.apply()
        plant.use(ism_desktop.load(saved[0], backend=backend))
        if source:
            plant.start(SourceChoice.parse(str(source)))
        return plant

    yield open_one
    for plant in opened:
        plant.close()


@pytest.fixture
def wired(open_station):
    """Opens a station with a PLC on its Modbus server."""

    def wire(source="simulated", trigger="plc", **changes):
        port = free_port()
        plant = open_station(source, trigger=trigger, **{"modbus.on": True, "modbus.port": port} | changes)
        return plant, Plc(port)

    return wire


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            status = cli.dispatch([str(argument) for argument in arguments], open_window=None)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
