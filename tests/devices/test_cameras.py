"""Real drivers in their own processes, against the makers' emulators."""

import itertools
import re
import threading
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ism_desktop.core import extras
from ism_desktop.core.camera import CameraSetup
from ism_desktop.core.errors import Refusal
from ism_desktop.core.imaging.preprocessing import Framing
from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind, TriggerMode
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.devices.sources import Opened, SourceLost
from ism_desktop.devices.sources.cameras.basler import BaslerCamera
from ism_desktop.devices.sources.cameras.genicam import GenICamCamera, to_pixels
from ism_desktop.devices.sources.cameras.industrial import Grab
from ism_desktop.devices.sources.catalogue import create_source
from ism_desktop.station.camera_notices import refusals
from ism_desktop.storage.documents import DocumentKind
from ism_desktop.teaching.comparison import Comparison
from tests.rigs.frames import camera, first, reading
from tests.support import write_parts

PIXELS = Simulation(0).part(0).pixels
needs_pylon = pytest.mark.skipif(not find_spec("pypylon"), reason="pypylon is not installed")
needs_genicam = pytest.mark.skipif(not find_spec("harvesters"), reason="harvesters is not installed")


@pytest.fixture(autouse=True)
def emulated_basler(monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "2")


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=6), st.integers(0, 6))
def test_no_password_is_shown_however_it_is_written(odd, form):
    password = f"QQ{odd}ZZ"
    forms = [
        "admin:{}@cam/1",
        "cam/v?user=a&pwd={}",
        "cam/user=a_password={}_x",
        "cam/a;pass={}",
        "a:{}@cam:5/?x=1",
        "cam/a/{}/v",
    ]
    address = "RTSP://" + forms[form].format(password) if form < 6 else f"admin:{password}@cam"
    try:
        shown = f"{(choice := SourceChoice.parse(address))} {choice.label}"
    except Refusal as refusal:
        shown = str(refusal)
    assert "QQ" not in shown
    assert "ZZ" not in shown


@needs_pylon
@pytest.mark.parametrize(
    ("pixel_format", "shape", "dtype"),
    [("Mono8", (), "u1"), ("Mono12", (), "u2"), ("BGR8Packed", (3,), "u1"), ("BayerRG12", (3,), "u2")],
)
def test_basler_takes_the_recipes_settings_and_reads_them_back(pixel_format, shape, dtype):
    wanted = CameraSetup("basler", "another", (320, 200), pixel_format, exposure=5000, gain=3, focus=7)
    with reading(camera("basler:0815-0001", wanted=wanted)) as items:
        opened, frame = first(items, Opened), first(items)
    assert (opened.setup.identity, opened.setup.exposure) == ("Basler Emulation 0815-0001", 5000)
    assert opened.setup.gain == pytest.approx(3, abs=0.06)
    assert opened.refused == ("focus",)
    assert (frame.pixels.shape, frame.pixels.dtype) == ((200, 320, *shape), dtype)


@needs_pylon
def test_basler_takes_one_picture_for_each_request_and_none_unasked():
    with reading(source := camera("basler:0815-0000", TriggerMode.PLC)) as items:
        assert first(items, Opened).triggered
        for _ in range(3):
            assert next(items) is None
            source.request(asked := clock() + 0.05)
            assert first(items).taken_at >= asked


@needs_pylon
def test_basler_on_a_wired_trigger_gives_its_pictures_in_order_and_counts_the_spoilt_ones(tmp_path):
    pictures = [Simulation(0).part(number).pixels for number in range(3)]
    wanted = CameraSetup("basler", "", (640, 480), "RGB8Packed")
    source = BaslerCamera("0815-0000", wanted, TriggerMode.HARDWARE, "Software")  # The emulator has no wires.
    with reading(source) as items:
        first(items, Opened)
        source.camera.StopGrabbing()
        folder = str(write_parts(tmp_path, pictures))
        for setting in (("TestImageSelector", "Off"), ("ImageFileMode", "On"), ("ImageFilename", folder)):
            source.write(*setting)
        source.write("ExposureAuto", "Continuous")
        source.start()
        frames = [source.fire() or first(items) for _ in range(3)]
        source.write("ForceFailedBufferCount", 1)
        source.camera.ForceFailedBuffer.Execute()
        spoilt = source.fire() or first(items)
        source.camera.StopGrabbing()
        source._set_up()
        assert source.read("ExposureAuto") == "Off"
    assert np.array_equal([frame.pixels for frame in frames], pictures)
    assert spoilt.pixels is None


