"""The demo's recipe, which is taught when it is first asked for."""

from ism_desktop.core.progress import Progress
from ism_desktop.session.backend import LazyBackend
from ism_desktop.storage.recipes.recipe_folder import RecipeFolder
from ism_desktop.teaching.demo import demo_folder, demo_training_set
from ism_desktop.teaching.teacher import Teacher


def teach_demo(backend: LazyBackend, progress: Progress) -> None:
    if not (folder := RecipeFolder(demo_folder())).versions():
        taught = Teacher(backend.ready(progress)).teach(demo_training_set(progress), progress)
        folder.save(taught.recipe, taught.training_set, progress)
