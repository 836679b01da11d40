"""Minesweeper as the shell sees it: its modes, boards, help and pictures."""

from collections.abc import Sequence
from types import MappingProxyType

from game.i18n import N_, _, decimal, plural
from game.minigames.contract import (
    CLASSIC,
    CONTEST,
    PRACTICE,
    Context,
    Game,
    Option,
    Options,
    Round,
    Score,
)
from game.minigames.mines import generator
from game.minigames.mines.board_view import paint_cell
from game.minigames.mines.round import MinesRound
from game.minigames.mines.rules.board import Board
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import BLUE

SIZES = (10, 15, 20)  # a Classic board has as many mines as it has rows


def new_board(context: Context) -> Board:
    options, rng = context.options, context.rng
    if context.mode == PRACTICE:
        rows, columns = int(options["rows"]), int(options["columns"])
        wanted = rows * columns * int(options["percent"]) // 100
        count = min(wanted, generator.most_mines(rows, columns))
        return Board(
            rows, columns, count, lambda at: generator.no_guess(rows, columns, count, at, rng)
        )
    size = int(options["board"])
    if context.mode == CONTEST:
        return Board(
            size, size, generator.CONTEST[size][0], lambda at: generator.contest(size, at, rng)
        )
    return Board(size, size, size, lambda at: generator.scatter(size, size, size, at, rng))


class Mines(Game):
    id = "mines"
    title = N_("Minesweeper")
    blurb = N_("Clear the board without stepping on a mine")
    icon = "bomb"
    colour = BLUE
    help_first = True
    typical_seconds = 120
    modes = MappingProxyType(
        {
            CLASSIC: N_("Three sizes of board, with the mines laid at random."),
            CONTEST: N_("No guessing and the same effort for all, for the ranking."),
            PRACTICE: N_("Any size, with hints that explain, and undo."),
        }
    )

    def start(self, context: Context) -> Round:
        return MinesRound(context, new_board(context))

    def options(self, mode: str, age_band: str) -> Sequence[Option]:
        if mode == PRACTICE:
            amounts = {"10": _("A few"), "15": _("Some"), str(generator.MOST_PERCENT): _("Lots")}
            return [
                Option("columns", _("Columns"), {str(n): str(n) for n in range(5, 31)}, "10"),
                Option("rows", _("Rows"), {str(n): str(n) for n in range(5, 17)}, "10"),
                Option("percent", _("Mines"), amounts, "10"),
            ]
        boards = {}
        for size in SIZES:
            count = generator.CONTEST[size][0] if mode == CONTEST else size
            boards[str(size)] = f"{size} × {size} ({_('{n} mines', n=count)})"
        return [Option("board", _("Board"), boards, "10")]

    def describe_options(self, options: Options) -> str:
        side = options.get("board", "")
        return f"{options.get('columns', side)} × {options.get('rows', side)}"

    def describe_score(self, score: Score) -> str:
        lost, measure = score
        return (
            plural("{n} cell", "{n} cells", -measure) if lost else f"{decimal(measure / 1000, 2)} s"
        )

    def help(self, mode: str) -> Sequence[str]:
        last = {
            CLASSIC: _("Discover every safe cell to win. One mine ends the game."),
            CONTEST: _("You never need to guess. The fastest clear board wins."),
            PRACTICE: _("You never need to guess. Ask for a hint, or undo a move."),
        }
        return [
            _("Click a cell to discover it, or use the arrows and D."),
            _("A number tells how many mines touch that cell, corners included."),
            _("Mark a mine with a right click or M. On a touch screen, choose Mark first."),
            _("When a number has all its flags, click it to discover the rest around it."),
            last[mode],
        ]

    def paint_card(self, canvas: Canvas, box: Box) -> None:
        board = box.centred(min(300, box.w - 24), min(300, box.w - 24) / 2 + 8)
        canvas.sticker(board, radius=16, shadow=5)
        _paint_cells(canvas, board.inset(8), ("0 1 flag #", "0 1 1 #"))

    def paint_example(self, canvas: Canvas, box: Box, mode: str) -> None:
        box = box.centred(h=360)
        _paint_cells(canvas, box.top(220).centred(400, 200), ("0 1 flag safe", "0 1 1 safe"))
        text = _(
            "The top 1 touches just one covered cell, so that is a mine. "
            "Now the 1 below the flag has its mine, and the ticks are safe."
        )
        canvas.text(text, box.bottom(124), 22, heavy=False)


def _paint_cells(canvas: Canvas, box: Box, rows: Sequence[str]) -> None:
    looks = " ".join(rows).split()
    for look, cell in zip(looks, box.grid(len(looks) // len(rows), len(rows)), strict=True):
        paint_cell(canvas, cell, look)
