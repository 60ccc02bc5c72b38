"""The style sheet, the icon, the translations and the reports' templates."""

from pathlib import Path

import jinja2

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def render(template: str, **values: object) -> str:
    """Fill in an HTML template. Every value stays text."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string((RESOURCES / template).read_text(encoding="utf-8")).render(values)
