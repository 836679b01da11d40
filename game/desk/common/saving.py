"""The files that the desk writes: the event, the results and the report."""

from pathlib import Path

from game import i18n
from game.desk.common.dialogs import Choose
from game.desk.common.picker import SaveFile
from game.desk.pcs import by_file
from game.files.word_lists.own_lists import export_with_lists
from game.i18n import _
from game.reports.workbook import write_report
from game.school.model import OPEN_EVENT
from game.school.saving import Progress, kept_text
from game.school.sharing import exchange
from game.school.wording import event_name
from game.shell.arcade import Arcade


def file_name(arcade: Arcade, what: str) -> str:
    """With the PC's name in it, so that three PCs can save to one stick."""
    event = arcade.event
    title = "Recreo" if event.id == OPEN_EVENT else event_name(event)[:40]
    return f"{what} - {arcade.school.pcs.name} - {title}"


_name = file_name


def save_event_file(arcade: Arcade) -> None:
    def write(path: Path, report: Progress) -> str:
        problems = export_with_lists(arcade.school, path, report)
        by_file.note_sent(arcade.school)
        advice = _("On each of the other PCs, choose “Open an event file”.")
        return "\n\n".join([advice, *problems])

    name = file_name(arcade, _("Event"))
    arcade.app.push(SaveFile(arcade, _("Save the event file"), name, exchange.SUFFIX, write))


def export_results(arcade: Arcade) -> None:
    def write(path: Path, report: Progress) -> str:
        kept = exchange.export(arcade.school, path, report)
        advice = _("Take it to the PC that gathers the results, and choose “Merge results” there.")
        return f"{advice}\n\n{kept_text(kept)}" if kept else advice

    name = file_name(arcade, _("Results"))
    arcade.app.push(SaveFile(arcade, _("Export results"), name, exchange.SUFFIX, write))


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
        "xlsx": _("Workbook (.xlsx): winners, pupils, classes, rounds and missed facts"),
        "csv": _("Plain table (.csv): one row for each round"),
    }
    arcade.app.push(Choose(_("Report"), kinds, pick))
