"""Bring resources/translations up to date with the source, and compile it.

python tools/translations.py [FOLDER]
"""

import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[1]
LANGUAGES = "de", "ja"


def qt_tool(name: str, *arguments: object) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts"), f"pyside6-{name}"), *map(str, arguments)], check=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "resources/translations"
    files = [folder / f"{language}.ts" for language in LANGUAGES]
    flags = "-extensions", "py", "-locations", "none", "-no-obsolete", "-silent"
    qt_tool("lupdate", *flags, ROOT / "ism_desktop", "-ts", *files)
    qt_tool("lrelease", *files)
