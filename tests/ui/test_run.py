import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest

from ism_desktop.core.errors import Refusal
from ism_desktop.core.pin import hash_pin
from ism_desktop.core.records import clock
from ism_desktop.core.source_choice import SourceChoice, SourceKind
from ism_desktop.devices.simulator.plates import Simulation
from ism_desktop.session import displayed_part
from ism_desktop.session.session import Session
from ism_desktop.storage.logs import start_logging
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from tests.rigs.peers import Plc, free_port
from tests.support import audit_events, save, stored_parts, wait_for, write_parts


def test_the_demo_runs_labelled_and_leaves_the_real_station_as_it_was(on_line, tmp_path):
    hands = on_line
    hands.session.change_settings({"source": SourceChoice(SourceKind.FOLDER, str(tmp_path))})
    hands.go("setup", "recipes")
    hands.pick(hands.setup.recipes.add_button, "Try the demo")
    hands.until(lambda: hands.run.tile.state == "NG")
    assert "(good)" not in hands.run.caption.text()
    assert (hands.badge.isVisible(), hands.station.signals().running, hands.station.signals().ready) == (
        True,
        False,
        False,
    )
    assert {part.simulated for part in stored_parts(2)} == {True}
    hands.restart()
    assert (hands.title.text(), hands.session.source.address) == ("plate", str(tmp_path))


def test_the_check_with_test_parts_stays_out_of_the_counters_and_is_due_again_for_a_new_version(on_line):
    hands, run = on_line, on_line.run
    hands.session.change_settings({"trigger": "key"})
    hands.pick(run.source_button, "Simulated")
    hands.told("it is due")

    def check(outcome):
        hands.press(run.check_button)
        for _ in range(2):
            number = hands.station.line.next_number
            hands.until(lambda: hands.station.signals().ready)
            hands.key("Space")
            hands.until(lambda number=number: f"TEST   part {number}" in run.caption.text())
            hands.press(run.check_button)
        hands.told(outcome)

    check("The check has passed")  # The simulated line begins with a good part and a chipped one.
    assert not hands.session.check.due
    check("FAILED: the good part was OK and the bad part OK")
    assert (hands.session.check.due, run.counters.numbers["total"].text()) == (True, "0")
    hands.press(run.hold_button)
    assert "FAILED" in hands.message
    assert len(stored_parts(4, purpose="test")) == 4
    hands.until(
        lambda: [event[:12] for event in audit_events() if event[:5] == "check"] == ["check passed", "check FAILED"]
    )


def test_on_a_fast_line_a_reject_is_held_with_its_own_picture_and_a_stalled_window_loses_no_part(on_line, monkeypatch):
    hands, run = on_line, on_line.run
    hands.session.start(SourceChoice(SourceKind.SIMULATED, "0"))
    hands.until(lambda: run.tile.state == "NG")
    shown = int(run.caption.text().split()[2])
    assert stored_parts(1, number=shown)[0].verdict == "NG"
    stalled_at = hands.station.line.next_number
    wait_for(lambda: hands.station.line.next_number > stalled_at + 8)  # The window gets no event meanwhile.
    latest = hands.station.line.next_number
    hands.until(lambda: int(run.counters.numbers["total"].text()) >= latest - 1)
    assert [part.number for part in stored_parts(latest)[:latest]] == list(range(1, latest + 1))
    hands.key("P")
    hands.until(lambda: run.caption.text().startswith("HELD"))
    monkeypatch.setattr(displayed_part, "clock", lambda: clock() + 31)
    hands.until(lambda: run.caption.text().startswith("LIVE"))


def test_a_replay_judges_a_folder_again_and_tells_no_plc(on_line, parts):
    for count in (2, 4):
        on_line.pick(on_line.run.source_button, "Replay")
        on_line.choose(parts.new_bad)
        stored_parts(count)
        assert (on_line.station.signals().running, on_line.station.settings.source) == (False, None)
        on_line.press(on_line.start_button)
    assert {part.purpose for part in stored_parts()} == {"replay"}
    assert [part.image for part in stored_parts()].count(str(parts.new_bad / "chip 0.png")) == 2


def test_every_reject_is_named_until_acknowledged_and_a_setting_that_cannot_run_is_not_saved(on_line, parts, tmp_path):
    hands = on_line
    shutil.copytree(parts.bad, hands.watch(tmp_path / "in"), dirs_exist_ok=True)
    hands.told("Several parts in a row")
    hands.key("F8")
    hands.told("off the line: 1, 2, 3, 4, 5")
    hands.key("F8")
    assert "off the line" not in hands.message
    hands.session.start(SourceChoice(SourceKind.SIMULATED))
    with pytest.raises(Refusal, match="no link"):
        hands.session.change_settings({"trigger": "plc"})
    assert (hands.station.running, hands.station.settings.trigger) == (True, None)


