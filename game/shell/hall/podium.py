"""Draws a ranking: a podium, and the rows that follow it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.i18n import _
from game.person import Person
from game.school.model import Division, Options, Player, Standing
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined
from game.ui import emoji, pictures
from game.ui.avatars import avatar, fitted
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import ease
from game.ui.theme import CORAL, CREAM, MUTED, PAPER, STONE, SUN, WHITE, mix

MOST_SHOWN = 8
STEP_COLOURS = {1: SUN, 2: STONE, 3: CORAL}


class RankRow(NamedTuple):
    place: int
    person: Person
    score: str
    own: bool = False
    player: str = ""  # their id
    picture: str = ""  # an emoji that stands for a class or a house


class RankTable(NamedTuple):
    """The part of one ranking that may be shown in public."""

    game: str
    title: str
    category: str
    top: list[RankRow]
    own: RankRow | None  # the player's row, with no place, if it is not in the top


def how_many_to_show(places: Sequence[int]) -> int:
    """Count the rows of the podium or the upper half, with ties. Nobody is shown as last."""
    last = places[min(len(places), max(3, len(places) // 2)) - 1] if places else 0
    return min(MOST_SHOWN, sum(place <= last for place in places))


def on_the_podium(arcade: Arcade, player: Player) -> Person:
    """The player's public name with their class, since a school has more than one Ana G."""
    person = arcade.person(player)
    # Under a younger age group's heading, the class would give a pupil's extra help away.
    if arcade.event.aliases or not player.school_class or player.division:
        return person
    return person._replace(name=f"{person.name}\n{player.school_class}").wearing(person.wears)


def make_row(
    arcade: Arcade, game: str, options: Options, standing: Standing, own_id: str = ""
) -> RankRow:
    """Make a ranking's row. A finalist's shows the score of the final, which set their place."""
    player = standing.player
    score = arcade.describe(game, options, standing.final_score or standing.score).score
    if standing.finalist:
        score = joined(_("Final"), score.partition(" · ")[0] if standing.final_score else "")
    return RankRow(
        standing.place, on_the_podium(arcade, player), score, player.id == own_id, player.id
    )


def make_table(
    arcade: Arcade,
    game: str,
    options: Options,
    division: Division | None,
    standings: Sequence[Standing],
    own_id: str = "",
) -> RankTable:
    count = how_many_to_show([standing.place for standing in standings])
    top = [make_row(arcade, game, options, each, own_id) for each in standings[:count]]
    below = (each for each in standings[count:] if each.player.id == own_id)
    own = next(
        (make_row(arcade, game, options, each, own_id)._replace(place=0) for each in below), None
    )
    title, category, _score = arcade.describe(game, options, standings[0].score)
    category = joined(ages(division.age_band) if division else "", category)
    return RankTable(game, title, category, top, own)


def paint_table(
    canvas: Canvas, box: Box, table: RankTable, risen: Mapping[str, float] = {}
) -> None:
    """Draw a ranking. `risen` maps players who just moved up to their animation's progress."""
    rest = table.top[3:] + ([table.own] if table.own else [])
    if not rest:
        paint_podium(canvas, box.centred(min(box.w, 900)), table.top, risen=risen)
        return
    podium, others = box.columns((11, 10), 26)
    paint_podium(canvas, podium, table.top[:3], risen=risen)
    for row, place in zip(rest, others.rows(MOST_SHOWN - 2, 10), strict=False):
        place = place.move(0, place.h * (1 - ease(risen.get(row.player, 1))))
        paint_row(canvas, place, row)
        if row.player in risen:
            emoji.draw(canvas, "hall/glowing-star", place.left(40).top(40).move(-12, -10))


def paint_podium(
    canvas: Canvas,
    box: Box,
    rows: Sequence[RankRow],
    hidden: int = 0,
    risen: Mapping[str, float] = {},
) -> None:
    """Draw up to three rows, the best in the middle. The first `hidden` have empty steps."""
    second, first, third = box.columns(3, 12)
    size = min(40, box.w / 22)
    for place, column in list(enumerate((first, second, third), 1))[len(rows) :]:
        empty = column.bottom(box.h * (0.49 - 0.05 * place))
        canvas.sticker(empty, PAPER, radius=18, shadow=0, outline=2, ink=mix(STONE, MUTED, 0.3))
    for number, (row, column) in enumerate(zip(rows, (first, second, third), strict=False)):
        step = column.bottom(box.h * (0.49 - 0.05 * min(row.place, 3)))
        canvas.sticker(step, STEP_COLOURS.get(row.place, WHITE), radius=18)
        canvas.text(str(row.place), step.top(step.h * 0.52), min(size * 2.2, step.h * 0.42))
        if number < hidden:
            continue
        room = step.inset(10, 0).trim(top=step.h * 0.46, bottom=6)
        canvas.text(_stacked(row.score), room, min(size * 0.8, room.w / 8.4))
        name = Box(column.x, step.y - size * 2.3 - 6, column.w, size * 2.3)
        if row.own:
            canvas.sticker(name, CREAM, radius=14, shadow=0, outline=2)
        canvas.text(row.person.name, name.inset(6, 0), size * 0.92, may_cut=True)
        side = min(column.w * 0.72, box.h * 0.56 - name.h - 14)
        face = Box(column.x, name.y - side - 4, column.w, side).centred(side)
        face = face.move(0, -90 * (1 - ease(risen.get(row.player, 1))))
        if row.picture:
            emoji.draw(canvas, row.picture, face)
        else:
            avatar(canvas, row.person, fitted(row.person, face))
        if row.player in risen:
            star = face.top(side * 0.4).left(side * 0.4).move(-side * 0.24, -side * 0.14)
            emoji.draw(canvas, "hall/glowing-star", star)
        pictures.flag(canvas, row.person.flag, face.bottom(side * 0.26).right(side * 0.34))


def paint_row(canvas: Canvas, box: Box, row: RankRow) -> None:
    canvas.sticker(box, CREAM if row.own else WHITE, radius=16, shadow=0, outline=2 + 2 * row.own)
    size, side = min(34, box.h * 0.4), min(box.h - 12, 68)
    canvas.text(str(row.place or ""), box.inset(6, 0).left(58), size)
    face = box.trim(left=66).left(side).centred(h=side)
    pictures.portrait(canvas, row.person.portrait, face)
    pictures.flag(canvas, row.person.flag, face.bottom(20).right(28).move(8, 0))
    name, score = box.trim(4, 4, side + 84, 16).columns((5, 4), 8)
    canvas.text(row.person.name, name.centred(h=box.h * 0.72), size, align="left", may_cut=True)
    canvas.text(_stacked(row.score), score, min(24, size), MUTED, align="right", heavy=False)


def _stacked(score: str) -> str:
    """Put a score's tie-break on a line of its own."""
    return score.replace(" · ", "\n", 1)
