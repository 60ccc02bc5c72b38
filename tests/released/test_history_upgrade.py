"""The released history is upgraded wholly or not at all."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ism_desktop.storage.history import database
from ism_desktop.storage.history.database import SCHEMA_VERSION, History, history_folder, is_damage
from tests.support import python

KILLED = """
import os, sqlite3
from ism_desktop.storage.history.database import History, history_folder

def connect(*arguments, plain=sqlite3.connect, **options):
    connection = plain(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # So that unfinished changes reach the disk.
    connection.set_trace_callback(lambda statement: "COMMIT" in statement and os._exit(9))
    return connection

sqlite3.connect = connect
History(history_folder())
"""


def dump(folder):
    with closing(sqlite3.connect(folder / "history.sqlite")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def upgraded(folder):
    History(folder).close()
    return dump(folder)


@pytest.fixture
def before():
    found = dump(history_folder())
    assert found[0] == 1
    return found


@pytest.fixture
def after(tmp_path):
    found = upgraded(shutil.copytree(history_folder(), tmp_path / "undisturbed"))
    assert found[0] == SCHEMA_VERSION
    return found


def test_a_kill_before_its_end_leaves_the_old_history(before, after):
    assert python("-c", KILLED).returncode == 9
    assert (history_folder() / "history.sqlite-wal").stat().st_size > 0
    assert (dump(history_folder()), upgraded(history_folder())) == (before, after)


def test_a_full_disk_leaves_the_old_history_and_is_not_taken_for_damage(before, after, monkeypatch):
    def connect(*arguments, plain=sqlite3.connect, **options):
        connection = plain(*arguments, **options)
        pages = connection.execute("PRAGMA page_count").fetchone()[0]
        connection.execute(f"PRAGMA max_page_count = {pages + 2}")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        with pytest.raises(sqlite3.Error, match="full") as failure:
            History(history_folder())
    assert not is_damage(failure.value)
    assert (dump(history_folder()), upgraded(history_folder())) == (before, after)


def test_a_later_step_that_fails_undoes_the_earlier_ones(before, monkeypatch):
    monkeypatch.setattr(database, "_MIGRATIONS", (*database._MIGRATIONS, "DROP TABLE absent;"))
    monkeypatch.setattr(database, "SCHEMA_VERSION", SCHEMA_VERSION + 1)
    with pytest.raises(sqlite3.Error, match="absent"):
        History(history_folder())
    assert dump(history_folder()) == before
