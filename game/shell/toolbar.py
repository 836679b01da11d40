"""The small buttons for language, sound and motion."""

from collections.abc import Iterator
from functools import partial

from game import i18n
from game.school.model import OPEN_EVENT
from game.shell.arcade import Arcade
from game.ui.layout import Box
from game.ui.widgets import Button

SLOT = 70


def slot(box: Box, number: int) -> Box:
    """The place of a small square button, counted from the left of `box`."""
    return Box(box.x + number * SLOT, box.y, 58, 52)


def language_buttons(box: Box) -> Iterator[Button]:
    for number, code in enumerate(i18n.LANGUAGES):
        switch, chosen = partial(i18n.set_language, code), code == i18n.language()
        yield Button(
            f"lang:{code}", code.upper(), slot(box, number), switch, size=20, chosen=chosen
        )


def comfort_buttons(arcade: Arcade, box: Box) -> Iterator[Button]:
    app = arcade.app
    remembered = arcade.at_pc and arcade.event.id == OPEN_EVENT  # for the PC's next start

    def switch_sound() -> None:
        app.sound.muted = not app.sound.muted
        if remembered:
            arcade.save_setting("muted", app.sound.muted)

    def switch_motion() -> None:
        app.reduced_motion = not app.reduced_motion
        if remembered:
            arcade.save_setting("calm", app.reduced_motion)

    speaker = "speaker-slash" if app.sound.muted else "speaker-high"
    yield Button("sound", "", slot(box, 0), switch_sound, icon=speaker, enabled=arcade.event.sound)
    yield Button("motion", "", slot(box, 1), switch_motion, icon="wind", struck=app.reduced_motion)
