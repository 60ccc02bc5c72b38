"""The optional libraries, by the name of their extra."""

from importlib.util import find_spec

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import LINK_KINDS

_MODULES = {
    "basler": "pypylon",
    "genicam": "harvesters",
    "paper": "piqp",
    **{kind.name: kind.library for kind in LINK_KINDS},
}


def require(extra: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        install = f'pip install "ism-desktop[{extra}]"'
        raise Refusal(tr("The library {} is not installed. Install it with: {}").format(_MODULES[extra], install))
