"""Makes the school's logo out of whatever picture a teacher has: upright, trimmed and small."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from game.i18n import _
from game.refusal import Refusal
from game.reports.marks import INK, WHITE
from game.school.rules import logo

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif")
MAX_FILE_MB = 40
MAX_MEGAPIXELS = 25  # for a picture that has to be unpacked whole
MAX_PHOTO_MEGAPIXELS = 65  # a camera's JPEG can be unpacked at a fraction of its size
SIDE = 800  # pixels: over 300 to the inch, as a diploma prints it
_BEFORE_TRIMMING = (1500, 1500)  # a scanned page is mostly margin
_MAX_SCANS = 100  # a progressive JPEG has about ten, and each is a pass over the whole picture
_PNG, _JPEG, _SCAN = b"\x89PNG", b"\xff\xd8\xff", b"\xff\xda"


def read_logo(path: Path) -> bytes:
    """A picture that `Events.set_logo` takes."""
    limit = MAX_FILE_MB * 1_000_000
    try:
        if path.exists() and not path.is_file():
            raise Refusal(_("{file} is not a file. Choose another name.", file=path.name))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        cause = error.strerror or error
        raise Refusal(
            _("{file} could not be read: {cause}.", file=path.name, cause=cause)
        ) from None
    if len(data) > limit:
        raise Refusal(_("That file is too large. A picture can have up to {n} MB.", n=MAX_FILE_MB))
    return as_logo(data)


def as_logo(data: bytes) -> bytes:
    """Only the pixels are kept, so a photo does not say where it was taken."""
    if not data.startswith((_PNG, _JPEG)):
        raise Refusal(_("A logo must be a PNG or JPEG picture."))
    try:
        picture = _small_and_upright(data)
    except Refusal:
        raise
    except MemoryError:
        raise Refusal(_("This PC has too little memory for that picture.")) from None
    except Exception as error:  # Pillow has many ways to fail on a broken file.
        raise Refusal(_("That picture is damaged or unfinished. Save it again.")) from error
    picture = _on_paper(picture)
    picture.thumbnail((SIDE, SIDE))
    return _packed(picture)


def _small_and_upright(data: bytes) -> "Image":
    from PIL import ImageOps, JpegImagePlugin, PngImagePlugin

    is_png = data.startswith(_PNG)
    kind = PngImagePlugin.PngImageFile if is_png else JpegImagePlugin.JpegImageFile
    picture: Image = kind(io.BytesIO(data))  # which reads no more than its header
    progressive = not is_png and "progressive" in picture.info
    most = MAX_MEGAPIXELS if is_png or progressive else MAX_PHOTO_MEGAPIXELS
    width, height = picture.size
    if width * height > most * 1_000_000 or max(width, height) > 30_000:
        text = _(
            "That picture is too large, at {width} × {height} pixels. Save a smaller copy.",
            width=width,
            height=height,
        )
        raise Refusal(text)
    if progressive and data.count(_SCAN) > _MAX_SCANS:
        raise ValueError("too many scans")
    picture.draft(None, _BEFORE_TRIMMING)
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        picture = picture.convert("I").point(lambda grey: grey / 257).convert("L")
    if picture.mode != "RGBA" and (picture.has_transparency_data or picture.mode in ("P", "1")):
        picture = picture.convert("RGBA")
    picture.thumbnail(_BEFORE_TRIMMING)
    ImageOps.exif_transpose(picture, in_place=True)
    return picture.convert("RGBA")


def _on_paper(picture: "Image") -> "Image":
    """On white, without its margins. One that is itself white gets a dark ground."""
    from PIL import Image, ImageOps

    def on(ground: str) -> Image.Image:
        return Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture).convert(
            "RGB"
        )

    flat = on(WHITE)
    if inked := flat.point(lambda level: 255 * (level < 240)).getbbox():
        return flat.crop(inked)
    opacity = picture.getchannel("A").point(lambda level: 255 * (level > 127))
    if opacity.getextrema() != (0, 255):
        raise Refusal(_("That picture is blank."))
    drawn = on(INK).crop(opacity.getbbox())
    return ImageOps.expand(drawn, max(drawn.size) // 16, INK)


def _packed(picture: "Image") -> bytes:
    """A drawing stays sharp as a PNG. A photo is too large for that, and becomes a JPEG."""
    for kind, quality in (("PNG", 0), ("JPEG", 90), ("JPEG", 70), ("JPEG", 25)):
        stream = io.BytesIO()
        picture.info.clear()
        picture.save(stream, kind, quality=quality)
        if stream.tell() <= logo.MAX_BYTES:
            break
    return stream.getvalue()
