"""Draws diplomas: stickers on squared paper, left white to spare the school's ink.

Measures are in points from the bottom left corner, as PDF has them.
"""

from collections.abc import Sequence
from typing import BinaryIO

from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.i18n import N_, _
from game.resources import ASSETS, FONTS
from game.school.model import PORTRAITS, Player

INK, MUTED, GRID, WHITE = "#1F2544", "#5B6180", "#F0E6D0", "#FFFFFF"
SUN, CORAL, GREEN, BLUE, LILAC = "#FFC93C", "#FF7A66", "#3CCB9B", "#7AA5FF", "#C3A6FF"
BLACK, BOLD = "Nunito-Black", "Nunito-Bold"

WIDTH, HEIGHT = landscape(A4)
MIDDLE = WIDTH / 2
MARGIN = 28  # which no printer reaches
OUTLINE = 2.2

_TILES = (CORAL, SUN, GREEN, BLUE, LILAC, CORAL)
_TILTS = (5, -3, 2, -4, 4, -2)
_PLACES = {
    1: (N_("First place"), SUN),
    2: (N_("Second place"), "#DFE1EA"),
    3: (N_("Third place"), "#F0B48A"),
}
# Signs of the three games, scattered as stickers: x, y, tilt, sign, colour.
_STICKERS = (
    (92, 505, 12, "+", GREEN),
    (152, 462, -10, "A", LILAC),
    (WIDTH - 92, 505, -12, "×", BLUE),
    (WIDTH - 152, 462, 9, "#", SUN),
)


