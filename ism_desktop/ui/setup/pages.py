"""Which settings are on which page."""

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr
from ism_desktop.core.link_kinds import LinkKind
from ism_desktop.core.pin import hash_pin
from ism_desktop.core.source_choice import SourceChoice, TriggerMode
from ism_desktop.session.session import Session
from ism_desktop.session.worker import Job
from ism_desktop.station.status import Status
from ism_desktop.ui import theme
from ism_desktop.ui.choosers import Question, source_choices
from ism_desktop.ui.controls import Action, Button, Field, label
from ism_desktop.ui.layout import boxed, even
from ism_desktop.ui.setup.form import Form, Setting


class _SourceButton(Button):
    def __init__(self, session: Session, chosen: Action) -> None:
        super().__init__(tr("Choose a source"))
        self._session, self._chosen = session, chosen
        self.offer(lambda: source_choices(self, session.camera_list, self._choose, folders=True))

    def showEvent(self, event: object) -> None:
        source = self._session.station.settings.source
        self.say(source.label if source else tr("Choose a source"))

    def _choose(self, source: SourceChoice) -> None:
        self._session.change_settings({"source": source})
        self.say(source.label)
        self._chosen()


class _CameraForm(Form):
    def __init__(self, session: Session, hint: str, settings: list[Setting], tests: dict[str, str]) -> None:
        self.measure_button, self.cue = Button(tr("Measure the delay"), self._measure), label(role="heading")
        self._measuring: Job | None = None
        extras = [(tr("Source"), _SourceButton(session, self._show_delay)), (tr("Network camera"), self.measure_button)]
        super().__init__(session, hint, settings, tests, extras, below=self.cue)

    def refresh(self, status: Status) -> str:
        # The message line may be taken by a warning, and the countdown has to be seen.
        job = self._measuring
        self.cue.setText(job.progress[0] if job and not job.deliver else "")
        return super().refresh(status)

    def _show_delay(self) -> None:
        self.show_settings(["trigger_delay_ms"])

    def _measure(self) -> None:
        self._apply()
        self._session.messages.clear()
        self._measuring = self._session.connection_tests.measure_delay(self._show_delay)


def camera_page(session: Session) -> Form:
    triggers = {
        None: tr("As the recipe says"),
        TriggerMode.AUTO: tr("Automatic"),
        TriggerMode.EVERY: tr("Every frame"),
        TriggerMode.KEY: tr("Key or button"),
        TriggerMode.PLC: tr("PLC"),
        TriggerMode.HARDWARE: tr("Camera's input"),
    }
    settings = [
        Setting("trigger", tr("Trigger"), [(text, mode) for mode, text in triggers.items()]),
        Setting("trigger_line", tr("Camera's input")),
        Setting("trigger_delay_ms", tr("Delay after the trigger, ms")),
        Setting("deadline_ms", tr("Deadline for a result, ms")),
        Setting("rejects_in_a_row", tr("Rejects in a row for an alarm")),
    ]
    hint = tr("A recipe that knows the empty belt triggers automatically. Any other judges every frame.")
    tests = {"camera": tr("Test the source"), "trigger": tr("Test the trigger")}
    return _CameraForm(session, hint, settings, tests)


def link_page(session: Session, kind: LinkKind) -> Form:
    settings = [Setting(name, title) for name, title in kind.labels().items()]
    return Form(session, kind.hint(), settings, {kind.name: tr("Test the link")})


def history_page(session: Session) -> Form:
    settings = [
        Setting("keep.days", tr("Keep parts for, days")),
        Setting("keep.picture_days", tr("Keep pictures for, days")),
        Setting("keep.gigabytes", tr("Use at most, GB")),
        Setting("shifts", tr("Shifts begin at")),
    ]
    hint = tr("Every picture is kept while there is room. The plainest passes go first, and confirmed defects never.")
    return Form(session, hint, settings, {"history": tr("Test the disk")})


def station_page(session: Session) -> Form:
    def set_pin(pin: str, again: str) -> None:
        if pin != again:
            raise Refusal(tr("The two PINs differ."))
        session.change_settings({"pin": hash_pin(pin) if pin else ""})
        session.messages.tell(tr("The PIN is set.") if pin else tr("There is no PIN now."))

    def ask_pin() -> None:
        fields = [Field(tr("New PIN, or nothing to remove it"), secret=True), Field(tr("The same again"), secret=True)]
        Question(pin_button, tr("Engineer's PIN"), fields, set_pin)

    pin_button = Button(tr("Set the PIN"), ask_pin)
    sizes = [(tr("Fit the screen"), 0), *((f"{scale:.0%}", scale) for scale in (0.75, 1, 1.25, 1.5, 2, 2.5))]
    settings = [
        Setting("name", tr("Station's name")),
        Setting("language", tr("Language"), [(tr("As the system"), ""), *((n, c) for c, n in theme.LANGUAGES.items())]),
        Setting("scale", tr("Size, from the next start"), sizes),
        Setting("full_screen", tr("Full screen")),
        Setting("start_inspecting", tr("Start inspecting when the PC starts")),
    ]
    pin = tr("Engineer's PIN"), boxed(even(pin_button, Button(tr("Lock now"), session.access.lock)))
    return Form(session, tr("German and Japanese were translated by a language model."), settings, {}, [pin])
