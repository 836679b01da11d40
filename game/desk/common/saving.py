"""The files that the desk writes: a copy of the school, and the report."""

from pathlib import Path

from game import i18n
from game.desk.common.dialogs import Choose
from game.desk.common.picker import SaveFile
from game.files.word_lists.own_lists import export_with_lists
from game.i18n import _
from game.reports.workbook import write_report
from game.school.model import OPEN_EVENT
from game.school.rules.wording import event_name
from game.school.saving import Progress
from game.school.sharing import exchange
from game.shell.arcade import Arcade


def file_name(arcade: Arcade, what: str) -> str:
    """Suggest a name for a file. It includes the PC's, so that several can save to one stick."""
    event = arcade.event
    title = "Recreo" if event.id == OPEN_EVENT else event_name(event)[:40]
    return f"{what} - {arcade.school.pcs.name} - {title}"


def save_copy(arcade: Arcade) -> None:
    def write(path: Path, report: Progress) -> str:
        problems = export_with_lists(arcade.school, path, report)
        advice = _("It holds pupils' names, so keep it as you would their marks.")
        return "\n\n".join([advice, *problems])

    name = file_name(arcade, _("Copy"))
    arcade.app.push(SaveFile(arcade, _("Save a copy"), name, exchange.SUFFIX, write))


def save_report(arcade: Arcade) -> None:
    def write(path: Path, report: Progress) -> str:
        separator = i18n.list_separator()  # the one that this PC's Excel expects
        write_report(
            arcade.school, path, arcade.describe, report, games=arcade.games, separator=separator
        )
        return _("It holds pupils' names, so keep it as you would their marks.")

    def pick(kind: str) -> None:
        name = file_name(arcade, _("Report"))
        arcade.app.push(SaveFile(arcade, _("Report"), name, f".{kind}", write))

    kinds = {
        "xlsx": _("Workbook (.xlsx): winners, pupils, classes, rounds, missed facts and progress"),
        "csv": _("Plain table (.csv): one row for each round"),
    }
    arcade.app.push(Choose(_("Report"), kinds, pick))
