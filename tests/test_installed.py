"""The wheel, installed outside the checkout, for a user with an empty home folder and no network."""

import ast
import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.core.progress import silent
from ism_desktop.storage.weights import find_weights
from tests.rigs.peers import program
from tests.support import ROOT, python, stored_parts

WINDOW = """
from PySide6.QtWidgets import QApplication
import ism_desktop
from ism_desktop.core.i18n import tr
from ism_desktop.ui import theme
theme.apply(app := QApplication())
theme.speak("de")
print(ism_desktop.__file__, app.windowIcon().pixmap(32).width(), tr("Teach"), sep="\\n")
"""


def install_wheel(folder):
    """A new environment with the wheel and the weights. It borrows only the libraries, which would take minutes."""
    built = python("-m", "hatchling", "build", "--target", "wheel", "--directory", folder)
    assert built.returncode == 0, built.stderr
    venv.create(prefix := folder / "environment", symlinks=True)
    flags = "--no-deps", "--no-index", "--no-compile"
    added = python("-m", "pip", "--python", prefix / "bin/python", "install", *flags, *folder.glob("*.whl"))
    assert added.returncode == 0, added.stderr
    (site,) = prefix.glob("lib/*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    (prefix / "share/ism-desktop").mkdir(parents=True)
    shutil.copy(find_weights(RESNET50, silent), prefix / "share/ism-desktop" / RESNET50.weights.file)
    return prefix


def test_the_wheel_works_offline_and_never_tries_a_connection(parts, tmp_path, home):
    calls = tmp_path / "calls"
    trace = [
        program("strace"),
        "-fqqA",
        "--seccomp-bpf",
        "-o",
        calls,
        "-e",
        "trace=connect,sendto,sendmsg,sendmmsg,bind",
    ]
    if subprocess.run([*trace, "true"]).returncode:
        pytest.skip("processes cannot be traced here")
    alone = [program("unshare"), "--user", "--map-root-user", "--net"]
    watched = [*(() if subprocess.run([*alone, "true"]).returncode else alone), *trace]
    prefix, user = install_wheel(tmp_path), tmp_path / "user"
    user.mkdir()
    # Nothing is inherited, since some libraries keep quiet when CI is set.
    variables = {"HOME": str(user), "PATH": os.defpath, "QT_QPA_PLATFORM": "offscreen", "ISM_DESKTOP_HOME": str(home)}

    def run(name, *arguments):
        line = [*watched, prefix / "bin" / name, *map(str, arguments)]
        result = subprocess.run(line, env=variables, cwd=user, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    assert "No fault was found" in run("ism-desktop", "doctor")
    run("ism-desktop", "teach", "plate", "--good", parts.good, "--bad", parts.bad, "--clicks", parts.clicks)
    assert run("ism-desktop", "inspect", "plate", parts.new_bad).count(",NG,") == 10
    source, icon_px, word = run("python", "-c", WINDOW).splitlines()
    assert (Path(source).is_relative_to(prefix), icon_px, word) == (True, "32", "Einlernen")
    line = [*watched, prefix / "bin/ism-desktop-window", "demo"]
    with subprocess.Popen(line, env=variables, cwd=user, start_new_session=True) as demo:
        try:
            assert stored_parts(2, timeout_s=240)[0].simulated
        finally:
            os.killpg(demo.pid, 15)
    assert "AF_INET" not in calls.read_text()
    assert {path.name for path in user.iterdir()} == {".cache", "plate"}
    run("python", "-c", "import socket; socket.socket().connect_ex(('127.0.0.1', 9))")
    assert "AF_INET" in calls.read_text()


def test_each_imported_library_is_declared_and_has_its_licence_listed():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = (each for name, group in project["optional-dependencies"].items() if name != "dev" for each in group)
    declared = {plain(each) for each in (*project["dependencies"], *extras)} - {"ism-desktop"}
    nodes = [node for file in (ROOT / "ism_desktop").rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    # Only scikit-learn itself calls the method that imports it.
    imported = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"ism_desktop", "sklearn"}
    providers = importlib.metadata.packages_distributions()
    assert [module for module in imported if not declared & set(map(plain, providers[module]))] == []
    listed = (ROOT / "docs/licences.md").read_text(encoding="utf-8").lower().replace("_", "-")
    assert [name for name in declared if name not in listed] == []
