"""The teacher's desk."""

from game.shell.arcade import Arcade
from game.ui.parts import Page


class Desk(Page):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__("back")
