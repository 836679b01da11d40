"""Prints pages of marks as a PDF."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from game.i18n import _
from game.refusal import Refusal
from game.reports.marks import BASELINE, BLACK, BOLD, INK, Panel, PaperPage, Polygon
from game.reports.pen import font
from game.school.saving import Progress, saving

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

T = TypeVar("T")


def write_pdf(
    path: Path,
    title: str,
    items: Sequence[T],
    lay_out: Callable[[T], PaperPage],
    progress: Progress | None = None,
) -> None:
    """A page for each item."""
    if path.suffix.lower() != ".pdf":
        raise Refusal(_("The name of this file must end in .pdf: {file}", file=path.name))
    from reportlab import rl_config
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfgen.canvas import Canvas

    rl_config.useA85 = 0  # it would spell every picture out in letters, slowly
    tell = progress or (lambda done: None)
    with saving(path) as file:
        registerFont(font(BLACK))
        registerFont(font(BOLD))
        pdf = Canvas(file, pageCompression=1)
        pdf.setTitle(title)
        pdf.setAuthor("Recreo")
        stored: dict[bytes, str] = {}
        for done, item in enumerate(items):
            tell(0.9 * done / len(items))
            _print_page(pdf, lay_out(item), stored)
        pdf.save()
    tell(1.0)


def _print_page(pdf: "Canvas", page: PaperPage, stored: dict[bytes, str]) -> None:
    for inset in page.insets:
        if inset.picture not in stored:
            stored[inset.picture] = _store(pdf, inset.picture, f"picture{len(stored)}")
    pdf.setPageSize((page.width, page.height))
    pdf.translate(0, page.height)  # a PDF measures upwards, so each y below is negated
    pdf.setStrokeColor(INK)
    pdf.setLineJoin(1)
    for shape in page.shapes:
        _print_shape(pdf, shape)
    for picture, x, y, width, height in page.insets:
        pdf.saveState()
        pdf.transform(width, 0, 0, height, x - width / 2, -y - height / 2)
        pdf.doForm(stored[picture])
        pdf.restoreState()
    for caption in page.captions:
        pdf.saveState()
        x, y = caption.x, -caption.y
        if caption.tilt:
            pdf.translate(x, y)
            pdf.rotate(caption.tilt)
            x = y = 0
        pdf.setFont(caption.font, caption.size)
        pdf.setFillColor(caption.colour)
        pdf.drawString(x - caption.width / 2, y - BASELINE * caption.size, caption.text)
        pdf.restoreState()
    pdf.showPage()


def _store(pdf: "Canvas", picture: bytes, name: str) -> str:
    """The PDF stores each picture once, however many pages show it."""
    from reportlab.lib.utils import ImageReader

    pdf.beginForm(name, 0, 0, 1, 1)
    pdf.drawImage(ImageReader(io.BytesIO(picture)), 0, 0, 1, 1, mask="auto")
    pdf.endForm()
    return name


def _print_shape(pdf: "Canvas", shape: Panel | Polygon) -> None:
    pdf.saveState()
    pdf.setFillColor(shape.fill)
    pdf.setLineWidth(shape.outline)
    path = pdf.beginPath()
    if isinstance(shape, Polygon):
        (x, y), *others = shape.corners
        path.moveTo(x, -y)
        for x, y in others:
            path.lineTo(x, -y)
        path.close()
    else:
        pdf.translate(shape.x, -shape.y)
        if shape.tilt:
            pdf.rotate(shape.tilt)
        box = (-shape.width / 2, -shape.height / 2, shape.width, shape.height)
        if shape.corner:
            path.roundRect(*box, shape.corner)
        else:
            path.rect(*box)
    pdf.drawPath(path, stroke=int(shape.outline > 0), fill=1)
    pdf.restoreState()