@needs_pylon
@pytest.mark.parametrize(("address", "cause"), [("basler", "0815-0000, 0815-0001"), ("basler:77", "77 was not found")])
def test_basler_never_guesses_which_camera_is_meant(address, cause):
    with reading(camera(address)) as items, pytest.raises(SourceLost, match=cause):
        first(items)


def open_basler(wanted=None, earlier=None, changes=(), serial="0815-0000"):
    """Each opening of the emulator is a power-on. `changes` are made before the station's set-up."""
    source = BaslerCamera(serial, wanted, TriggerMode.EVERY, "Line1", earlier)
    with source.connect() as (source._name, source._serial):
        for change in changes:
            source.write(*change)
        return source._set_up()


ADJUSTED = {"BinningHorizontal": 2, "BinningVerticalMode": "Average", "Width": 320, "Height": 200, "OffsetX": 1600}
ADJUSTED |= {"OffsetY": 3000, "ReverseX": True, "Gamma": 0.5, "BlackLevel": 4.0, "GevSCPSPacketSize": 8192}
ADJUSTED |= {"TriggerActivation": "FallingEdge", "LineInverter": True}


@needs_pylon
@pytest.mark.parametrize("known_from", ["the recipe", "the first opening", "the first opening, under an old recipe"])
def test_the_whole_set_up_is_back_after_a_power_cut(tmp_path, known_from):
    taught = open_basler(changes=ADJUSTED.items()).setup
    stored = dict(taught.features) | dict(zip(("Width", "Height"), taught.size, strict=True))
    assert {name: stored.get(name, stored.get(f"Line1/{name}")) for name in ADJUSTED} == ADJUSTED
    assert open_basler().setup != taught
    if known_from == "the recipe":
        DocumentKind(object).write(tmp_path / "camera.json", taught)
        wanted = DocumentKind(CameraSetup).read(tmp_path / "camera.json")
        with reading(camera("basler:0815-0000", wanted=wanted)) as items:
            opened = first(items, Opened)
    else:
        opened = open_basler(replace(taught, device="", features=()) if "old" in known_from else None, taught)
    assert (opened.setup, opened.refused) == (taught, ())


@needs_pylon
def test_a_large_picture_is_restored_on_a_camera_that_was_left_looking_at_a_corner():
    taught = open_basler(changes=[("Width", 4000), ("OffsetX", 64)]).setup
    opened = open_basler(taught, changes=ADJUSTED.items())
    assert (opened.setup, opened.refused) == (taught, ())


@needs_pylon
def test_another_camera_takes_the_set_up_without_the_wiring_and_names_what_it_lacks():
    taught = open_basler(changes=ADJUSTED.items()).setup
    lacking = ("DecimationHorizontal", 2), ("DecimationVertical", 1)
    opened = open_basler(replace(taught, features=taught.features + lacking), serial="0815-0001")
    features = dict(opened.setup.features)
    assert (features["OffsetX"], features["Line1/LineInverter"]) == (1600, False)
    assert features["GevSCPSPacketSize"] != ADJUSTED["GevSCPSPacketSize"]
    assert opened.refused == ("DecimationHorizontal",)
    assert "lock its DecimationHorizontal." in refusals(opened)


def test_a_set_up_of_the_first_release_opens_and_is_not_a_change_once_more_is_known(tmp_path):
    released = {"kind": "basler", "identity": "Basler 7", "size": [320, 200], "pixel_format": "Mono8"}
    DocumentKind(object).write(
        tmp_path / "camera.json", released | {"exposure": 5.0, "gain": 0.0, "white_balance": [], "focus": None}
    )
    old = DocumentKind(CameraSetup).read(tmp_path / "camera.json")
    new = replace(old, device="7", features=(("OffsetX", 16),))
    summary = SimpleNamespace(limit=30, view=SimpleNamespace(framing=Framing()), belt=None)

    def risks(before, after):
        return Comparison(1, *(SimpleNamespace(**vars(summary), camera=each) for each in (before, after)), []).risks

    assert risks(old, new) == risks(None, new) == []
    changes = replace(new, features=(("OffsetX", 32),)), replace(new, gain=1.0), replace(new, identity="Basler 8"), None
    assert all(risks(new, changed) for changed in changes)
    assert risks(old, replace(new, gain=1.0))


