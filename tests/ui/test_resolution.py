"""Choosing a USB camera and its resolution in step 1, on a stand-in."""

import pytest

from ism_desktop.storage.settings import read_settings
from tests.rigs.webcams import Pc, Webcam


@pytest.fixture
def step(hands, monkeypatch, tmp_path):
    Pc(monkeypatch, tmp_path).plug(Webcam(100, "A1", name="HD Pro Webcam C920"))
    hands.press(hands.home.new_button)
    return hands.teach.camera


def shows(hands, width, height):
    camera, button = hands.session.camera, hands.teach.camera.resolution_button
    hands.until(
        lambda: (frame := camera.frame) and frame.pixels is not None and frame.pixels.shape[:2] == (height, width)
    )
    hands.until(lambda: button.text().split() == f"Resolution: {width} x {height}".split())


def test_the_camera_is_stored_by_name_and_its_resolution_with_the_recipe(hands, step):
    hands.pick(step.source_button, "USB camera HD Pro Webcam C920")
    shows(hands, 1920, 1080)
    assert read_settings().source.address.startswith("HD_Pro_Webcam_C920-")
    hands.pick(step.resolution_button, "800 x 600")
    shows(hands, 800, 600)
    hands.pick(step.resolution_button, "Another")
    hands.answer("1300x700")
    hands.told("no resolution of 1300 x 700. It now takes 1280 x 720")
    assert hands.editor.draft.training_set.camera.size == (1280, 720)
    hands.editor.draft.undo()
    shows(hands, 800, 600)
    hands.pick(step.resolution_button, "The camera's best")
    shows(hands, 1920, 1080)
    hands.until(lambda: hands.editor.draft.training_set.camera.size == (1920, 1080))
    hands.press(step.reset_button)
    assert (hands.editor.draft.training_set.camera, hands.session.camera.on) == (None, False)


def test_the_camera_joins_pictures_from_files_at_their_resolution(hands, step, parts):
    hands.add("good", parts.good)
    hands.go("teach", "camera")
    hands.pick(step.source_button, "USB camera")
    shows(hands, 640, 480)
