"""Minesweeper as the shell sees it: its modes, boards, help and pictures."""

from collections.abc import Callable, Sequence
from dataclasses import replace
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
    WordSource,
)
from game.minigames.mines.rules import rewards
from game.minigames.values import Sticker
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import BLUE

SIDE_FOR_AGE = {"6-7": "6", "8-9": "8"}  # of a Practice board
BOARD_ROOM = 600  # units each way, in the smallest window

# The side of the day's board, and its percentage of mines.
DAILY_BOARDS = {
    "6-7": (6, 15),
    "8-9": (8, 15),
    "10-11": (10, 15),
    "12-14": (12, 15),
    "15-17": (12, 21),
}
STICKERS = (
    Sticker("mines-dig", "mines/pick", N_("Clear 50 cells in Minesweeper"),
            lambda rounds: rewards.total(rounds, "cleared"), (50,)),
    Sticker("mines-flags", "mines/triangular-flag", N_("Mark 10 mines"),
            lambda rounds: rewards.total(rounds, "marked"),
            (10, 100, 500, 2000, 6000), N_("Mark {n} mines")),
    Sticker("mines-win", "mines/gem-stone", N_("Clear a whole board"),
            lambda rounds: len(rewards.wins(rounds)),
            (1, 10, 40, 120, 400), N_("Clear {n} boards")),
    Sticker("mines-again", "mines/shield", N_("Hit a mine, try again and win"),
            rewards.won_after_a_mine),
    Sticker("mines-faster", "mines/compass", N_("Beat your own time on a board"),
            rewards.beat_own_time),
    Sticker("mines-thousand", "mines/world-map", N_("Clear 1,000 cells in Minesweeper"),
            lambda rounds: rewards.total(rounds, "cleared"),
            (1000, 3000, 9000, 25_000, 80_000), N_("Clear {n} cells in Minesweeper")),
)  # fmt: skip


class Mines(Game):
    """Minesweeper. A score is (0, milliseconds) for a win and (1, −cells cleared) for a loss.

    Its rules and screens are imported on first use, to keep the arcade's start quick.
    """

    id = "mines"
    title = N_("Minesweeper")
    blurb = N_("Clear the board without stepping on a mine")
    how_to_win = N_("The fastest clear board wins.")
    icon = "bomb"
    picture = "shell/bomb"
    colour = BLUE
    typical_seconds = 120
    has_guide = True
    starts_with_practice = ("6-7",)
    modes = MappingProxyType(
        {
            CLASSIC: N_("Three sizes of board, with the mines laid at random."),
            CONTEST: N_("No guessing and the same effort for all, for the ranking."),
            PRACTICE: N_("Any size, with hints that explain, and undo."),
        }
    )

    def start(self, context: Context) -> Round:
        from game.minigames.mines.round import MinesRound

        return MinesRound(context)

    def preload(self, words: WordSource, mode: str, options: Options) -> None:
        import game.minigames.mines.round  # noqa: F401

    def start_guide(self, context: Context, done: Callable[[], object]) -> Screen:
        from game.minigames.mines.guide import MinesGuide

        return MinesGuide(done)

    def album_stickers(self) -> Sequence[Sticker]:
        return STICKERS

    def score_points(self, score: Score) -> float | None:
        lost, measure = score
        return None if lost else measure / 1000

    def points_label(self) -> str:
        return _("seconds to clear")

    def is_zero_score(self, score: Score) -> bool:
        return tuple(score) == (1, 0)

    def distance_scored(self, score: Score, options: Options) -> int:
        from game.minigames.mines import generator

        (lost, measure), size = score, int(options["board"])
        return -measure if lost else size * size - generator.CONTEST[size].mines

    def describe_distance(self, done: int) -> str:
        return plural("{n} cell", "{n} cells", done)

    def options(self, mode: str, age_band: str) -> Sequence[Option]:
        from game.minigames.mines import generator
        from game.minigames.mines.rules.state import SIZES

        if mode == PRACTICE:
            amounts = {"10": _("A few"), "15": _("Some"), str(generator.MOST_PERCENT): _("Lots")}
            side = SIDE_FOR_AGE.get(age_band, "10")
            return [
                Option("columns", _("Columns"), {str(n): str(n) for n in range(5, 31)}, side),
                Option("rows", _("Rows"), {str(n): str(n) for n in range(5, 17)}, side),
                Option("percent", _("Mines"), amounts, "15" if side == "6" else "10"),
            ]
        boards = {}
        for size in SIZES:
            count = generator.CONTEST[size].mines if mode == CONTEST else size
            boards[str(size)] = f"{size} × {size} ({_('{n} mines', n=count)})"
        return [Option("board", _("Board"), boards, "10")]

    def option_for_fingers(self, option: Option, fingertip: float) -> Option:
        if option.key not in ("board", "columns", "rows"):
            return option
        most = max(BOARD_ROOM / fingertip, min(map(int, option.choices)))
        choices = {value: label for value, label in option.choices.items() if int(value) <= most}
        default = option.default if option.default in choices else list(choices)[-1]
        return replace(option, choices=choices, default=default)

    def daily_round(self, age_band: str) -> tuple[str, Options]:
        side, percent = map(str, DAILY_BOARDS.get(age_band, DAILY_BOARDS["10-11"]))
        return PRACTICE, {"columns": side, "rows": side, "percent": percent}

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
            CLASSIC: _(
                "To win, discover every safe cell or mark every mine. One mine ends the game."
            ),
            CONTEST: _("You never need to guess. The fastest clear board wins."),
            PRACTICE: _("You never need to guess. Ask for a hint, or undo a move."),
        }
        return [
            _("Tap a cell to discover it. Or type its row and column, and press D."),
            _("A number tells how many mines touch that cell, corners included."),
            _("Mark a mine with a right click or M. On a touch screen, choose Mark first."),
            _("When a number has all its flags, tap it to discover the rest around it."),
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
    from game.minigames.mines.board_view import paint_cell

    looks = " ".join(rows).split()
    for look, cell in zip(looks, box.grid(len(looks) // len(rows), len(rows)), strict=True):
        paint_cell(canvas, cell, look)
