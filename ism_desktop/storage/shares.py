"""Whether a folder is on another machine, and how long this PC goes on showing what was there."""

import contextlib
import ctypes
import sys
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import psutil

_DRIVE_REMOTE = 4
_WINDOWS_CLIENT = r"SYSTEM\CurrentControlSet\Services\LanmanWorkstation\Parameters"
# With the seconds that hold while they are not set.
_WINDOWS_CACHES = {"DirectoryCacheLifetime": 10, "FileInfoCacheLifetime": 10, "FileNotFoundCacheLifetime": 5}
# For each file system: its caches of files and of folders with their default seconds, and what switches them off.
_NFS = {"acregmax": 60, "acdirmax": 60}, "actimeo=0"
_CIFS = {"acregmax": 1, "acdirmax": 1}, "actimeo=0"
_MOUNTED = {"nfs": _NFS, "nfs4": _NFS, "cifs": _CIFS, "smb3": _CIFS}
# These do not tell their settings, so their defaults are assumed.
_OTHER_MOUNTS_S = {
    "fuse.sshfs": 20,
    "fuse.rclone": 300,
    "fuse.glusterfs": 1,
    "fuse.gvfsd-fuse": 1,
    "smbfs": 1,
    "ceph": 0,
}


@dataclass(frozen=True)
class Share:
    cache_s: float
    """How old a listing or a file's size and time may be."""
    cure: str
    """What to set so that nothing is cached, as a sentence."""


def share_of(path: Path) -> Share | None:
    """None for a local disk. The path need not exist yet."""
    with contextlib.suppress(OSError):  # A share that is down is still a share.
        path = path.resolve()
    return _on_windows(path) if sys.platform == "win32" else _mounted(path.absolute())


def cache_lifetime_s(path: Path) -> float:
    """How stale a listing or a `stat` can be there. It is 0 on a local disk."""
    return share.cache_s if (share := share_of(path)) else 0.0


def _mounted(path: Path) -> Share | None:
    # Of two mounts on one folder, as with an automounter, the later one is seen.
    mounts = [mount for mount in reversed(psutil.disk_partitions(all=True)) if path.is_relative_to(mount.mountpoint)]
    mount = max(mounts, key=lambda mount: len(mount.mountpoint), default=None)
    if mount is None or mount.fstype not in _MOUNTED | _OTHER_MOUNTS_S:
        return None
    if mount.fstype in _OTHER_MOUNTS_S:
        return Share(_OTHER_MOUNTS_S[mount.fstype], f"Mount {mount.mountpoint} with CIFS or NFS and actimeo=0 instead.")
    defaults, switch = _MOUNTED[mount.fstype]
    options = dict(option.partition("=")[::2] for option in mount.opts.split(","))
    lifetimes = (float(options.get(name) or options.get("actimeo") or default) for name, default in defaults.items())
    return Share(0 if "noac" in options else max(lifetimes), f"Mount {mount.mountpoint} with the option {switch}.")


def _on_windows(path: Path) -> Share | None:
    drive = PureWindowsPath(path).drive.removeprefix("\\\\?\\").removeprefix("\\\\.\\")
    by_name = drive.upper().startswith(("\\\\", "UNC"))
    if not by_name and not _is_mapped(drive):
        return None
    lifetimes = {name: _windows_setting(name, default) for name, default in _WINDOWS_CACHES.items()}
    switches = " ".join(f"-{name} 0" for name, seconds in lifetimes.items() if seconds)
    return Share(max(lifetimes.values()), f"As administrator, run in PowerShell: Set-SmbClientConfiguration {switches}")


def _is_mapped(drive: str) -> bool:
    return sys.platform == "win32" and int(ctypes.windll.kernel32.GetDriveTypeW(f"{drive}\\")) == _DRIVE_REMOTE


def _windows_setting(name: str, default: int) -> float:
    if sys.platform == "win32":
        import winreg

        with (
            contextlib.suppress(OSError, ValueError),
            winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, _WINDOWS_CLIENT) as key,
        ):
            return float(winreg.QueryValueEx(key, name)[0])
    return default
