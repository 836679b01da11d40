"""The faces of the lobby's cards: the games, large or small, and their daily challenges."""

from game.i18n import _
from game.minigames.contract import Game
from game.school.model import DAILY_STARS
from game.shell.album.shop import paint_stars
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import SUN, WHITE


def paint_large_card(
    canvas: Canvas, card: Box, game: Game, about: str, label: str, *, focused: bool
) -> None:
    """For a lobby with no path, where choosing a game is all that there is to do."""
    picture = card.inset(18).trim(bottom=204)
    canvas.sticker(picture, game.colour, radius=18, shadow=0)
    game.paint_card(canvas, picture)
    words = card.inset(18, 0).trim(bottom=116).bottom(84)
    canvas.text(_(game.title), words.top(44), 32)
    canvas.note(about, words.bottom(34), 21)
    go = card.inset(36, 28).bottom(68)
    canvas.sticker(go, SUN if focused else WHITE, radius=18, shadow=5)
    canvas.icon("play", go.left(84).centre, 32)
    canvas.text(label, go.inset(56, 8), 26)


def paint_small_card(canvas: Canvas, card: Box, game: Game, about: str) -> None:
    card = card.centred(h=min(card.h, 200)).inset(10)
    room = card.trim(bottom=30)
    title = room.bottom(40 if card.w > 200 else 58)  # beside the week's card it needs two lines
    _paint_picture(canvas, room.trim(bottom=title.h + 2), game)
    canvas.text(_(game.title), title, 28 if card.w > 200 else 23, may_cut=True)
    canvas.text(about, card.bottom(34), 20, heavy=False, may_cut=True)


def paint_challenge(canvas: Canvas, box: Box, game: Game, *, done: bool) -> None:
    _paint_picture(canvas, box.inset(10).trim(bottom=30), game)
    foot = box.bottom(44)
    if done:
        canvas.icon("check-fat", foot.centre, 28)
    else:
        paint_stars(canvas, foot, DAILY_STARS, 22)


def _paint_picture(canvas: Canvas, box: Box, game: Game) -> None:
    if game.picture:
        emoji.draw(canvas, game.picture, box)
    else:
        canvas.icon(game.icon, box.centre, min(box.w, box.h) * 0.9)
