"""Text for people. The window plugs Qt's translations in here, so that the layers without Qt speak its language."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def tr(text: str) -> str:
    """`text` must be a literal, for Qt's tools to find it. Fill in its braces afterwards."""
    return _translate(text)


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate
