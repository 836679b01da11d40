"""Finds what is clipped, overlapping or too small on the screen that is showing."""

from itertools import combinations

from game.engine.painting import Painting
from game.selfcheck.driver import Driver
from game.ui.canvas import Canvas
from game.ui.theme import SMALLEST_TARGET


def problems(player: Driver) -> list[str]:
    player.app.draw()
    screen, surface = player.screen, player.app.display.surface
    window, canvas = surface.get_rect(), Canvas(Painting(surface.size), screen.view.scale)
    lines = [(written.text, line) for written in screen.written for line in written.lines]
    buttons = [(widget.name, canvas.rect(widget.box)) for widget in screen.visible_widgets()]
    found = [f"{written.text!r} does not fit" for written in screen.written if written.cut]
    for things in (lines, buttons):
        found += [f"{name!r} is off the screen" for name, r in things if not window.contains(r)]
        for (first, here), (second, there) in combinations(things, 2):
            if here.inflate(-2, -2).colliderect(there):
                found.append(f"{first!r} overlaps {second!r}")
    for text, line in lines:
        for name, button in buttons:
            if button.colliderect(line.inflate(-2, -2)) and not button.inflate(4, 4).contains(line):
                found.append(f"{text!r} crosses the edge of {name!r}")
    for widget in screen.visible_widgets():
        if min(widget.box.w, widget.box.h) < SMALLEST_TARGET - 0.5:
            found.append(f"{widget.name!r} is too small to touch")
    return found
