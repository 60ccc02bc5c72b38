"""The names at the top of the package, with arrays instead of files."""

import numpy as np
import pytest

import ism_desktop
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import decode


def arrays(folder):
    return [decode(file.read_bytes()) for file in find_pictures([folder])]


def test_arrays_teach_the_same_recipe_as_their_files(saved, parts, station, tmp_path):
    clicks = [(example.clicks[0].x, example.clicks[0].y) for example in saved[1].taught.training_set.bad]
    bad = [*arrays(parts.bad)[:-1], find_pictures([parts.bad])[-1]]
    ism_desktop.teach(tmp_path / "plate", np.array(arrays(parts.good)), bad, clicks)
    recipe, picture = ism_desktop.load(tmp_path / "plate"), arrays(parts.new_bad)[0]
    result, expected = recipe.inspect(picture), station.inspect(picture)
    assert (result.verdict, result.score, result.limit) == ("NG", expected.score, expected.limit)
    assert picture.flags.writeable
    assert all(example.path.is_file() for example in recipe.folder.load_training_set(1).examples)


def test_many_pictures_are_a_folder_or_a_list_and_never_the_rows_of_one(station, parts):
    assert [result.verdict for result in station.inspect_each(str(parts.bad))] == ["NG"] * 5
    picture = arrays(parts.new_good)[0]
    assert [result.verdict for result in station.inspect_each([[[1, 2], [3]], picture])] == ["FAULT", "OK"]
    with pytest.raises(ism_desktop.Refusal, match="one array"):
        station.inspect_each(picture)


PICTURE = np.zeros((40, 60, 3), np.uint8)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"good": PICTURE}, "Give a list of pictures"),
        ({"good": ""}, "is empty"),
        ({"good": []}, "is empty"),
        ({"good": [PICTURE, PICTURE / 255]}, r"good\[1\]: The array is float64"),
        ({"good": [None]}, "The array is object"),
        ({"bad": [PICTURE], "clicks": [(1, 1), (2, 2)]}, "as many"),
        ({"bad": [PICTURE], "clicks": [(30, 50)]}, "within its"),
        ({"bad": [PICTURE], "clicks": [(1, 2, 3, 4)]}, r"must be \(x, y\)"),
        ({"bad": [PICTURE], "clicks": ["middle"]}, r"must be \(x, y\)"),
    ],
)
def test_unusable_arrays_and_clicks_are_refused(recipe, given, cause):
    with pytest.raises(ism_desktop.Refusal, match=cause):
        ism_desktop.teach(recipe, **given)
