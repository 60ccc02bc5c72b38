import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFile, ImageOps

from ism_desktop.core.errors import BadPicture, Refusal
from ism_desktop.core.imaging.depth import to_rgb
from ism_desktop.storage.listing import find_pictures
from ism_desktop.storage.pictures import decode, read_frame, upright_size
from tests.support import SHARED, encoded, needs_shared

PIXELS = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
KINDS = ["PNG", "JPEG", "BMP", "TIFF", "WEBP"]


@pytest.mark.parametrize("kind", ["PNG", "BMP", "TIFF", "PPM"])
def test_colours_come_back_as_rgb(kind):
    assert (decode(encoded(PIXELS, kind)) == PIXELS).all()


@given(st.sampled_from(["BMP", "TIFF"]), st.integers(1, 59), st.booleans(), st.integers(4, 200))
def test_plain_files_keep_their_pixels_and_are_refused_when_their_end_is_missing(kind, width, grey, missing):
    pixels = PIXELS[:, :width, 0] if grey else PIXELS[:, :width]
    data = encoded(pixels, kind)
    assert np.array_equal(decode(data), pixels)
    with pytest.raises(BadPicture):
        decode(data[:-missing])


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("channels", [1, 3])
def test_sixteen_bits_are_kept(suffix, channels):
    deep = PIXELS[..., :channels].astype(np.uint16) * 16 + 5
    assert (decode(cv2.imencode(suffix, deep[..., ::-1])[1].tobytes()) == deep.squeeze()).all()


@pytest.mark.parametrize("largest", [1, 100, 255, 256, 510, 1023, 4095, 65534, 65535])
@pytest.mark.parametrize("magic", ["P2", "P3", "P5", "P6"])
def test_pgm_and_ppm_of_any_depth_get_pillows_values_without_its_slow_decoder(magic, largest, monkeypatch):
    values = np.random.default_rng(0).integers(0, largest + 1, (20, 30, 3 if magic in ("P3", "P6") else 1))
    values[0, :3, 0] = 0, largest // 2, largest
    if magic in ("P2", "P3"):
        body = ("# a note\n" + " ".join(map(str, values.flat))).encode()
        cut = body.rpartition(b" ")[0]
    else:
        values[1, 0] = 65535 if largest > 255 else 255  # Beyond the stated range, which is white.
        body = values.astype(">u2" if largest > 255 else "u1").tobytes()
        cut = body[:-1]
    header = f"{magic}\n# camera 4\n30 20\n{largest}\n".encode()
    expected = np.asarray(Image.open(io.BytesIO(header + body)))
    monkeypatch.delattr(ImageFile.PyDecoder, "set_as_raw")
    pixels = decode(header + body + b"\n")
    assert np.array_equal(pixels, expected)
    assert pixels.dtype == (np.uint8 if expected.dtype == np.uint8 else np.uint16)
    for broken in (header + cut, header):
        with pytest.raises(BadPicture, match="cut off"):
            decode(broken)


@pytest.mark.parametrize("value", [b"4096", b"-1", b"1.5", b"\0"])
def test_a_text_pgm_with_a_wrong_value_is_refused(value):
    with pytest.raises(BadPicture):
        decode(b"P2 2 1 4095 7 " + value)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_a_turned_picture_is_read_upright(kind):
    exif = Image.Exif()
    exif[274] = 6
    lying = np.zeros((40, 64), np.uint8)
    lying[:16, :16] = 255
    data = encoded(lying, kind, exif=exif)
    assert upright_size(data) == (40, 64)
    assert np.abs(decode(data).astype(int) - np.rot90(lying, -1)).max() < 8


@given(st.sampled_from(KINDS), st.floats(0, 0.97))
def test_a_cut_off_file_never_yields_pixels(kind, share):
    data = encoded(PIXELS, kind)
    with pytest.raises(BadPicture):
        decode(data[: int(share * len(data))])


@given(st.sampled_from(["PNG", "JPEG"]), st.floats(0, 0.97))
def test_a_preallocated_file_that_is_half_written_never_yields_pixels(kind, share):
    data = encoded(PIXELS, kind)
    with pytest.raises(BadPicture):
        decode(data[: int(share * len(data))].ljust(len(data), b"\0"))


def test_a_jpeg_with_a_trailer_is_whole():
    assert decode(encoded(PIXELS, "JPEG") + b"camera notes").shape == PIXELS.shape


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_an_oversized_picture_is_refused_from_its_header(side):
    data = bytearray(encoded(PIXELS, "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(BadPicture, match="100 megapixels"):
        decode(bytes(data))


def test_a_float_picture_with_a_nan_is_refused():
    with pytest.raises(BadPicture, match="not numbers"):
        decode(encoded(np.array([[0.5, np.nan]], np.float32), "TIFF"))


def test_a_missing_file_is_a_frame_with_a_reason(tmp_path):
    frame = read_frame(tmp_path / "gone.png", "gone.png")
    assert frame.pixels is None
    assert "No such file" in frame.fault


@needs_shared
@pytest.mark.filterwarnings("ignore:Palette images")
def test_the_conformance_files_agree_with_pillow():
    files = [file for file in find_pictures([SHARED / "formats"]) if file.name != "rgb32bf.bmp"]
    assert len(files) > 280
    for file in files:
        pixels = decode(file.read_bytes())
        assert upright_size(file.read_bytes()) == pixels.shape[1::-1], file
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(file.read_bytes())))
        if image.mode[0] in "IF":
            assert np.abs(pixels - np.asarray(image) * (65535 if image.mode == "F" else 1.0)).max() <= 0.51, file
        else:
            expected = np.asarray((image.convert("LA") if image.mode == "La" else image).convert("RGB"))
            shallow = pixels >> 8 if pixels.dtype == np.uint16 else pixels
            assert np.abs(to_rgb(shallow).astype(int) - expected).max() <= 2, file


def test_folders_are_listed_as_users_keep_them(tmp_path):
    wanted = ["2.JPG", "10.Tiff", "phone.HEIC", "Shift B/ä 1.png"]
    strays = [
        "Thumbs.db",
        "._2.JPG",
        "notes.txt",
        ".hidden/a.png",
        "__MACOSX/b.png",
        "r/pictures/c.png",
        "r/versions/x",
    ]
    for name in wanted + strays:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert find_pictures([tmp_path, tmp_path / "2.JPG"]) == [tmp_path / name for name in wanted]


def test_an_empty_or_missing_folder_is_named(tmp_path):
    with pytest.raises(Refusal, match="has no pictures"):
        find_pictures([tmp_path])
    with pytest.raises(Refusal, match="no folder or file"):
        find_pictures([tmp_path / "nowhere"])


@pytest.mark.parametrize("kind", ["TIFF", "GIF", "PNG", "WEBP"])
def test_a_file_of_several_pictures_cannot_be_judged_by_its_first(tmp_path, kind):
    first, second = (Image.new("L", (40, 30), grey) for grey in (90, 200))
    first.save(path := tmp_path / "pages", kind, save_all=True, append_images=[second])
    assert "several pictures" in read_frame(path, "").fault


@pytest.mark.parametrize("kind", ["TIFF", "MPO"])
def test_a_preview_is_no_second_picture(tmp_path, kind):
    picture, preview = Image.new("RGB", (40, 30)), Image.new("RGB", (8, 6))
    preview.encoderinfo = {"tiffinfo": {254: 1}}
    picture.save(path := tmp_path / "with preview", kind, save_all=True, append_images=[preview])
    assert (Image.open(io.BytesIO(path.read_bytes())).n_frames, read_frame(path, "").fault) == (2, "")
