import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ism_desktop.core.errors import Refusal
from ism_desktop.core.recipe import Example
from ism_desktop.core.records import Spot
from ism_desktop.storage.clicks import read_clicks

NAMES = "Größe.png", "dents/a.png", "dents/same.png", "stains/same.png"
PICTURES = [Example(name, name, (2000, 500), Path("/line/bad") / name) for name in NAMES]
EXPECTED = {"Größe.png": (Spot(1200, 20.5), Spot(3, 4)), "dents/a.png": (Spot(0, 499),)}
CLEAN = "image,x,y\nGröße.png,1200,20.5\ndents/a.png,0,499\nGröße.png,3,4\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("clicks") / "clicks.csv"

    def read_text(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_clicks(path, PICTURES)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace("20.5", "20,5"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.upper(),
        "Defects of week 3,,\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("dents/", "dents\\"),
        CLEAN.replace("dents/", "./dents/"),
        CLEAN.replace("dents/", "/line/bad/dents/"),
        CLEAN.replace("dents/", ""),
        CLEAN.replace("ö", "o\u0308"),
        CLEAN.replace("1200", '"1,200.00"'),
        CLEAN.replace("1200", "1\u00a0200"),
        CLEAN + "dents/same.png,,\nGröße.png,3,4\n",
        'Y,note,Image,X\n20.5,"deep, long",Größe.png,1200\n499,,dents/a.png,0\n4,,Größe.png,3',
    ],
)
def test_files_as_people_save_them_give_the_same_clicks(read, text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encodings_of_spreadsheets_are_read(read, encoding):
    assert read(CLEAN, encoding) == EXPECTED


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b.png,1,1", "'b.png' is not among"),
        ("a.png,2000,1", "x = 2000 lies outside dents/a.png, which is 2000 x 500"),
        ("a.png,1,-1", "y = -1 lies outside"),
        ("a.png,nan,1", "not a number"),
        ("a.png,1", "y = '' is not a number"),
        ("a.png,1.200,1", "could mean 1200 or about 1"),
        ("a.png,10,5,20,5", "more values than columns"),
        ("same.png,1,1", "could be dents/same.png or stains/same.png"),
    ],
)
def test_a_wrong_row_is_named_with_its_cause(read, row, cause):
    with pytest.raises(Refusal, match="line 5") as refusal:
        read(CLEAN + row)
    assert cause in str(refusal.value)


def test_a_file_without_the_header_or_far_too_large_is_refused(read):
    with pytest.raises(Refusal, match="no header"):
        read("a.png,1,2\n")
    with pytest.raises(Refusal, match="larger than 1 MB"):
        read(CLEAN * 20_000)


@given(st.text('a.png,;"\n\r\t0159e-+\0 ', max_size=40))
def test_any_text_gives_clicks_inside_their_pictures_or_a_refusal(read, text):
    with contextlib.suppress(Refusal):
        assert all(
            0 <= s.x < 2000 and 0 <= s.y < 500 for spots in read("image,x,y\na.png," + text).values() for s in spots
        )
