"""The errors that users are meant to read."""


class Refusal(Exception):
    """Input that cannot be used. The message names the cause and the next step."""

    @classmethod
    def of_disk(cls, error: OSError) -> "Refusal":
        place = error.filename2 or error.filename or "A file"
        return cls(f"{place}: {error.strerror or error}. Check the path, the permissions and the free space.")


class BadPicture(Refusal):
    """A picture that cannot be judged. On the line it becomes a FAULT, with this message as the reason."""


class Cancelled(Exception):
    """The user stopped a long job."""
