"""Keeping cameras' passwords out of everything that is shown or stored."""

import re

_HOST = re.compile(r"([\w.-]+|\[[\w:.%]+\])(:[0-9]{0,5})?")
_PASSWORD_FIELD = r"(?:pass(?:word|wd)?|pwd?|secret|token|auth)="
# A letter, a colon and a slash are a Windows drive and no user's name.
_LOGIN = rf"(?<![\w-])(?![a-z]:[/\\])[a-z][\w.-]*:.*@|//[^/]*:.*@|[?&;/_]{_PASSWORD_FIELD}|\brtsps?[:;]?[/\\]{{2}}"
_ADDRESS = r"(?<![\w/\\])(?:[a-z]{3,}[:;][/\\]|(?:rt|ht)\w{1,4}//)"
_IN_TEXT = re.compile(
    rf"""\b(?P<scheme>\w{{3,}}):/+(?P<rest>[^\s/@]*:[^@\n]*@\S*|\S*[@=?]\S*)
       | (?<!\S)\S*{_PASSWORD_FIELD}\S*""",
    re.IGNORECASE | re.VERBOSE,
)


def holds_login(text: str) -> bool:
    """Whether this is a camera's address with a password in it, however badly its beginning was typed."""
    return bool(re.search(_LOGIN, text, re.IGNORECASE | re.DOTALL))


def looks_like_address(text: str) -> bool:
    """Some cameras take their password as a bare part of the path, so any address may hold one."""
    return holds_login(text) or bool(re.search(_ADDRESS, text, re.IGNORECASE))


def is_host(text: str) -> bool:
    """With its port, if it has one. `admin:secret` is none."""
    return bool(_HOST.fullmatch(text))


def without_secrets(address: str) -> str:
    """The host alone. Cameras take passwords before an @, in the path and in the query, and users escape none."""
    scheme, slashes, rest = address.partition("://") if re.match(r"\w+://", address) else ("", "", address)
    login, _, place = rest.rpartition("@")
    host = re.split("[/?#=;&]", place)[0]
    # After any of these, the @ may itself be inside a password.
    return scheme + slashes + (host if is_host(host) and not re.search("[?=/]", login) else "…")


def scrubbed(text: str) -> str:
    """For a message that may repeat a camera's address."""
    return _IN_TEXT.sub(lambda at: without_secrets(f"{at['scheme']}://{at['rest']}") if at["scheme"] else "…", text)
