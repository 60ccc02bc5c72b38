"""Shares are told from local disks. The table of mounts, Windows' drive types and its registry are stand-ins."""

import contextlib
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.devices.sources.folder.source import FolderSource
from ism_desktop.station.doctor import CHECKS
from ism_desktop.storage import shares
from ism_desktop.storage.folders import claim_data_folder
from ism_desktop.storage.shares import cache_lifetime_s
from tests.rigs.frames import first, reading
from tests.support import save

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no table of mounts")


@pytest.fixture
def mount(monkeypatch):
    table = psutil.disk_partitions(all=True)
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: table)
    return lambda path, kind, options="rw": table.append(
        SimpleNamespace(mountpoint=str(path), fstype=kind, opts=options)
    )


@pytest.fixture
def registry(monkeypatch):
    """This is Windows, with Z: mapped to a share."""

    def query(key, name):
        if name not in values:
            raise FileNotFoundError(name)
        return values[name], 4

    values = {}
    kernel = SimpleNamespace(GetDriveTypeW=lambda root: 4 if root == "Z:\\" else 3)
    winreg = SimpleNamespace(HKEY_LOCAL_MACHINE=0, OpenKey=lambda *_: contextlib.nullcontext(), QueryValueEx=query)
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    monkeypatch.setattr(shares, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(shares, "ctypes", SimpleNamespace(windll=SimpleNamespace(kernel32=kernel)))
    monkeypatch.setattr(Path, "resolve", lambda path: path)
    return values


def test_a_local_folder_is_never_stale(tmp_path):
    assert cache_lifetime_s(tmp_path) == cache_lifetime_s(tmp_path / "not yet") == 0


@on_posix
@pytest.mark.parametrize(
    ("kind", "options", "seconds"),
    [
        ("nfs4", "rw,vers=4.2", 60),
        ("nfs", "rw,acregmin=0,acregmax=0,acdirmin=0,acdirmax=0,noac", 0),
        ("nfs", "rw,acregmax=5", 60),
        ("cifs", "rw,cache=strict,actimeo=1", 1),
        ("cifs", "rw,acdirmax=30,acregmax=2", 30),
        ("fuse.sshfs", "rw", 20),
        ("ext4", "rw", 0),
    ],
)
def test_a_mount_is_as_stale_as_its_options_allow(mount, tmp_path, kind, options, seconds):
    mount(tmp_path / "line", "autofs")
    mount(tmp_path / "line", kind, options)
    mount(tmp_path / "line/local", "ext4")
    (tmp_path / "link").symlink_to(tmp_path / "line")
    assert cache_lifetime_s(tmp_path / "line/camera") == cache_lifetime_s(tmp_path / "link") == seconds
    assert cache_lifetime_s(tmp_path / "line2") == cache_lifetime_s(tmp_path / "line/local/camera") == 0


@pytest.mark.parametrize(
    ("path", "seconds"),
    [(r"Z:\line", 10), (r"\\server\line", 10), (r"\\?\UNC\server\line", 10), (r"C:\line", 0), (r"\\?\C:\line", 0)],
)
def test_a_mapped_drive_is_a_share_like_any_other(registry, path, seconds):
    assert cache_lifetime_s(Path(path)) == seconds


def test_windows_says_how_long_it_caches_and_only_the_caches_that_are_on_are_named(registry):
    registry |= {"DirectoryCacheLifetime": 0, "FileInfoCacheLifetime": 30, "FileNotFoundCacheLifetime": 0}
    share = shares.share_of(Path(r"Z:\line"))
    assert (share.cache_s, share.cure.partition("Set-SmbClientConfiguration ")[2]) == (30, "-FileInfoCacheLifetime 0")
    registry["FileInfoCacheLifetime"] = 0
    assert cache_lifetime_s(Path(r"Z:\line")) == 0


@on_posix
def test_the_history_is_not_kept_on_a_mounted_share(mount, home):
    mount(home.parent, "cifs", "rw,actimeo=0")
    for attempt in (claim_data_folder, lambda: CHECKS["Data folder"](None)):
        with pytest.raises(Refusal, match="cannot be kept on the share"):
            attempt()
    assert not home.exists()


@on_posix
def test_doctor_says_what_to_set_for_a_watched_share(mount, command, tmp_path):
    (watched := tmp_path / "line").mkdir()
    command("settings", f"source={watched}")
    mount(watched, "nfs4")
    with pytest.raises(Refusal, match=r"up to 60 s late.*actimeo=0"):
        CHECKS["Share"](None)
    mount(watched, "nfs4", "rw,noac")
    assert "within 0 s" in CHECKS["Share"](None)


@on_posix
@pytest.mark.parametrize(("options", "may_be_lost"), [("rw", True), ("rw,noac", False)])
def test_a_file_that_is_written_over_behind_a_cache_may_have_hidden_a_part(mount, tmp_path, options, may_be_lost):
    save(latest := tmp_path / "line/latest.png", Simulation(0).part(0).pixels)
    save(newer := tmp_path / "newer.png", Simulation(0).part(1).pixels)
    mount(latest.parent, "nfs4", options)
    with reading(FolderSource(latest.parent, None)) as items:
        assert not first(items).lost
        time.sleep(2)  # The line's cycle: far longer than a look takes, and far shorter than the cache lasts.
        newer.replace(latest)
        assert first(items).lost is may_be_lost
