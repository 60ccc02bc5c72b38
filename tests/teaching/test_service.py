"""Every version is compared, signed and logged, and two teachers lose nothing."""

import getpass
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import ism_desktop
from ism_desktop.core.method.limit import LimitRule
from ism_desktop.core.pin import hash_pin
from ism_desktop.core.progress import silent
from ism_desktop.core.recipe import Example, TrainingSet
from ism_desktop.core.records import Box, Spot
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage.history import audit_inbox
from ism_desktop.storage.history.database import History, history_folder
from ism_desktop.storage.recipes import archive
from ism_desktop.storage.recipes.recipe_folder import Overtaken, RecipeFolder
from ism_desktop.storage.recipes.recipe_names import recipes_folder
from ism_desktop.storage.recipes.station_recipes import is_station_recipe, note_use
from ism_desktop.storage.settings import StationSettings, write_settings
from ism_desktop.teaching import merging, service, training_sets
from ism_desktop.teaching.authority import Signature
from ism_desktop.teaching.teacher import Teacher
from ism_desktop.teaching.training_sets import Pile
from tests.support import ROOT, audit_events, save, wait_for

LINE = Simulation(70)


@pytest.fixture(scope="module")
def teacher(backend):
    return Teacher(backend)


@pytest.fixture
def quick(teacher, monkeypatch):
    """`teach` with the stored good parts already fitted."""
    monkeypatch.setattr("ism_desktop.teaching.from_files.Teacher", lambda _: teacher)


@pytest.fixture(scope="module")
def proposals(saved, teacher):
    """One that changes nothing and one that loosens, for any copy of the taught recipe."""
    start = service.edit(saved[0])[0]
    loose = replace(start, rule=LimitRule(by_hand=1000))
    return [service.propose(saved[0], each, teacher) for each in (start, loose)]


def test_a_version_is_compared_recorded_and_logged_where_no_station_has_run(quick, recipe, command, open_station):
    done = command("teach", recipe, "--limit", "1000", "--who", "Kim", "--why", "trial\nrun")
    assert done.status == 0
    assert "Compared with version 1 on 12 good and 5 defect pictures" in done.out
    assert "defects missed 0 -> 5" in done.out
    first, second = map(RecipeFolder(recipe).load_record, (1, 2))
    assert (first.who, first.why, first.comparison) == (getpass.getuser(), "", ())
    assert (second.who, second.why, "The limit is looser." in second.risks) == ("Kim", "trial run", True)
    assert first.time < second.time
    assert not history_folder().exists()
    logged = ",Kim,version saved,"
    assert command("history", "--audit").out.count(logged) == 1
    assert logged not in command("history", "--audit", "--until", "2020-01-01").out
    plant = open_station()
    wait_for(lambda: any("plate version 2." in event and "trial run" in event for event in audit_events()))
    assert command("history", "--audit").out.count(logged) == 1
    assert (plant.recorder.keeper.incident, plant.recorder.first_number) == ("", 1)


def test_a_running_recipe_is_loosened_only_with_the_pin(quick, recipe, command, open_station, backend, monkeypatch):
    write_settings(StationSettings(pin=hash_pin("2468")))
    open_station().use(ism_desktop.load(recipe, backend=backend))
    before = set(recipe.rglob("*"))
    for pin, words, event in (("", "needs the engineer's PIN", "PIN missing"), ("1357", "is not the", "wrong PIN")):
        monkeypatch.setenv("ISM_DESKTOP_PIN", pin)
        done = command("teach", recipe, "--limit", "1000")
        assert (done.status, words in done.err, "ISM_DESKTOP_PIN" in done.err) == (2, True, True)
        wait_for(lambda event=event: any(each.startswith(f"{event}: plate") for each in audit_events()))
    assert set(recipe.rglob("*")) == before
    monkeypatch.setenv("ISM_DESKTOP_PIN", "2468")
    assert command("teach", recipe, "--limit", "1000").status == 0
    wait_for(lambda: any(event.startswith("version saved: plate version 2.") for event in audit_events()))


