"""The history's database: its schema, and the one connection that writes."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.part_result import Correction, Part
from ism_desktop.core.records import WatchedFile
from ism_desktop.storage.documents import TooNew
from ism_desktop.storage.files import rename, unused_path
from ism_desktop.storage.folders import data_folder
from ism_desktop.storage.history.rows import COLUMNS, SELECTED, PictureState, storable, to_row

# One script for each version of the schema. A released script never changes.
_MIGRATIONS = (
    """
    CREATE TABLE parts (
        number INTEGER PRIMARY KEY, time REAL NOT NULL, image TEXT NOT NULL, score REAL, threshold REAL,
        verdict TEXT NOT NULL, x REAL, y REAL, reason TEXT NOT NULL, recipe TEXT NOT NULL, version INTEGER NOT NULL,
        shift TEXT NOT NULL, lot TEXT NOT NULL, tag INTEGER NOT NULL, purpose TEXT NOT NULL,
        simulated INTEGER NOT NULL, correction TEXT NOT NULL, defect TEXT NOT NULL
    ) STRICT;
    CREATE INDEX parts_by_time ON parts (time);
    CREATE INDEX parts_by_lot ON parts (lot);
    CREATE INDEX parts_corrected ON parts (correction) WHERE correction != '';
    CREATE TABLE pictures (
        number INTEGER PRIMARY KEY, file TEXT NOT NULL, bytes INTEGER NOT NULL, passing INTEGER NOT NULL, heat BLOB
    ) STRICT;
    CREATE INDEX pictures_passing ON pictures (number) WHERE passing;
    CREATE TABLE audit (
        id INTEGER PRIMARY KEY, time REAL NOT NULL, who TEXT NOT NULL, event TEXT NOT NULL, detail TEXT NOT NULL
    ) STRICT;
    CREATE TABLE files (
        folder TEXT, name TEXT, size INTEGER NOT NULL, modified_ns INTEGER NOT NULL, sha256 TEXT NOT NULL,
        time REAL NOT NULL, PRIMARY KEY (folder, name)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
    """,
    """
    ALTER TABLE parts ADD COLUMN picture TEXT NOT NULL DEFAULT '';
    UPDATE parts SET picture = 'kept' WHERE number IN (SELECT number FROM pictures);
    CREATE INDEX parts_awaiting_picture ON parts (number) WHERE picture = 'waiting';
    ALTER TABLE pictures ADD COLUMN closeness REAL NOT NULL DEFAULT 0;
    UPDATE pictures SET passing = (verdict = 'OK' AND correction = ''), closeness = ifnull(score / threshold, 0)
        FROM parts WHERE parts.number = pictures.number;
    DROP INDEX pictures_passing;
    CREATE INDEX pictures_passing ON pictures (closeness) WHERE passing;
    CREATE INDEX pictures_by_size ON pictures (bytes);
    ALTER TABLE files ADD COLUMN fingerprint BLOB NOT NULL DEFAULT x'';
    CREATE INDEX files_by_content ON files (sha256);
    CREATE TABLE gaps (first INTEGER NOT NULL, last INTEGER PRIMARY KEY, cause TEXT NOT NULL) STRICT;
    CREATE TABLE clock_jumps (before INTEGER NOT NULL, seconds REAL NOT NULL) STRICT;
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)
_FILE = "history.sqlite"


def history_folder() -> Path:
    return data_folder() / "history"


