"""Each kind of document goes through its own formats."""

import json
import sys
from dataclasses import dataclass, replace

import pytest

from ism_desktop.storage import documents
from ism_desktop.storage.documents import Damaged, DocumentKind, TooNew
from ism_desktop.storage.settings import read_settings


@dataclass(frozen=True)
class Lamp:
    warm_up_ms: int


FIRST = DocumentKind(dict, private=True)
SECOND = replace(FIRST, upgrades=(lambda old: {"warm_up_s": old["minutes"] * 60},))
THIRD = DocumentKind(Lamp, (*SECOND.upgrades, lambda old: {"warm_up_ms": old["warm_up_s"] * 1000}), private=True)


@pytest.fixture
def path(tmp_path):
    FIRST.write(path := tmp_path / "lamp.json", {"minutes": 2})
    return path


def stored(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


def test_reading_applies_each_later_upgrade_in_turn_and_writes_nothing(path):
    before = stored(path)
    assert (THIRD.read(path), stored(path)) == (Lamp(120_000), before)
    SECOND.write(path, {"warm_up_s": 3})
    assert THIRD.read(path) == Lamp(3000)


def test_the_first_writing_keeps_a_copy_of_the_old_format_and_later_ones_leave_it_alone(path):
    old = path.read_bytes()
    for warm_up_ms in (1, 2):
        THIRD.write(path, Lamp(warm_up_ms))
    assert stored(path) == {"lamp.json": path.read_bytes(), "lamp.format1.json": old}
    assert (json.loads(path.read_bytes())["format"], THIRD.read(path)) == (3, Lamp(2))
    assert sys.platform == "win32" or {each.stat().st_mode & 0o777 for each in path.parent.iterdir()} == {0o600}


def test_a_second_upgrade_after_a_return_to_the_old_program_keeps_both_copies(path):
    THIRD.write(path, Lamp(1))
    path.unlink()
    FIRST.write(path, {"minutes": 5})
    THIRD.write(path, Lamp(1))
    assert sorted(FIRST.read(copy)["minutes"] for copy in path.parent.glob("lamp.format1*")) == [2, 5]


@pytest.mark.parametrize("room_for", [0, 1])
def test_an_upgrade_on_a_full_disk_leaves_the_old_file_and_can_be_repeated(path, monkeypatch, room_for):
    old, write, room = path.read_bytes(), documents.write_atomically, iter(range(room_for))

    def until_full(*arguments):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")
        write(*arguments)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(documents, "write_atomically", until_full)
        THIRD.write(path, Lamp(1))
    assert path.read_bytes() == old
    THIRD.write(path, Lamp(1))
    assert sorted(stored(path)) == ["lamp.format1.json", "lamp.json"]


@pytest.mark.parametrize("rest", [{}, {"sha256": ["another", "kind"], "body": 1}])
def test_a_newer_file_is_neither_read_nor_written_over(path, rest):
    path.write_text(json.dumps({"format": 4} | rest))
    before = stored(path)
    for use in (lambda: THIRD.read(path), lambda: THIRD.write(path, Lamp(1))):
        with pytest.raises(TooNew, match=r"lamp\.json was saved by a newer ISM Desktop \(format 4\)"):
            use()
    assert stored(path) == before


@pytest.mark.parametrize("content", [{}, {"minutes": None}, []])
def test_what_an_upgrade_cannot_take_is_damage(path, content):
    FIRST.write(path, content)
    with pytest.raises(Damaged, match="cannot be read"):
        THIRD.read(path)


def test_a_certificate_that_format_1_named_from_the_working_folder_stays_the_same_file(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FIRST.write(home / "settings.json", {"mqtt": {"ca_file": "plant.pem"}})
    assert read_settings().mqtt.ca_file == str(tmp_path / "plant.pem")