def test_the_pin_is_asked_only_for_what_loosens_a_recipe_of_the_station(proposals, saved, tmp_path):
    same, loose = proposals
    numbered, elsewhere = (shutil.copytree(saved[0], tmp_path / name) for name in ("numbered", "elsewhere"))
    write_settings(StationSettings(pin=hash_pin("2468"), recipes={3: str(numbered)}))
    with pytest.raises(ism_desktop.Refusal, match="The limit is set by hand"):
        service.commit(replace(loose, path=numbered), Signature())
    never = Signature(pin=lambda: pytest.fail("it asked"))
    assert service.commit(replace(same, path=numbered), never).version == 2
    assert service.commit(replace(loose, path=elsewhere), never).version == 2
    new = replace(same, path=recipes_folder() / "new", follows=0, comparison=None)
    with pytest.raises(ism_desktop.Refusal, match="a new recipe"):
        service.commit(new, Signature())
    assert service.commit(new, Signature(pin="2468")).version == 1


def test_the_station_knows_its_recipes_under_any_path_and_claims_them_in_doubt(tmp_path):
    run, linked, other = (tmp_path / name for name in ("run", "linked", "other"))
    for folder in (run, linked, other, recipes_folder()):
        folder.mkdir(parents=True)
    (recipes_folder() / "link").symlink_to(linked)
    (tmp_path / "alias").symlink_to(run)
    history_folder().mkdir()
    assert is_station_recipe(other, StationSettings())
    note_use(run)
    paths = tmp_path / "alias", other / "../run", linked, other
    assert [is_station_recipe(path, StationSettings()) for path in paths] == [True, True, True, False]


def test_a_log_that_cannot_be_written_is_named_and_stops_nothing(proposals, recipe, home):
    home.mkdir()
    audit_inbox.inbox_folder().touch()
    done = service.commit(replace(proposals[0], path=recipe), Signature())
    assert (done.version, "could not be written to the audit log" in done.notes[-1]) == (2, True)


def test_an_entry_is_stored_once_even_if_its_file_outlives_a_crash():
    audit_inbox.post("Kim", "version saved", "plate \udcff")
    (file,) = audit_inbox.inbox_folder().iterdir()
    data, history = file.read_bytes(), History(history_folder())
    file.with_name("0.json").write_text("[1,")
    for _ in range(2):
        file.write_bytes(data)
        audit_inbox.take_in(history, file.parent)
    history.close()
    assert (audit_events(), file.exists()) == (["version saved: plate \\udcff"], False)


def test_the_record_travels_with_the_recipe_which_opens_without_it(recipe, tmp_path):
    archive.export_recipe(recipe, tmp_path / "plate.ismrecipe", silent)
    archive.import_recipe(tmp_path / "plate.ismrecipe", tmp_path / "imported", silent)
    archive.copy_recipe(recipe, tmp_path / "copied", silent)
    folder = RecipeFolder(recipe)
    assert folder.load_record(1) is not None
    assert {RecipeFolder(tmp_path / name).load_record(1) for name in ("imported", "copied")} == {folder.load_record(1)}
    (recipe / "versions/0001/record.json").write_text("{")
    assert (folder.load_record(1), folder.load(1).settings.summary.good_pictures) == (None, 40)


@pytest.mark.parametrize("name", ["model.safetensors", "lesson.json"])
def test_a_damaged_last_version_does_not_stop_the_next_which_is_then_in_doubt(quick, proposals, recipe, name):
    service.commit(replace(proposals[0], path=recipe), Signature())
    (recipe / "versions/0002" / name).write_bytes(b"{")
    done = ism_desktop.teach(recipe, add=True)
    assert (done.version, done.record.risks) == (3, ("It could not be compared with version 2.",))
    assert any("Version 2" in note and "damaged" in note for note in done.notes)


def test_a_damaged_history_does_not_stop_teaching(quick, recipe):
    history_folder().mkdir(parents=True)
    (history_folder() / "history.sqlite").write_bytes(b"no database" * 1000)
    assert "confirmed in the history could not be read" in ism_desktop.teach(recipe).record.risks[0]


