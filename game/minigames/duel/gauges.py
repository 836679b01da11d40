"""Draws the hearts, the clock and a streak of right answers."""

import math

from game.engine.scene import STEP_MS
from game.engine.sound import Sound
from game.i18n import _, minutes
from game.minigames.contract import Round
from game.minigames.duel.answer_box import STREAK_RINGS
from game.minigames.duel.rules.race import STRIKES, Ending
from game.minigames.duel.rules.runner import BEAT_MS
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import CORAL, CREAM, SUN


def paint_hearts(canvas: Canvas, box: Box, hearts: int, size: float = 46) -> None:
    for number, place in enumerate(box.centred(STRIKES * size * 1.14, size).columns(STRIKES)):
        if number < hearts:
            emoji.draw(canvas, "duel/red-heart", place)
        else:
            emoji.draw(canvas, "duel/broken-heart", place, faint=True)


def paint_countdown(canvas: Canvas, box: Box, played: Round, now_ms: float, limit_ms: int) -> None:
    """It pulses in the last ten seconds."""
    left, side = max(0, limit_ms - round(now_ms)), box.w
    if 0 < left <= 10_000 and not (played.over or played.app.reduced_motion):
        box = box.inset(-round(5 * math.sin(math.pi * (left % 1000) / 1000) ** 2))
    canvas.sticker(box, radius=box.w, shadow=7)
    canvas.arc(around(box.centre, side - 16), left / limit_ms, side / 10, CORAL)
    seconds = math.ceil(left / 1000)
    text = str(seconds) if seconds <= 60 else minutes(1000 * seconds)
    canvas.text(text, around(box.centre, side * 0.63, side / 2), side * 0.375)


def play_clock_sounds(sound: Sound, now_ms: int, limit_ms: int) -> None:
    """Call it at each step. Before the start, `now_ms` is negative."""
    counts_down = now_ms < 0 and now_ms % BEAT_MS == STEP_MS
    runs_out = limit_ms - 5000 <= now_ms < limit_ms and now_ms % 1000 == 0
    if now_ms == 0:
        sound.play("go")
    elif counts_down or runs_out:
        sound.play("tick")


def ending_text(ending: Ending) -> str:
    if ending is Ending.FINISHED:
        return _("Finish line!")
    return _("Time!") if ending is Ending.TIME_UP else _("The end!")


def paint_streak(canvas: Canvas, box: Box, streak: int, settled: float) -> None:
    """Every fifth answer of a run makes it swell."""
    text, rings = _("{n} in a row!", n=streak), streak % STREAK_RINGS == 0
    swell = 2 * round(3 * math.sin(math.pi * settled)) if rings else 0
    chip = box.centred(canvas.measure(text, 22) + 72, 36)
    canvas.patch(chip.inset(-swell, -swell / 2), SUN if rings else CREAM, 24)
    emoji.draw(canvas, "duel/fire", chip.trim(left=12).left(28))
    canvas.text(text, chip.trim(left=42, right=12), 22)
