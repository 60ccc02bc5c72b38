"""Every screen, in every language."""

import ast
import re
import shutil
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit

from ism_desktop.teaching import demo
from ism_desktop.ui import theme
from tests.support import ROOT, python
from tools.screenshots import tour

TRANSLATIONS = ROOT / "resources/translations"


@pytest.mark.parametrize(("language", "word"), [("en", "Teach"), ("de", "Einlernen"), ("ja", "学習")])
def test_nothing_is_cut_off_unnamed_or_read_as_markup_on_a_small_panel(hands, language, word, monkeypatch):
    monkeypatch.setattr(demo, "_GOOD_PARTS", 12)
    hands.session.change_settings({"trigger": "key"})
    for screen in tour(hands, language, quick=True):
        hands.redraw()
        assert hands.cramped() == [], screen
        assert hands.window.minimumSizeHint().height() <= 720, screen  # A title bar and a task bar take the rest.
    assert hands.tabs["teach"].text() == word
    controls = [
        widget
        for kind in (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView)
        for widget in hands.window.findChildren(kind)
    ]
    assert not [each for each in controls if type(each).__module__.startswith("ism_") and not each.accessibleName()]
    assert {label.textFormat() for label in hands.window.findChildren(QLabel) if label.text()} == {
        Qt.TextFormat.PlainText
    }


@pytest.mark.parametrize("language", ["de", "ja"])
def test_each_text_is_translated_with_the_same_blanks(language):
    for message in ElementTree.parse(TRANSLATIONS / f"{language}.ts").iter("message"):
        source, translation = message.findtext("source"), message.find("translation")
        assert translation.text and not translation.attrib, source
        assert re.findall("{.*?}", translation.text) == re.findall("{.*?}", source), source


def test_the_translations_are_up_to_date_with_the_source(tmp_path):
    copy = shutil.copytree(TRANSLATIONS, tmp_path / "translations")
    assert python("tools/translations.py", copy).returncode == 0
    for file in TRANSLATIONS.iterdir():
        assert (copy / file.name).read_bytes() == file.read_bytes(), "run tools/translations.py"
    known = {message.findtext("source") for message in ElementTree.parse(TRANSLATIONS / "de.ts").iter("message")}
    nodes = (node for file in ROOT.glob("ism_desktop/**/*.py") for node in ast.walk(ast.parse(file.read_bytes())))
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"]
    assert {ast.literal_eval(call.args[0]) for call in calls} == known


@pytest.mark.parametrize(
    ("screen", "scale"), [((1366, 768), 1), ((1920, 1080), 1.25), ((3840, 2160), 2.5), ((1280, 800), 0.94)]
)
def test_the_window_is_scaled_to_the_screen(screen, scale):
    assert theme.fitting_scale(*screen) == scale