def test_two_commands_that_add_at_once_both_count(recipe, tmp_path):
    kinds = DefectKind.CHIP, DefectKind.DENT
    files = [save(tmp_path / f"new {kind}.png", LINE.part(1, kind).pixels) for kind in kinds]
    teach = [sys.executable, "-m", "ism_desktop", "teach", recipe, "--add", "--bad"]
    both = [subprocess.Popen([*teach, file], cwd=ROOT) for file in files]
    assert [process.wait(500) for process in both] == [0, 0]
    assert {file.name for file in files} <= {example.name for example in RecipeFolder(recipe).load_training_set(3).bad}


@pytest.mark.parametrize("add", [True, False])
def test_an_overtaken_addition_is_made_again_and_a_replacement_is_refused(quick, recipe, parts, tmp_path, add):
    folder = RecipeFolder(recipe)
    theirs = training_sets.gather([save(tmp_path / "theirs.png", LINE.part(2, DefectKind.CHIP).pixels)])[0]
    mine = save(tmp_path / "mine.png", LINE.part(3, DefectKind.DENT).pixels)

    def overtake(stage, *_):
        if stage == "Saving pictures" and folder.versions() == [1]:
            folder.save(folder.load(1), training_sets.add(folder.load_training_set(1), Pile.BAD, theirs))

    if add:
        ism_desktop.teach(recipe, bad=[mine], add=True, progress=overtake)
    else:
        with pytest.raises(Overtaken, match="Somebody else has just saved"):
            ism_desktop.teach(recipe, parts.good, [mine], progress=overtake)
    names = [example.name for example in folder.load_training_set(folder.latest()).bad]
    assert (folder.latest(), names[5:]) == ((3, ["theirs.png", "mine.png"]) if add else (2, ["theirs.png"]))


def picture(name, *clicks, defect=""):
    return Example(name, name, (99, 99), Path(name), tuple(Spot(x, x) for x in clicks), defect=defect)


def test_a_merge_keeps_what_either_side_added_removed_relabelled_and_set():
    def changed(training_set, area, **piles):
        for pile, examples in piles.items():
            training_set = training_sets.add(training_set, Pile(pile), examples)
        return replace(training_set, framing=replace(training_set.framing, ignored=(area,)))

    base = TrainingSet(tuple(map(picture, "abcd")), (picture("x", 1, 2),), follows=1, batch=1)
    areas = Box(0, 0, 9, 9), Box(20, 20, 9, 9)
    mine = changed(training_sets.remove(base, [picture("a")]), areas[0], good=[picture("e")], bad=[picture("b", 5)])
    mine = replace(training_sets.set_clicks(mine, picture("x"), [Spot(2, 2), Spot(3, 3)]), zone=areas[0])
    theirs = training_sets.remove(base, [picture("c")])
    theirs = changed(theirs, areas[1], good=[picture("f")], bad=[picture("x", 4, defect="dent")])
    theirs = replace(theirs, rule=LimitRule(false_rejects=0.01), follows=2, batch=2)
    both = merging.merged(base, mine, theirs)
    assert {example.name: example.batch for example in both.good} == {"d": 0, "f": 1, "e": 2}
    assert set(both.bad) == {picture("x", 2, 4, 3, defect="dent"), picture("b", 5)}
    assert (set(both.framing.ignored), both.zone, both.rule) == (set(areas), areas[0], theirs.rule)
    assert merging.merged(base, base, theirs) == theirs


def test_a_draft_that_does_not_know_its_version_loses_nothing(recipe, teacher, tmp_path):
    folder, start = RecipeFolder(recipe), service.edit(recipe)[0]
    files = [save(tmp_path / f"{number}.png", LINE.part(number, DefectKind.CHIP).pixels) for number in (1, 2)]
    theirs, mine = training_sets.gather(files)[0]
    folder.save(folder.load(1), training_sets.add(start, Pile.BAD, [theirs]))
    draft = training_sets.add(training_sets.remove(start, start.bad[:1]), Pile.BAD, [mine])
    taught = service.propose(recipe, replace(draft, follows=None, batch=0), teacher).taught
    assert [each.name for each in taught.training_set.bad] == [each.name for each in (*start.bad[1:], theirs, mine)]
