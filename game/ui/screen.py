"""The base class of screens: squared paper, and widgets that take keys, mouse and touch."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

import pygame

from game.engine.input import (
    ARROWS,
    ENTER,
    ESCAPE,
    LEFT,
    Input,
    Key,
    Point,
    Pointer,
    Text,
    Wheel,
)
from game.engine.painting import Painting
from game.engine.scene import Scene
from game.ui import cache
from game.ui.canvas import Canvas, DrawnText, Parts
from game.ui.keyboard import TouchKeyboard
from game.ui.layout import Box, Viewport, viewport
from game.ui.motion import ease
from game.ui.theme import MIST, STONE
from game.ui.widgets import Button, Field, Widget, next_in_order, next_towards

T = TypeVar("T")
SLIDE_MS = 200


class Screen(Scene):
    """The base of every screen. A subclass keeps its state, and gives `widgets` and `paint`.

    Both are worked out afresh from that state and `area` whenever they are needed, so there is
    nothing to keep in step: change the state, and the next frame shows it.

    An input goes first to `react`. Unless that returns True, it goes to the widget under the
    pointer or with the `focus`, and Esc calls `back`. A frame draws `paint`, then the widgets, then
    `paint_over`. Every method runs on the loop, so disk access goes through `in_background`.
    """

    overlay = False  # an overlay lies on the screen beneath, which shows through dimmed
    behind_pin = False  # it needed the PIN, so idleness closes it even with no kiosk
    idle_timeout_s: float = 60  # how long a kiosk waits here before asking "still there?"
    ignores_hammered_keys = False  # until there is a gap, keys are meant for the screen before

    def __init__(self, focus: str = "", *, slides_in: bool = True) -> None:
        super().__init__()
        self.focus = focus
        self._slides_in = slides_in
        self.written: list[DrawnText] = []  # the text of the last frame
        self._last_parts: Parts = {}
        self._hovered = ""
        self._pressed: dict[int, str] = {}  # the widget that each finger, or the mouse, holds down
        self._last_pressed = ("", "")  # its name and label
        self._selecting = False  # whether a drag in the pressed field selects its text
        self._keys_settled = False
        self._keyboard: TouchKeyboard | None = None
        self._waiting = False
        self.animate(SLIDE_MS if slides_in else 0)

    def widgets(self) -> Iterable[Widget]:
        """The buttons and fields, in Tab order."""
        return ()

    def paint(self, canvas: Canvas) -> None:
        """Draw what lies under the widgets."""

    def paint_over(self, canvas: Canvas) -> None:
        """Draw what lies over them, such as confetti."""

    def react(self, event: Input) -> bool:
        """See an input before the widgets do, and return True to keep it from them."""
        return False

    def back(self) -> None:
        """Called for Esc."""
        self.close()

    def close(self) -> None:
        """Take this screen off the stack, with anything that lies on it."""
        planned = self.app.planned
        if self in planned[1:]:
            self.app.show(*planned[: planned.index(self)])

    @property
    def view(self) -> Viewport:
        return viewport(self.app.display.size)

    @property
    def area(self) -> Box:
        return self.view.area

    def progress(self, since: float, ms: float) -> float:
        """How far an animation begun at age `since` is, from 0 to 1. Reduced motion gives 1."""
        # Under an overlay a screen's age stands still, so its animations are shown as finished.
        if self.app.reduced_motion or self is not self.app.top:
            return 1.0
        return max(0.0, min(1.0, (self.age - since) / ms))

    def in_background(
        self,
        job: Callable[[], T],
        done: Callable[[T], object],
        refused: Callable[[str], object] | None = None,
        *,
        wait: bool = False,
        cpu_bound: bool = False,
    ) -> None:
        """Run `job` on the worker, then call back on the loop, unless this screen has gone.

        With `wait` the screen takes no input meanwhile, so the job cannot be cancelled or repeated.
        `Worker.submit` explains the other arguments.
        """
        self._waiting |= wait

        def if_still_here(callback: Callable[..., object]) -> Callable[[object], None]:
            def call(value: object) -> None:
                self._waiting &= not wait
                if self in self.app.planned:
                    self.stale = True
                    callback(value)

            return call

        self.app.worker.submit(
            job, if_still_here(done), refused and if_still_here(refused), cpu_bound=cpu_bound
        )

    def visible_widgets(self) -> list[Widget]:
        """The widgets at their positions on screen, with the on-screen keyboard if it is open."""
        widgets = list(self.widgets())
        if not self._keyboard:
            return widgets
        lift, keys_top = self._lift(), self._keyboard.box(self.view.whole).y
        lifted = (replace(widget, box=widget.box.move(0, -lift)) for widget in widgets)
        visible = [
            widget
            for widget in lifted
            if widget.box.y >= min(lift, 32) and widget.box.y2 <= keys_top
        ]
        return [*visible, *self._keyboard.buttons(self.view.whole, self._handle_key)]

    def covered(self) -> None:
        self._pressed.clear()  # their release will go to another screen
        self._keys_settled = False
        self._last_parts = {}

    def handle(self, event: Input) -> None:
        if isinstance(event, Pointer):
            scale = self.view.scale
            event = replace(event, pos=(event.pos[0] / scale, event.pos[1] / scale))
        if self._waiting or self._is_accidental(event) or self.react(event):
            return
        if isinstance(event, Pointer):
            self._handle_pointer(event)
        elif isinstance(event, Key | Text):
            self._keyboard = None  # there is a real keyboard, then
            self._handle_key(event)
        elif isinstance(event, Wheel) and (field := self._field_named(self.focus)):
            field.edit(event, self.view.scale, self.app.display)

    def draw(self, painting: Painting) -> None:
        cache.fit_to_window(painting.size)
        view = self.view
        canvas = Canvas(painting, view.scale, self._last_parts)
        if self.overlay:
            self.app.stack[self.app.stack.index(self) - 1].draw(painting)
            canvas.dim()
        elif self.app.teen_look:
            canvas.patch(view.whole, MIST)
        else:
            canvas.paper()
        slide = 1 - ease(self.progress(0, SLIDE_MS)) if self._slides_in else 0
        dx, dy = (0, 50 * slide) if self.overlay else (140 * slide, 0)
        # Before `paint`: laying them out tells a pager how many fit on a page.
        widgets = self.visible_widgets()
        canvas.shift = (dx, dy - self._lift())
        self.paint(canvas)
        if self._keyboard:
            self._draw_out_of_reach(canvas, widgets)
        canvas.shift = (dx, dy)
        if self._keyboard:
            canvas.written.clear()
            canvas.sticker(self._keyboard.box(view.whole).trim(0, -30, -9, -9), STONE, shadow=0)
        for widget in widgets:
            widget.draw(
                canvas,
                focused=widget.name == self.focus and self is self.app.top,
                hovered=widget.name == self._hovered,
                pressed=widget.name in self._pressed.values(),
            )
        self.paint_over(canvas)
        self.written, self._last_parts = canvas.written, canvas.parts

    def _draw_out_of_reach(self, canvas: Canvas, visible: list[Widget]) -> None:
        """Draw the widgets that the keyboard has pushed partly out of sight, and out of use."""
        names = {widget.name for widget in visible}
        for widget in self.widgets():
            if widget.name not in names:
                widget.draw(canvas, focused=False, hovered=False, pressed=False)

    def _lift(self) -> float:
        """How far the screen moves up to keep the field in use clear of the keyboard."""
        if not self._keyboard:
            return 0
        bottom = next((w.box.y2 for w in self.widgets() if w.name == self.focus), 0)
        return max(0, bottom + 24 - self._keyboard.box(self.view.whole).y)

    def _is_accidental(self, event: Input) -> bool:
        """Whether it is a held or hammered key, or a double click on a widget that is new."""
        if isinstance(event, Text) and event.held:
            return not self._field_named(self.focus)
        if isinstance(event, Key | Text) and self.ignores_hammered_keys:
            self._keys_settled |= not event.again
            return not self._keys_settled
        if isinstance(event, Pointer) and event.action == "press" and event.button == LEFT:
            widgets = self.visible_widgets()
            widget = _widget_at(widgets, event.pos)
            target = _identity(widget) if widget else ("", "")
            unchanged = self._last_pressed in (target, *map(_identity, widgets))
            if event.again and not unchanged:
                self._pressed.pop(event.finger, None)
                return True
            self._last_pressed = target
        return False

    def _field_named(self, name: str) -> Field | None:
        return next(
            (w for w in self.visible_widgets() if isinstance(w, Field) and w.name == name), None
        )

    def _handle_pointer(self, event: Pointer) -> None:
        widget = _widget_at(self.visible_widgets(), event.pos)
        name = widget.name if widget else ""
        hovered = "" if event.touch else name
        self.stale |= hovered != self._hovered
        self._hovered = hovered
        self._select_text(event, widget)
        if event.button != LEFT:
            return
        if event.action == "press":
            self._pressed[event.finger] = name
            return
        outside = event.pos[0] < 0  # where a resting hand is let go
        if self._pressed.pop(event.finger, None) != name or outside:
            return
        if isinstance(widget, Field):
            self.focus = name
            switched = widget.keyboard_switch.contains(event.pos) != bool(self._keyboard)
            self._keyboard = TouchKeyboard(widget.typed.digits) if event.touch or switched else None
        elif widget:
            if widget.focusable:
                self._keyboard = None
                self.clicked(name)
            self._press(widget)
        elif self._keyboard and not self._keyboard.box(self.view.whole).contains(event.pos):
            self._keyboard = None

    def _select_text(self, event: Pointer, under: Widget | None) -> None:
        if event.action == "press" and event.button == LEFT and isinstance(under, Field):
            self._selecting = under.press(event, self.view.scale, self.focus == under.name)
            # A finger may be a hand at rest, and with the keyboard out the field would move.
            if not (event.touch or self._keyboard):
                self.focus = under.name
        elif event.action == "move" and self._selecting and event.finger in self._pressed:
            field = self._field_named(self._pressed[event.finger])
            self.stale = True
            if field:
                field.drag(event, self.view.scale)

    def clicked(self, name: str) -> None:
        """Called when a button is clicked, before its action. By default it takes the focus."""
        self.focus = name

    def tab_order(self, names: list[str]) -> list[str]:
        """Given the names of the focusable widgets, return them in the order that Tab visits."""
        return names

    def _handle_key(self, event: Key | Text) -> None:
        widgets = [w for w in self.widgets() if w.enabled and w.focusable]
        focused = next((w for w in widgets if w.name == self.focus), None)
        order = self.tab_order([w.name for w in widgets])
        if event == ESCAPE:
            self.back()
        elif isinstance(focused, Field) and focused.edit(event, self.view.scale, self.app.display):
            pass
        elif isinstance(focused, Field) and event == ENTER:
            if focused.action:
                self._keyboard = None
                focused.action()
            else:
                self.focus = next_in_order(order, self.focus, 1)
                if not any(isinstance(w, Field) and w.name == self.focus for w in widgets):
                    self._keyboard = None
        elif isinstance(focused, Button) and event in (ENTER, Text(" ")):
            self._press(focused)
        elif isinstance(event, Key) and focused and event.code in ARROWS:
            self.focus = next_towards(widgets, focused, ARROWS[event.code])
        elif isinstance(event, Key) and (event.code == pygame.K_TAB or event.code in ARROWS):
            self.focus = next_in_order(order, self.focus, -1 if event.shift else 1)

    def _press(self, button: Button) -> None:
        self.app.sound.play("tap")
        button.action()


def _widget_at(widgets: Iterable[Widget], pos: Point) -> Widget | None:
    return next((w for w in widgets if w.enabled and w.box.contains(pos)), None)


def _identity(widget: Widget) -> tuple[str, str]:
    """A button with a new label counts as a new button, unless only the case changed."""
    return widget.name, widget.label.lower()
