"""A clock that moves only when a test moves it."""


class HandClock:
    """It is handed to these modules in the place of theirs."""

    def __init__(self, monkeypatch, *modules):
        self.now = 1000.0
        for module in modules:
            monkeypatch.setattr(module, "clock", self)

    def __call__(self):
        return self.now
