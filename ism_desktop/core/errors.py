"""The errors that users are meant to read."""

from ism_desktop.core.i18n import tr


class Refusal(Exception):
    """Input that cannot be used. The message names the cause and the next step."""

    @classmethod
    def of(cls, error: "Refusal | OSError") -> "Refusal":
        """A disk's error is no surprise either, and only needs words."""
        if isinstance(error, Refusal):
            return error
        place = error.filename2 or error.filename or tr("A file")
        text = tr("{}: {}. Check the path, the permissions and the free space, and that no program has it open.")
        return cls(text.format(place, error.strerror or error))


class BadPicture(Refusal):
    """A picture that cannot be judged. On the line it becomes a FAULT, with this message as the reason."""


class Cancelled(Exception):
    """The user stopped a long job."""