@needs_pylon
def test_a_lone_basler_is_not_replaced_by_another_on_a_reconnect(monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "1")
    source = camera("basler")
    with reading(source) as items:
        opened = first(items, Opened)
    monkeypatch.setenv("PYLON_CAMEMU", "2")
    with reading(source) as items:
        assert first(items, Opened).setup.identity == opened.setup.identity
    monkeypatch.setenv("PYLON_CAMEMU", "1")
    gone = BaslerCamera("", None, TriggerMode.EVERY, "Line1", replace(opened.setup, device="0815-0001"))
    with reading(gone) as items, pytest.raises(SourceLost, match="0815-0001 was not found"):
        first(items)


@needs_pylon
@pytest.mark.parametrize("mode", [TriggerMode.HARDWARE, TriggerMode.PLC])
def test_an_unplugged_basler_is_noticed_between_triggers(mode):
    with reading(source := BaslerCamera("0815-0000", None, mode, "Software")) as items:
        assert (first(items, Opened).triggered, next(items)) == (True, None)
        source.camera.FirePnPCallback.Execute()
        with pytest.raises(SourceLost, match="has stopped answering"):
            list(itertools.islice(items, 5))


WIDTH_IN_A_REGISTER = """<RegisterDescription ModelName="Test" VendorName="Test" StandardNameSpace="None"
  SchemaMajorVersion="1" SchemaMinorVersion="1" SchemaSubMinorVersion="0" MajorVersion="1" MinorVersion="0"
  SubMinorVersion="0" ProductGuid="00000000-0000-0000-0000-000000000001"
  VersionGuid="00000000-0000-0000-0000-000000000002" xmlns="http://www.genicam.org/GenApi/Version_1_1">
  <Category Name="Root"><pFeature>Width</pFeature></Category>
  <Integer Name="Width"><pValue>WidthRegister</pValue></Integer>
  <IntReg Name="WidthRegister"><Address>0</Address><Length>4</Length><AccessMode>RW</AccessMode><pPort>Device</pPort>
    <Cachable>WriteThrough</Cachable><Sign>Unsigned</Sign><Endianess>LittleEndian</Endianess></IntReg>
  <Port Name="Device"/>
</RegisterDescription>"""


@needs_genicam
@pytest.mark.parametrize("waiting", ["_wired", "_requested"])
def test_an_unplugged_genicam_camera_is_noticed_although_genapi_has_its_values_cached(waiting):
    from genicam import genapi

    class Cable(genapi.AbstractPort):
        plugged_in = True

        def get_access_mode(self):
            return genapi.EAccessMode.RW

        def read(self, address, length):
            if not self.plugged_in:
                raise OSError("no answer")
            return (640).to_bytes(length, "little")

    source = GenICamCamera("", None, TriggerMode.HARDWARE, "Line1")
    source._nodes, source.grab = genapi.NodeMap(), lambda timeout_s: None
    source._nodes.load_xml_from_string(WIDTH_IN_A_REGISTER)
    source._nodes.connect(cable := Cable(), "Device")
    items = getattr(source, waiting)(threading.Event())
    assert (next(items), source.read("Width")) == (None, 640)
    cable.plugged_in = False
    assert source.read("Width") == 640
    with pytest.raises(SourceLost, match="has stopped answering"):
        next(items)


@pytest.mark.parametrize(
    ("grabs", "expected"),
    [
        ([7, -(2**64 - 1), 9], "+-+"),
        ([-(2**64 - 1), 5, 6], "-++"),
        ([700, -0.0, 702], "+-+"),
        ([7, -9, 10], "+--+"),
        ([7, -(2**64 - 1), 11], "+---+"),
        ([65534, 65535, 1], "+++"),
        ([65535, 0, 1], "+++"),
        ([65534, 2], "+--+"),
        ([65535, -(2**64 - 1), 2], "+-+"),
        ([65535, 65538], "+--+"),
        ([4000, 1, 2], "+++"),
    ],
)
def test_each_picture_of_a_wired_camera_counts_once_whatever_its_block_id(grabs, expected):
    """A number with a minus sign is a failed grab, and so is a - in what is expected."""
    script = iter([Grab(int(abs(each)), None if str(each)[0] == "-" else PIXELS) for each in grabs])
    source, stop = BaslerCamera("", None, TriggerMode.HARDWARE, "Line1"), threading.Event()
    source.grab, source.answers = lambda timeout_s: next(script, None), lambda: True
    frames = itertools.takewhile(bool, source._wired(stop))
    assert "".join("-" if frame.pixels is None else "+" for frame in frames) == expected