class Pages:
    def __init__(self, file: BinaryIO, event_name: str, day: str) -> None:
        fonts = [TTFont(name, str(FONTS / f"{name}.ttf")) for name in (BLACK, BOLD)]
        for font in fonts:
            registerFont(font)
        self._letters = {chr(code) for code in fonts[0].face.charToGlyph}
        self._pdf = pdf = Canvas(file, (WIDTH, HEIGHT), pageCompression=1)
        pdf.setTitle(_("Diplomas"))
        pdf.setAuthor("Recreo")
        pdf.beginForm("paper")  # stored once, however many pages show it
        self._paper(self._drawable(event_name), day)
        pdf.endForm()

    def add(self, player: Player, wins: Sequence[tuple[int, str, str]]) -> None:
        """A page for a player and their (place, game, detail), if they have any."""
        self._pdf.doForm("paper")
        self._portrait(player.portrait % PORTRAITS)
        self._name(player)
        if wins:
            self._wins(wins)
        else:
            self._sticker(MIDDLE, 182, 440, 78, WHITE)
            self._text(_("Thank you for playing!"), MIDDLE, 194, 26, 400)
            cheer = _("You took part and gave it your best.")
            self._text(cheer, MIDDLE, 165, 16, 400, BOLD, MUTED)
        self._pdf.showPage()

    def finish(self) -> None:
        self._pdf.save()

    def _drawable(self, text: str) -> str:
        return "".join(sign for sign in text if sign in self._letters).strip()

    def _paper(self, event_name: str, day: str) -> None:
        pdf = self._pdf
        pdf.saveState()
        self._clip(MIDDLE, HEIGHT / 2, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN, 22)
        pdf.setStrokeColor(GRID)
        pdf.grid([MIDDLE + 26 * n for n in range(-16, 17)], [12 + 26 * n for n in range(24)])
        pdf.restoreState()
        pdf.setStrokeColor(INK)
        pdf.setLineWidth(OUTLINE)
        pdf.roundRect(MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN, 22)
        for n, letter in enumerate("RECREO"):
            self._tile(MIDDLE + 63 * (n - 2.5), 512, 58, _TILTS[n], letter, _TILES[n])
        for x, y, tilt, sign, colour in _STICKERS:
            self._tile(x, y, 34, tilt, sign, colour)
        self._text(event_name or _("Diploma"), MIDDLE, 443, 26, 470)
        self._sticker(MIDDLE, 330, 690, 150, WHITE)
        self._text(day, 215, 82, 16, 220, BOLD)
        for x, label in ((215, _("Date")), (WIDTH - 215, _("Teacher's signature"))):
            self._rule(x, 72, 230)
            self._text(label, x, 56, 12, 220, BOLD, MUTED)

    def _portrait(self, number: int) -> None:
        x, y, size = 156, 332, 116
        self._sticker(x, y, size, size, "#FFF8EA", shadow=4)
        self._pdf.saveState()
        self._clip(x, y, size - OUTLINE, size - OUTLINE, 15)
        picture = str(ASSETS / "portraits" / f"{number}.png")
        self._pdf.drawImage(picture, x - size / 2, y - size / 2, size, size, mask="auto")
        self._pdf.restoreState()

    def _name(self, player: Player) -> None:
        x, room = 490, 505
        self._text(_("This diploma goes to"), x, 378, 16, room, BOLD, MUTED)
        name = self._drawable(player.name)
        if any(sign.isalpha() and sign not in self._letters for sign in player.name):
            self._rule(x, 305, room)  # our font lacks its script: better a pen than empty boxes
        elif stringWidth(name, BLACK, 26) <= room or " " not in name:
            self._text(name, x, 333, 46, room)
        else:
            spaces = (n for n, letter in enumerate(name) if letter == " ")
            cut = min(spaces, key=lambda n: abs(2 * n - len(name)))
            lines = name[:cut], name[cut + 1 :]
            size = min(_fitted(line, BLACK, 28, room) for line in lines)
            for y, line in zip((347, 315), lines, strict=True):
                self._text(line, x, y, size, room)
        self._text(self._drawable(player.school_class), x, 281, 20, room, BOLD)

    def _wins(self, wins: Sequence[tuple[int, str, str]]) -> None:
        """Cards side by side, in more rows and smaller the more there are."""
        width, height, gap = 440, 78, 22

        def scale_for(across: int) -> float:
            down = -(-len(wins) // across)
            return min(1, 712 / (across * (width + gap)), 128 / (down * (height + gap)))

        across = max(range(1, len(wins) + 1), key=scale_for)
        rows = [wins[n : n + across] for n in range(0, len(wins), across)]
        pdf = self._pdf
        pdf.saveState()
        pdf.translate(MIDDLE, 180)
        pdf.scale(scale_for(across), scale_for(across))
        for r, row in enumerate(rows):
            for c, (place, game, detail) in enumerate(row):
                x = (c - (len(row) - 1) / 2) * (width + gap)
                y = ((len(rows) - 1) / 2 - r) * (height + gap)
                label, colour = _PLACES[place]
                self._sticker(x, y, width, height, WHITE)
                self._tile(x - 178, y + 2, 52, 5, str(place), colour)
                self._text(f"{_(label)} · {game}", x + 32, y + 12, 24, 340)
                self._text(detail, x + 32, y - 17, 16, 340, BOLD, MUTED)
        pdf.restoreState()

    def _tile(self, x: float, y: float, size: float, tilt: float, sign: str, colour: str) -> None:
        self._pdf.saveState()
        self._pdf.translate(x, y)
        self._pdf.rotate(tilt)
        self._sticker(0, 0, size, size, colour, shadow=size / 14)
        self._text(sign, 0, 0, size * 0.66, size)
        self._pdf.restoreState()

    def _sticker(
        self, x: float, y: float, width: float, height: float, colour: str, shadow: float = 5
    ) -> None:
        pdf = self._pdf
        pdf.setStrokeColor(INK)
        pdf.setLineWidth(OUTLINE)
        for drop, fill in ((shadow, INK), (0, colour)):
            pdf.setFillColor(fill)
            corner = min(16, width / 4.5)
            pdf.roundRect(x - width / 2, y - height / 2 - drop, width, height, corner, fill=1)

    def _clip(self, x: float, y: float, width: float, height: float, corner: float) -> None:
        shape = self._pdf.beginPath()
        shape.roundRect(x - width / 2, y - height / 2, width, height, corner)
        self._pdf.clipPath(shape, stroke=0)

    def _rule(self, x: float, y: float, width: float) -> None:
        self._pdf.setStrokeColor(INK)
        self._pdf.setLineWidth(1.2)
        self._pdf.line(x - width / 2, y, x + width / 2, y)

    def _text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        room: float,
        font: str = BLACK,
        colour: str = INK,
    ) -> None:
        """Centred on a point, and smaller than `size` if that is too wide for the room."""
        size = _fitted(text, font, size, room)
        self._pdf.setFont(font, size)
        self._pdf.setFillColor(colour)
        self._pdf.drawCentredString(x, y - 0.35 * size, text)


def _fitted(text: str, font: str, size: float, room: float) -> float:
    return size * room / max(room, stringWidth(text, font, size))
