"""Draws the team game's clock, its first and last cards, and the teams' buttons and the votes."""

from collections.abc import Sequence
from typing import NamedTuple

from game.animals import FIRST_ANIMAL
from game.i18n import _, plural
from game.shell.labels import joined
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.plain_text import paint_plain
from game.ui.teams import MOST_TEAMS, Team
from game.ui.theme import CORAL, GREEN, SILVER, WHITE

# They pull the rope when no pupil is signed in anywhere.
MASCOTS = [tuple(FIRST_ANIMAL + 5 * team + n for n in range(5)) for team in range(MOST_TEAMS)]


class Chosen(NamedTuple):
    """An answer, and how many gave it."""

    label: str
    pupils: int
    right: bool


def paint_chosen(canvas: Canvas, box: Box, chosen: Sequence[Chosen]) -> None:
    total = max(1, sum(each.pupils for each in chosen))
    for each, place in zip(chosen, box.columns(len(chosen), 12), strict=True):
        canvas.sticker(place, radius=14, shadow=0)
        if each.pupils:
            share = place.inset(3).left(max(22, (place.w - 6) * each.pupils / total))
            canvas.patch(share, GREEN if each.right else SILVER, 11)
        room, count = place.inset(12, 4), str(each.pupils)
        figure = room.right(canvas.measure(count, 32) + 4)
        canvas.text(count, figure, 32)
        canvas.icon("user", (figure.x - 14, figure.centre[1]), 24)
        label = room.trim(right=figure.w + 30)
        paint_plain(canvas, each.label, label, 32, align="left", may_cut=True)


def paint_clock(canvas: Canvas, box: Box, left: int, seconds: int) -> None:
    canvas.sticker(box, WHITE if left else CORAL, radius=box.w, shadow=4)
    canvas.arc(box.inset(6), left / seconds, 7, CORAL)
    canvas.text(str(left), box.inset(12), 28)


def paint_covered(canvas: Canvas, box: Box) -> None:
    canvas.sticker(box, radius=24)
    canvas.icon("eye-slash", box.trim(bottom=110).centre, 130)
    canvas.text(_("Now write the word"), box.inset(24).bottom(120), 64)


def paint_how(canvas: Canvas, box: Box, questions: int, seated: int | None) -> None:
    """`seated` counts the pupils at tablets and stations, if this PC has any."""
    canvas.sticker(box, radius=24)
    size, rules, keys = box.inset(40, 14).trim(top=120).rows((2, 3, 3))
    pupils = plural("{n} pupil", "{n} pupils", seated) if seated else ""
    canvas.text(joined(plural("{n} question", "{n} questions", questions), pupils), size, 36)
    text = _("Each team agrees on an answer. Show the right one, and tap the teams that had it.")
    if seated is not None:
        text = _("Sign in to see your team. It scores if half or more of its answers are right.")
    canvas.text(text, rules, 28, heavy=False)
    clicker = _("Clicker: forward goes on, the black-screen button ticks a team, and back undoes.")
    canvas.note(clicker + "\n" + _("Keyboard: Enter goes on, and 1 to 4 tick a team."), keys)


def paint_winners(canvas: Canvas, box: Box, teams: Sequence[Team], winners: Sequence[int]) -> None:
    is_draw, names = len(winners) == len(teams), ", ".join(teams[n].name for n in winners)
    canvas.sticker(box, radius=24)
    picture, words = box.inset(24).trim(bottom=80).rows((3, 2))
    emoji.draw(canvas, "hall/clapping-hands" if is_draw else "hall/trophy", picture)
    canvas.text(_("It's a draw!") if is_draw else _("Victory for {names}!", names=names), words, 68)


def paint_team(team: Team, key: int, canvas: Canvas, box: Box) -> None:
    cap = box.inset(10, 0).left(38).centred(h=38)
    canvas.sticker(cap, team.colour, radius=10, shadow=0, outline=2)
    canvas.text(str(key), cap, 24)
    canvas.text(team.name, box.trim(left=56, right=10).centred(h=42), 30)
