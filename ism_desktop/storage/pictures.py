"""Read and write picture files. A file that is not whole never yields pixels."""

import io
import itertools
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence

from ism_desktop.core.errors import BadPicture
from ism_desktop.core.i18n import tr
from ism_desktop.core.records import MAX_PX, Frame, Pixels
from ism_desktop.storage.netpbm import decode_netpbm, is_slow_in_pillow

MAX_BYTES = 1_000_000_000
_ORIENTATION = ExifTags.Base.Orientation
_FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP", "PPM", "GIF")

# The size is checked below, and Pillow's other warnings are about metadata that is not used.
warnings.filterwarnings("ignore", module=r"PIL\.")


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadPicture(tr("The file is larger than {} GB. Use a smaller picture.").format(MAX_BYTES // 10**9))
        return path.read_bytes()
    except OSError as error:
        raise BadPicture(
            tr("The file cannot be read: {}. Check that it is there and readable.").format(error.strerror)
        ) from error


def read_frame(path: Path, name: str) -> Frame:
    try:
        return Frame(name, decode(data := read_bytes(path)), fault=unseen_pages(data))
    except BadPicture as error:
        return Frame(name, fault=str(error))


def unseen_pages(data: bytes) -> str:
    """Why a file that decodes can still get no verdict, or nothing. A defect could be on any of its pages."""
    image = _open(data)
    try:
        # Previews and masks are no pages: a JPEG has only those, and a TIFF marks them.
        further = image.format != "MPO" and getattr(image, "is_animated", False)
        if further and image.format == "TIFF":
            pages = itertools.islice(ImageSequence.Iterator(image), 1, None)
            further = any(not page.getexif().get(ExifTags.Base.NewSubfileType, 0) & 0b101 for page in pages)
    except Exception:
        return str(_cut_off())
    return tr("The file holds several pictures. Save each as a file of its own.") if further else ""


def upright_size(data: bytes) -> tuple[int, int]:
    """The width and height, without decoding the picture."""
    image = _open(data)
    try:
        # Pillow has already turned a TIFF's size, and would decode a PNG to look for its orientation.
        turned = "exif" in image.info and image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
    except Exception as error:
        raise _cut_off() from error
    return (image.height, image.width) if turned else image.size


def decode(data: bytes) -> Pixels:
    """The upright picture at its full depth, without alpha. Of several pages, the first."""
    image = _open(data)
    try:
        if is_slow_in_pillow(image):
            return decode_netpbm(data, image)
        return _with_opencv(data, image) if _suits_opencv(image) else _with_pillow(image)
    except BadPicture:
        raise
    except Exception as error:  # Decoders raise all kinds of errors for broken files.
        raise _cut_off() from error


def encode_png(pixels: Pixels) -> bytes:
    return _encode(pixels, ".png")


def encode_jpeg(pixels: Pixels) -> bytes:
    return _encode(pixels, ".jpg")


def encode_tiff(pixels: Pixels) -> bytes:
    """Not compressed, which is many times quicker."""
    return _encode(pixels, ".tif", cv2.IMWRITE_TIFF_COMPRESSION, cv2.IMWRITE_TIFF_COMPRESSION_NONE)


def _encode(pixels: Pixels, suffix: str, *options: int) -> bytes:
    ordered = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(suffix, ordered, options)[1].tobytes()


def _cut_off() -> BadPicture:
    return BadPicture(tr("The file is cut off or damaged. Take or copy the picture again."))


def _too_large() -> BadPicture:
    return BadPicture(tr("The picture has more than {} megapixels. Use a smaller picture.").format(MAX_PX // 10**6))


def _open(data: bytes) -> Image.Image:
    if not data:
        raise BadPicture(tr("The file is empty. Take or copy the picture again."))
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except Exception as error:
        raise BadPicture(tr("The file is damaged, or is not a PNG, JPEG, BMP, TIFF or WebP picture.")) from error
    if image.width * image.height > MAX_PX:
        raise _too_large()
    return image


def _suits_opencv(image: Image.Image) -> bool:
    """OpenCV is faster and keeps 16-bit colour, but misreads some kinds of BMP and TIFF that Pillow reads rightly."""
    if image.format == "TIFF" and not _is_plain(image):
        tags = image.getexif()
        deep = 16 in np.atleast_1d(tags.get(ExifTags.Base.BitsPerSample, 1))
        premultiplied = 1 in np.atleast_1d(tags.get(ExifTags.Base.ExtraSamples, 0))
        return deep and image.mode in ("RGB", "RGBA") and not premultiplied
    return image.format in ("JPEG", "MPO", "PNG") or _is_plain(image)


def _is_plain(image: Image.Image) -> bool:
    """An upright BMP or TIFF of bare 8-bit values, as cameras write them."""
    tiles = image.tile  # type: ignore[attr-defined]
    bare = all(tile.codec_name == "raw" and tile.args[0] in ("L", "RGB", "BGR") for tile in tiles)
    if not (bare and image.mode in ("L", "RGB")):
        return False
    if image.format == "TIFF":
        tags, names = image.getexif(), ExifTags.Base
        unsigned = 2 not in np.atleast_1d(tags.get(names.SampleFormat, 1))
        return unsigned and tags.get(_ORIENTATION, 1) == 1 and names.TileWidth not in tags
    return image.format == "BMP" and "dpi" in image.info  # The OS/2 kind has none, and comes out grey.


def _with_opencv(data: bytes, image: Image.Image) -> Pixels:
    if image.format == "TIFF" and not _is_plain(image):
        image.load()  # OpenCV fills a damaged strip without a word.
    # A writer that sizes the file first leaves zeros where the end mark belongs, and the decoder paints them grey.
    elif image.format in ("JPEG", "MPO") and data.find(b"\xff\xd9", image.fp.tell()) < 0:  # type: ignore[attr-defined]
        raise _cut_off()
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR)
    if pixels is None:
        raise _cut_off()
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, dst=pixels)


def _with_pillow(image: Image.Image) -> Pixels:
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "La":
        image = image.convert("LA")
    if image.mode[0] not in "IF":
        return np.asarray(image.convert("L" if image.mode in ("1", "L", "LA") else "RGB"))
    values = np.asarray(image)
    if not 0 <= values.min() <= values.max() <= 65535:
        raise BadPicture(tr("The picture has values that are not numbers from 0 to 65535. Save it with 8 or 16 bits."))
    if image.mode == "F":
        values = np.rint(values * 65535 if values.max() <= 1 else values)
    return values.astype(np.uint16)