def _version(database: sqlite3.Connection, path: Path) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise TooNew(tr("{} was written by a newer ISM Desktop (schema {}). Update this PC.").format(path, version))
    return version


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(folder: Path) -> None:
    """With its log, for whoever can mend it."""
    aside = unused_path(folder / "damaged")
    aside.mkdir()
    for path in folder.glob(f"{_FILE}*"):
        rename(path, aside / path.name)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection that works beside a running station. Where there is no history yet, it is an empty one."""
    path = folder / _FILE
    try:
        if path.exists() and path.stat().st_size:  # SQLite would delete the log of an emptied file.
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)) as database:
                if _version(database, path):
                    yield database
                    return
        with closing(sqlite3.connect(":memory:", check_same_thread=False)) as database:
            database.executescript("".join(_MIGRATIONS))
            yield database
    except sqlite3.DatabaseError as error:
        raise Refusal(
            tr("The history {} cannot be read: {}. Restore it from a backup, or move it away.").format(path, error)
        ) from error


class History:
    """For one thread, in the one station that holds the data folder. Changes last from the end of `transaction`."""

    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / _FILE
        folder.mkdir(parents=True, exist_ok=True)
        if not (path.exists() and path.stat().st_size) and path.with_name(f"{_FILE}-wal").exists():
            set_aside(folder)
        self.database = sqlite3.connect(path, timeout=1, check_same_thread=False)
        try:
            version = _version(self.database, path)
            self.database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            self.database.execute("PRAGMA journal_size_limit = 16000000")
            if scripts := "".join(_MIGRATIONS[version:]):
                # One transaction, so that a kill or a full disk leaves the file as the old program can read it.
                self.database.executescript(f"BEGIN; {scripts} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;")
            self.database.execute("SELECT max(number) FROM parts")
            self.is_new, self._inode = not version, path.stat().st_ino
        except BaseException:
            self.database.close()
            raise

    def transaction(self) -> sqlite3.Connection:
        return self.database

    def is_in_place(self) -> bool:
        """SQLite would go on writing to a file that was moved away, deleted or emptied."""
        try:
            status = (self.folder / _FILE).stat()
        except FileNotFoundError:
            return False
        return status.st_ino == self._inode and status.st_size > 0

    def close(self) -> None:
        if not self.is_in_place():
            with suppress(sqlite3.Error):  # The latest parts belong with the rest, wherever that is now.
                self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.database.close()

    def add_parts(self, parts: Sequence[Part], pictured: Collection[int] = ()) -> None:
        """`pictured` are the numbers of those whose pictures are to follow."""
        # A commit that reported a failure may have gone through, and is then tried again.
        insert = f"INSERT INTO parts ({SELECTED}, picture) VALUES ({'?, ' * len(COLUMNS)}?) ON CONFLICT DO NOTHING"
        rows = ([*to_row(part), PictureState.WAITING if part.number in pictured else ""] for part in parts)
        self.database.executemany(insert, rows)

    def set_picture(self, number: int, state: PictureState) -> None:
        self.database.execute("UPDATE parts SET picture = ? WHERE number = ?", (state, number))

    def drop_waiting_pictures(self, apart_from: Collection[int]) -> list[int]:
        """Those that will never come. Gives their numbers."""
        waiting = self.database.execute("SELECT number FROM parts WHERE picture = 'waiting' ORDER BY number")
        dropped = [number for (number,) in waiting if number not in apart_from]
        for number in dropped:
            self.set_picture(number, PictureState.DROPPED)
        return dropped

    def add_gap(self, first: int, last: int, cause: str) -> None:
        self.database.execute("REPLACE INTO gaps (first, last, cause) VALUES (?, ?, ?)", (first, last, cause))

    def add_file(self, file: WatchedFile, time: float) -> None:
        row = storable(file.folder), storable(file.name), file.size, file.modified_ns, file.sha256, time
        columns = "folder, name, size, modified_ns, sha256, time, fingerprint"
        self.database.execute(f"REPLACE INTO files ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, file.fingerprint))

    def forget_files(self, folder: str, present: Collection[str], before: float) -> None:
        before -= self.database.execute("SELECT total(seconds) FROM clock_jumps WHERE seconds > 0").fetchone()[0]
        old = self.database.execute("SELECT name FROM files WHERE folder = ? AND time < ?", (storable(folder), before))
        gone = {name for (name,) in old} - set(map(storable, present))
        self.database.executemany(
            "DELETE FROM files WHERE folder = ? AND name = ?", ((storable(folder), name) for name in gone)
        )

    def note(self, time: float, who: str, event: str, detail: str) -> None:
        row = time, storable(who), event, storable(detail)
        self.database.execute("INSERT INTO audit (time, who, event, detail) VALUES (?, ?, ?, ?)", row)

    def correct(self, number: int, correction: Correction, defect: str) -> None:
        """It sits beside the verdict, which never changes. Its picture is then kept like that of a reject."""
        row = correction, storable(defect), number
        self.database.execute("UPDATE parts SET correction = ?, defect = ? WHERE number = ?", row)
        self.database.execute("UPDATE pictures SET passing = 0 WHERE number = ?", (number,))

    def rename_recipe(self, old: str, new: str) -> None:
        self.database.execute("UPDATE parts SET recipe = ? WHERE recipe = ?", (storable(new), storable(old)))

    def set_fact(self, name: str, value: str) -> None:
        self.database.execute("REPLACE INTO facts (name, value) VALUES (?, ?)", (storable(name), storable(value)))


def fact(database: sqlite3.Connection, name: str) -> str:
    row = database.execute("SELECT value FROM facts WHERE name = ?", (storable(name),)).fetchone()
    return str(row[0]) if row else ""


def judged_file(
    database: sqlite3.Connection, folder: str, column: Literal["name", "sha256"], value: str
) -> WatchedFile | None:
    """By its name, or any one with this content."""
    # Left alone, SQLite would go through all the files of the folder for a checksum.
    table = "files INDEXED BY files_by_content" if column == "sha256" else "files"
    query = (
        f"SELECT name, size, modified_ns, sha256, fingerprint FROM {table} WHERE folder = ? AND {column} = ? LIMIT 1"
    )
    row = database.execute(query, (storable(folder), storable(value))).fetchone()
    if row is None:
        return None
    name, size, modified_ns, sha256, fingerprint = row
    return WatchedFile(
        folder=folder, name=name, size=size, modified_ns=modified_ns, sha256=sha256, fingerprint=fingerprint
    )