@pytest.fixture
def producer():
    return f"genicam:{Path(find_spec('genicam').origin).parent / 'viky.cti'}#1"


@needs_genicam
@pytest.mark.parametrize(("pixel_format", "shape"), [("RGBa8", (400, 400, 3)), ("Mono8", (400, 400))])
def test_genicam_streams_when_it_has_no_trigger_and_names_what_it_refuses(producer, pixel_format, shape):
    wanted = CameraSetup("genicam", "", None, pixel_format, exposure=100)
    with reading(camera(producer, TriggerMode.PLC, wanted)) as items:
        opened, frames = first(items, Opened), [first(items) for _ in range(3)]
    assert (opened.triggered, opened.refused, opened.setup.identity[-6:]) == (False, ("exposure",), "Viky 1")
    assert {frame.pixels.shape for frame in frames} == {shape}


@needs_genicam
def test_a_hardware_trigger_is_refused_by_a_camera_without_one(producer):
    with reading(camera(producer, TriggerMode.HARDWARE)) as items, pytest.raises(SourceLost, match="no trigger input"):
        first(items)


@needs_genicam
def test_a_genicam_camera_that_was_opened_is_the_only_one_for_a_reconnect(producer):
    with reading(camera(producer)) as items:
        earlier = first(items, Opened).setup
    lone = producer.removeprefix("genicam:").partition("#")[0]
    with reading(GenICamCamera(lone, None, TriggerMode.EVERY, "Line1", earlier)) as items:
        assert first(items, Opened).setup == earlier
    gone = GenICamCamera(lone, None, TriggerMode.EVERY, "Line1", replace(earlier, device="9"))
    with reading(gone) as items, pytest.raises(SourceLost, match="9 was not found"):
        first(items)


def packed_row(values, bits, paired):
    if not paired:
        run = sum(int(value) << bits * place for place, value in enumerate(values))
        return run.to_bytes(-(-len(values) * bits // 8), "little")
    low = 2 ** (bits - 8)
    pairs = zip(values[::2], values[1::2], strict=True)
    return bytes(int(byte) for a, b in pairs for byte in (a // low, a % low + 16 * (b % low), b // low))


@needs_genicam
@pytest.mark.parametrize("padding", [0, 3])
@pytest.mark.parametrize(
    "pixel_format", ["Mono10Packed", "BayerRG10Packed", "Mono12Packed", "Mono10p", "BayerGB12p", "Mono14p"]
)
def test_packed_pixels_arrive_with_every_bit(pixel_format, padding):
    from genicam import gentl

    bits, paired = int(re.search("1[024]", pixel_format)[0]), pixel_format.endswith("Packed")
    truth = np.random.default_rng(0).integers(0, 2**bits, (6, 10), np.uint16)
    raw = b"".join(packed_row(row, bits, paired) + b"\xff" * padding for row in (truth if padding else [truth.ravel()]))
    queued, source = [], GenICamCamera("", None, TriggerMode.EVERY, "Line1")
    buffer = SimpleNamespace(raw_buffer=raw, padding_x=padding, image_offset=0, frame_id=1)
    buffer.payload_type = gentl.PAYLOADTYPE_INFO_IDS.PAYLOAD_TYPE_IMAGE
    buffer.parent = SimpleNamespace(queue_buffer=queued.append)
    source._camera = SimpleNamespace(try_fetch=lambda **_: buffer)
    source.read = {"PixelFormat": pixel_format, "Width": 10, "Height": 6}.get
    assert np.array_equal(source.grab(1).pixels, to_pixels(truth.ravel(), pixel_format, 10, 6))
    buffer.raw_buffer = raw[:-4]
    assert (source.grab(1).pixels, len(queued)) == (None, 2)


@pytest.mark.parametrize(("name", "red_at"), [("RG", (0, 0)), ("GR", (0, 1)), ("GB", (1, 0)), ("BG", (1, 1))])
def test_a_bayer_pattern_gives_the_right_colours_at_full_depth(name, red_at):
    mosaic = np.zeros((8, 10), np.uint16)  # Two columns are padding.
    mosaic[red_at[0] :: 2, red_at[1] :: 2] = 4000
    assert to_pixels(mosaic.ravel(), f"Bayer{name}12p", 8, 8)[3, 3].tolist() == [4000, 0, 0]


def test_a_missing_library_gives_the_install_line(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(Refusal, match=r'pip install "ism-desktop\[basler\]"'):
        create_source(SourceChoice(SourceKind.BASLER), TriggerMode.EVERY, None)
