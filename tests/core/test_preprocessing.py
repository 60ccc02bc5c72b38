from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ism_desktop.core.errors import Refusal
from ism_desktop.core.imaging.geometry import resize
from ism_desktop.core.imaging.preprocessing import Framing, Preprocessor, frame_view
from ism_desktop.core.networks.spec import NETWORKS, RESNET50
from ism_desktop.core.records import Box


@given(st.integers(40, 2500), st.integers(40, 2500), st.floats(0.1, 0.9), st.floats(0.1, 0.9))
def test_a_spot_maps_back_to_its_place_in_any_picture(width, height, across, down):
    picture = np.zeros((height, width), np.uint8)
    x, y, half_x, half_y = int(across * width), int(down * height), width // 20, height // 20
    picture[y - half_y : y + half_y, x - half_x : x + half_x] = 255
    small, to_picture = Preprocessor(frame_view(Framing(), [(width, height)], None)).crop(picture)
    rows, columns = np.indices(small.shape[:2]) + 0.5
    centre = [np.average(along, weights=small[..., 0]) for along in (columns, rows)]
    assert (to_picture @ (*centre, 1))[:2] == pytest.approx((x, y), abs=1)
    assert 50_000 < small.shape[0] * small.shape[1] < 85_000


@pytest.mark.parametrize("column", range(1000, 1024, 3))
def test_a_hairline_survives_shrinking_wherever_it_lies(column):
    picture = np.zeros((3000, 3000), np.uint8)
    picture[:, column] = 255
    assert 0.5 < resize(picture, (256, 256))[100].sum() / (255 * 256 / 3000) < 1.6


@given(st.integers(1100, 4200), st.booleans())
def test_the_last_columns_of_any_picture_are_seen(width, lying):
    picture = np.zeros((600, width), np.uint8)
    picture[:, -4:] = 255
    assert resize(picture.T.copy() if lying else picture, (256, 256)).max() > 0.6 * 255 * 4 * 256 / width


def test_the_networks_pixels_are_spent_on_the_region():
    view = frame_view(Framing(regions=(Box(1000, 500, 400, 100),)), [(4000, 3000)], None)
    assert view.input_size == (512, 128)


def test_areas_that_make_no_sense_are_refused():
    with pytest.raises(Refusal, match="reaches outside the 100 x 100"):
        frame_view(Framing(regions=(Box(50, 50, 60, 10),)), [(100, 100)], None)
    with pytest.raises(Refusal, match="cover everything"):
        Preprocessor(frame_view(Framing(ignored=(Box(0, 0, 100, 100),)), [(100, 100)], None))


def test_the_input_and_the_cells_follow_the_network_that_the_view_names(monkeypatch):
    monkeypatch.setitem(NETWORKS, "other", other := replace(RESNET50, name="other", cell_px=14))
    preprocessor = Preprocessor(frame_view(Framing(detail=2), [(640, 640)], None, other))
    prepared = preprocessor.prepare(np.full((640, 640), 100, np.uint8))
    assert (prepared.pixels.shape, preprocessor.grid.inspected.shape) == ((448, 448, 3), (32, 32))
    assert (prepared.to_picture @ [31, 0, 1])[:2] == pytest.approx([630, 10])