def test_a_correction_follows_a_renaming_can_be_undone_after_saving_and_swaps_no_recipe_without_the_pin(on_line, parts):
    hands, session = on_line, on_line.session
    session.start(SourceChoice(SourceKind.FOLDER, str(parts.new_good)))
    stored_parts(12)
    session.stop()
    session.library.rename(hands.station.recipe.folder.path, "cap")
    part = stored_parts(12, recipe="cap")[0]
    hands.until(lambda: hands.idle() or hands.editor.draft.name == "cap")
    session.corrections.correct(part, hands.station.recorder.as_judged(part), None)
    hands.press(hands.run.save_button)
    proposal = hands.until(lambda: hands.editor.snapshot.proposal)
    ours = hands.station.recipe
    session.change_settings({"pin": hash_pin("2468")})
    session.access.lock()
    hands.station.use(replace(ours, folder=RecipeFolder(ours.folder.path.with_name("other"))))
    assert (hands.session.approval.replaced_by(proposal), hands.session.approval.needs_pin(proposal)) == ("other", True)
    hands.station.use(ours)
    hands.session.approval.save_and_use(lambda: None, "2468")
    hands.until(lambda: hands.station.recipe.version == 2)
    session.corrections.undo()
    assert (len(hands.editor.draft.training_set.good), hands.editor.draft.unsaved) == (40, True)
    hands.told("The line still knows it")


def test_review_says_why_a_part_is_a_fault_and_undoes_the_part_on_show(on_line, tmp_path):
    hands, pixels = on_line, Simulation(3).part(0).pixels
    write_parts(hands.watch(tmp_path / "in"), [pixels, pixels[:, :400]])
    stored_parts(2)
    hands.go("review")
    review = hands.review
    hands.until(lambda: review.table.rowCount() == 2)
    for row, number in ((1, 1), (0, 2)):
        review.table.selectRow(row)
        hands.until(lambda number=number: f"part {number}" in review.caption.text())
        hands.idle()
        hands.press(review.correcting.good_button)
        hands.idle()
    hands.session.messages.clear()
    hands.told("Take these parts off the line: 2")
    hands.session.messages.acknowledge()
    hands.told("The picture is 400 x 480")
    review.table.selectRow(1)
    hands.idle()
    hands.press(review.correcting.undo_button)
    hands.told("The correction of part 1 is taken back")
    hands.until(lambda: [part.correction for part in stored_parts()] == ["", "good"])
    assert len(hands.editor.draft.training_set.good) == 40


def test_a_damaged_window_state_keeps_the_captured_pictures_and_says_where(hands, home):
    hands.close()
    kept = save(home / "captures/a.png", np.zeros((4, 4), np.uint8))
    (home / "desk.json").write_text("{")
    hands.open()
    assert (kept.exists(), "captured pictures are in" in hands.message) == (True, True)


def test_a_silent_plc_turns_the_tile_to_fault(on_line):
    pytest.importorskip("pymodbus")
    on_line.session.change_settings({"modbus.on": True, "modbus.port": free_port(), "plc_timeout_s": 0.2})
    on_line.pick(on_line.run.source_button, "Simulated")
    on_line.until(lambda: on_line.run.tile.state == "FAULT" and "The PLC is not heard" in on_line.message)


def test_a_second_window_on_one_data_folder_is_refused(hands):
    with pytest.raises(Refusal, match="already open"):
        Session()


@pytest.mark.qt_no_exception_capture
def test_an_unforeseen_error_in_the_window_is_logged_once_and_the_plc_gets_faults(on_line, monkeypatch, home):
    pytest.importorskip("pymodbus")
    hands, port = on_line, free_port()
    start_logging()
    hands.session.change_settings({"modbus.on": True, "modbus.port": port, "trigger": "plc", "plc_timeout_s": 60})
    hands.pick(hands.run.source_button, "Simulated")
    plc = Plc(port)
    assert plc.inspect(1).ok
    redraws = []
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", hands.window.report_error)
        broken.setattr(hands.run, "refresh", lambda status: redraws.append(status) or 1 / 0)
        hands.told("Something went wrong in the window (ZeroDivisionError)")
        hands.until(lambda: len(redraws) >= 5)
        assert hands.run.tile.state == "FAULT"
    assert (plc.read().alarm, plc.read().ready) == (True, False)
    plc.pulse(2)
    assert plc.collect().fault
    assert (home / "logs/ism-desktop.log").read_text().count("Traceback") == 1
    for _ in ("Stop", "Start"):
        hands.press(hands.start_button)
    assert plc.inspect(3).ok
