"""What the Tablets page draws by hand: the QR code, and a seat's face."""

from dataclasses import dataclass
from functools import partial

import pygame
import segno

from game.desk.common.items import Item, Placement
from game.i18n import _
from game.link.view import Tablet
from game.person import Person
from game.ui import pictures
from game.ui.cache import cached
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import INK, MUTED, STONE, WHITE
from game.ui.widgets import Action, Button

QUIET_MODULES = 2  # the card's own white makes up the four that cameras want


def paint_qr_code(url: str, canvas: Canvas, box: Box) -> None:
    room = canvas.pixels(min(box.w, box.h))
    canvas.place(cached(("qr", url, room), partial(_qr_code, url, room)), box.centre)


def _qr_code(url: str, room: int) -> pygame.Surface:
    """Its modules are whole pixels. The least correction makes them largest, for the back row."""
    rows = list(segno.make_qr(url, error="L").matrix_iter(border=QUIET_MODULES))
    pixels = b"".join(bytes(INK if dark else WHITE) for row in rows for dark in row)
    code = pygame.image.frombytes(pixels, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(code, max(1, room // len(rows)))


@dataclass
class SeatFace(Item):
    """Who is at a tablet. Pressing it calls `action`."""

    seat: Tablet
    person: Person | None
    action: Action

    def place(self, box: Box, out: Placement) -> None:
        name = f"tablet:{self.seat.number}"
        out.widgets.append(Button(name, "", box, self.action, face=self.paint, flat=True))

    def paint(self, canvas: Canvas, box: Box) -> None:
        side = min(box.h - 24, 76)
        box = box.centred(h=side + 24)
        face, words = box.top(side).centred(side), box.bottom(24).inset(1, 0)
        if self.person:
            pictures.portrait(canvas, self.person.portrait, face)
            size = 21 if side > 56 else 18
            canvas.text(
                self.person.name, words, size, INK if self.seat.online else MUTED, may_cut=True
            )
        else:
            canvas.sticker(face, STONE, radius=side, shadow=0)
            canvas.text(str(self.seat.number), face.centred(h=30), 22)
            canvas.text(_("choosing"), words, 18, MUTED, heavy=False, may_cut=True)
        if not self.seat.online:
            canvas.badge("wifi-slash", (face.x2, face.y + 12))
