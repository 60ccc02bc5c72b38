"""The engineer's PIN, which is stored salted and hashed."""

import hashlib
import hmac
import re
import secrets

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr


def hash_pin(pin: str) -> str:
    if not re.fullmatch("[0-9]{4,12}", pin):
        raise Refusal(tr("A PIN has 4 to 12 digits."))
    salt = secrets.token_hex(16)
    return f"scrypt:{salt}:{_digest(pin, salt)}"


def pin_matches(pin: str, hashed: str) -> bool:
    _, salt, digest = [*hashed.split(":"), "", ""][:3]
    return hmac.compare_digest(_digest(pin, salt).encode(), digest.encode(errors="replace"))


def _digest(pin: str, salt: str) -> str:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt.encode(), n=2**14, r=8, p=1).hex()
