"""Choosing the school's logo."""

from pathlib import Path

from game.desk.common.picker import OpenFiles
from game.desk.common.progress_bar import with_progress
from game.i18n import _
from game.reports.logo_file import SUFFIXES, read_logo
from game.shell.arcade import Arcade


def pick_logo(arcade: Arcade) -> None:
    title = _("The school's logo")
    arcade.app.push(OpenFiles(arcade, title, SUFFIXES, lambda paths: take_logo(arcade, paths[0])))


def take_logo(arcade: Arcade, path: Path) -> None:
    """If the file is refused, the logo stays as it was."""
    events = arcade.school.events
    with_progress(
        arcade.app,
        _("Reading the picture…"),
        lambda _report: events.set_logo(read_logo(path)),
        lambda _nothing: None,
    )
