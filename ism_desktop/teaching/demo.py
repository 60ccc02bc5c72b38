"""The demo's lesson: simulated good parts, and one clicked defect of each kind."""

from dataclasses import replace
from pathlib import Path

from ism_desktop.core.i18n import tr
from ism_desktop.core.networks.backends import Backend
from ism_desktop.core.progress import Progress, tracked
from ism_desktop.core.recipe import TrainingSet
from ism_desktop.devices.simulator.plates import DefectKind, Simulation
from ism_desktop.storage.captures import keep_capture
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.storage.recipes.recipe_names import recipes_folder
from ism_desktop.teaching import service
from ism_desktop.teaching.authority import Signature
from ism_desktop.teaching.teacher import Teacher

_GOOD_PARTS = 80


def demo_folder() -> Path:
    return recipes_folder() / "Demo (simulated)"


def is_demo(recipe: Path) -> bool:
    return recipe == demo_folder()


def teach_demo(backend: Backend, progress: Progress) -> None:
    """Unless it is there already. It shows only simulated parts, so it needs no PIN."""
    if not RecipeFolder(demo_folder()).versions():
        proposal = service.propose(demo_folder(), demo_training_set(progress), Teacher(backend), progress)
        service.commit(proposal, Signature(why=tr("The demo"), unlocked=True), progress)


def demo_training_set(progress: Progress) -> TrainingSet:
    simulation = Simulation(seed=0)  # The running line has another seed, so it shows only unseen parts.
    kinds = [None] * _GOOD_PARTS + list(DefectKind)
    good, bad = [], []
    for number, kind in enumerate(tracked(kinds, len(kinds), tr("Photographing simulated parts"), progress), start=1):
        part = simulation.part(number, kind)
        example = keep_capture(part.name, part.pixels)
        if part.spot:
            bad.append(replace(example, clicks=(part.spot,), defect=str(kind)))
        else:
            good.append(example)
    return TrainingSet(tuple(good), tuple(bad))
