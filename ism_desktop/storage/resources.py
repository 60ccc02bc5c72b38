"""The files that come with the package: style sheet, icon, translations, templates, and its own source."""

from pathlib import Path

from ism_desktop.storage.files import sha256

PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them beside it.
RESOURCES = PACKAGE / "resources" if (PACKAGE / "resources").is_dir() else PACKAGE.parent / "resources"


def source_key(*patterns: str) -> str:
    """For the name of something cached, so that a new release never takes what other code has made."""
    return sha256(b"".join(path.read_bytes() for each in patterns for path in sorted(PACKAGE.glob(each))))[:12]


def render(template: str, **values: object) -> str:
    """Fill in an HTML template. Every value stays text."""
    import jinja2  # Slow to import, and only reports need it.

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string((RESOURCES / template).read_text(encoding="utf-8")).render(values)
