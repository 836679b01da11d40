"""Draws a board: its cells, its numbered edges, a ripple, a hint and the cursor."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import NamedTuple

import pygame

from game.engine.input import Point
from game.minigames.mines.grid import Cell
from game.minigames.mines.rules.board import Board
from game.minigames.mines.rules.hints import Hint
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import (
    BLUE,
    CORAL,
    FOCUS,
    GREEN,
    GRID,
    INK,
    MUTED,
    PAPER,
    RED,
    STONE,
    SUN,
    WHITE,
    Colour,
    mix,
)

POP_MS = 120
LARGEST_CELL = 72
MARGIN, LABELS = 10, 28
NUMBER_COLOURS = (FOCUS, (0x0B, 0x73, 0x4F), RED, (0x5B, 0x2F, 0xB0), (0x8A, 0x3B, 0x12), INK)
_FILLS = {
    "#": BLUE, "flag": SUN, "safe": GREEN, "danger": CORAL,
    "mine": STONE, "exploded": CORAL, "right": GREEN, "wrong": WHITE,
}  # fmt: skip
_ICONS = {"safe": "check-fat", "danger": "warning", "mine": "bomb", "exploded": "bomb"}


def paint_cell(canvas: Canvas, box: Box, look: str) -> None:
    """Draw one cell. `look` is a count of mines as text, or one of the keys of _FILLS."""
    side = box.w
    face = box.inset(max(1, side * 0.04))
    if look.isdigit():
        canvas.patch(face, mix(PAPER, SUN, 0.06), side / 6)
        if look != "0":
            colour = NUMBER_COLOURS[min(int(look), len(NUMBER_COLOURS)) - 1]
            canvas.text(look, box, max(18, side * 0.6), colour)
        return
    depth = max(1.5, side * 0.05)
    face = face.trim(bottom=depth)
    canvas.sticker(face, _FILLS[look], radius=side / 6, shadow=depth, outline=min(2, side / 18))
    if look == "#":
        canvas.text("#", face, max(18, side * 0.42), mix(BLUE, INK, 0.42))
    elif look in _ICONS:
        canvas.icon(_ICONS[look], face.centre, side * 0.64)
        if look == "exploded":
            canvas.sticker(box, None, radius=side / 5, shadow=0, outline=side / 9, ink=RED)
    elif look == "right":
        canvas.icon("flag", face.move(-side * 0.08, -side * 0.05).centre, side * 0.6)
        canvas.badge("check-circle", face.move(side * 0.22, side * 0.2).centre, side * 0.48)
    elif look == "wrong":
        canvas.icon("flag", face.centre, side * 0.66, mix(STONE, MUTED, 0.25))
        _cross(canvas, face.centre, (side * 0.86, side * 0.1), RED)
    else:
        canvas.icon("flag", face.centre, side * 0.76)
        _cross(canvas, face.move(0, -side * 0.05).centre, (side * 0.3, side * 0.07), SUN)


def _cross(canvas: Canvas, centre: Point, size: Point, ink: Colour) -> None:
    for angle in (45, -45):
        canvas.place(canvas.sprite(ink, size, partial(Canvas.patch, fill=ink), angle), centre)


def _paint_uncovering(canvas: Canvas, box: Box, look: str, cover: int) -> None:
    canvas.patch(box, WHITE)
    paint_cell(canvas, box, look)
    if cover:
        paint_cell(canvas, box.inset(box.w * (3 - cover) / 9), "#")


def paint_map(canvas: Canvas, box: Box, board: Board) -> None:
    """A finished board in small, with its mines and without its numbers."""

    def paint(on: Canvas, whole: Box) -> None:
        for number, square in enumerate(whole.grid(board.columns, board.rows, side / 12)):
            cell = divmod(number, board.columns)
            fill = GRID if cell in board.opened else SUN if board.state == "won" else BLUE
            on.patch(square, CORAL if cell == board.exploded else fill, side / 6)
            if cell in board.mines:
                on.icon("bomb", square.centre, side * 0.72)

    side = min(box.w / board.columns, box.h / board.rows)
    key = ("map", board.mines, board.opened, board.exploded)
    canvas.place(canvas.sprite(key, (side * board.columns, side * board.rows), paint), box.centre)


class _Looks(NamedTuple):
    opened: frozenset[Cell]
    special: Mapping[Cell, str]
    covers: Mapping[Cell, int]  # how much is left of a cover that is coming off, in thirds

    def differences(self, other: "_Looks") -> set[Cell]:
        special = self.special.items() ^ other.special.items()
        covers = self.covers.items() ^ other.covers.items()
        return {*(self.opened ^ other.opened), *(cell for cell, _look in (*special, *covers))}


class BoardView:
    """A board laid out in a box. Cells are whole pixels, so that all look exactly alike."""

    def __init__(
        self,
        board: Board,
        room: Box,
        scale: float,
        largest: float = LARGEST_CELL,
        *,
        keeps_secrets: bool = False,
    ) -> None:
        self.board = board
        self._keeps_secrets = keeps_secrets  # a mine can be undone, so it shows no other
        inner = room.trim(top=LABELS, left=LABELS + 4).inset(MARGIN)
        side = min(inner.w / board.columns, inner.h / board.rows, largest)
        self.side = max(1, int(side * scale)) / scale
        self.box = inner.centred(self.side * board.columns, self.side * board.rows)
        self.laid_for = (room, scale)
        self._cells = list(product(range(board.rows), range(board.columns)))
        self._tiles: dict[tuple[str, int], pygame.Surface] = {}
        self._laid: dict[Cell, pygame.Surface] = {}  # each cell's tile
        self._last = _Looks(frozenset(), {}, {})

    def cell_at(self, point: Point) -> Cell | None:
        row = int((point[1] - self.box.y) // self.side)
        column = int((point[0] - self.box.x) // self.side)
        inside = 0 <= row < self.board.rows and 0 <= column < self.board.columns
        return (row, column) if inside else None

    def cell_box(self, cell: Cell) -> Box:
        side = self.side
        return Box(self.box.x + cell[1] * side, self.box.y + cell[0] * side, side, side)

    def paint(
        self, canvas: Canvas, hint: Hint | None, cursor: Cell | None, opening: Mapping[Cell, float]
    ) -> None:
        """Draw the board. `opening` maps the cells of a ripple to their progress, from 0 to 1."""
        side = self.side
        canvas.sticker(self.box.inset(-MARGIN), radius=18, shadow=7)
        canvas.part(self._paint_labels)
        covers = {cell: int(3.99 - 3 * share) for cell, share in opening.items()}
        self._lay_tiles(canvas, _Looks(self.board.opened, self._special_looks(hint), covers))
        rows, columns = range(self.board.rows), range(self.board.columns)
        tiles = [[self._laid[row, column] for column in columns] for row in rows]
        canvas.tiles(tiles, canvas.rect(self.box).topleft)
        for cell in hint.because if hint else ():
            ring = around(self.cell_box(cell).centre, side * 1.04)
            canvas.sticker(ring, None, radius=side, shadow=0, outline=max(3, side / 12), ink=INK)
        if cursor:
            # White between two lines of ink shows on a blue cell and on a pale one.
            frame, radius = self.cell_box(cursor).inset(-7), side / 4 + 4
            canvas.sticker(frame.inset(-3), None, radius=radius + 3, shadow=0, outline=13, ink=INK)
            canvas.sticker(frame, None, radius=radius, shadow=0, outline=7, ink=WHITE)

    def paint_thrown(self, canvas: Canvas, moves: Mapping[Cell, Point]) -> None:
        """Draw these cells over the board, each displaced by so many cell widths."""
        for (row, column), (right, down) in moves.items():
            if tile := self._laid.get((row, column)):
                x, y = self.cell_box((row, column)).centre
                canvas.place(tile, (x + right * self.side, y + down * self.side))

    def _lay_tiles(self, canvas: Canvas, now: _Looks) -> None:
        """Choose a new tile for each cell that has changed since the last frame."""
        for cell in now.differences(self._last) if self._laid else self._cells:
            look, cover = now.special.get(cell, "#"), now.covers.get(cell, 0)
            if cover == 3:  # the ripple has yet to reach it
                look, cover = "flag" if cell in self.board.flags else "#", 0
            elif cell in now.opened:
                look = str(self.board.number(cell))
            tile = self._tiles.get((look, cover)) or self._make_tile(canvas, look, cover)
            self._laid[cell] = tile
        self._last = now

    def _make_tile(self, canvas: Canvas, look: str, cover: int) -> pygame.Surface:
        paint = partial(_paint_uncovering, look=look, cover=cover)
        sprite = canvas.sprite(("cell", look, cover), (self.side, self.side), paint)
        tile = self._tiles[look, cover] = pygame.Surface(sprite.size, depth=32)
        tile.blit(sprite, (0, 0))  # with no transparency, it is copied and not blended
        return tile

    def _special_looks(self, hint: Hint | None) -> dict[Cell, str]:
        board = self.board
        looks = dict.fromkeys(hint.mines, "danger") if hint else {}
        reveals = board.state == "lost" and not self._keeps_secrets
        if reveals:
            looks = dict.fromkeys(board.mines, "mine") | looks
        looks |= dict.fromkeys(board.flags, "flag")
        if hint:
            looks |= dict.fromkeys(hint.safe, "safe")
        if hint and hint.wrong_flag:
            looks[hint.wrong_flag] = "wrong"
        if board.state == "won":
            looks |= dict.fromkeys(board.mines, "right")
        if reveals:
            looks |= dict.fromkeys(board.flags & board.mines, "right")
            looks |= dict.fromkeys(board.flags - board.mines, "wrong")
        if board.exploded:
            looks[board.exploded] = "exploded"
        return looks

    def _paint_labels(self, canvas: Canvas) -> None:
        rows = self.box.left(LABELS).move(-LABELS - MARGIN - 4, 0)
        columns = self.box.top(LABELS).move(0, -LABELS - MARGIN)
        for strip, shape in ((rows, (1, self.board.rows)), (columns, (self.board.columns, 1))):
            paint = partial(_paint_numbers, shape=shape)
            canvas.place(canvas.sprite(("numbers", shape), strip[2:], paint), strip.centre)


def _paint_numbers(canvas: Canvas, box: Box, shape: tuple[int, int]) -> None:
    for number, place in enumerate(box.grid(*shape), 1):
        canvas.text(str(number), place.inset(-4, 0), 18, MUTED, heavy=False)
