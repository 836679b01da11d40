"""The Same pupil button: making one pupil of two records, and undoing that."""

from functools import partial

from game.desk.common.dialogs import Ask, Choose
from game.desk.common.finder import Finder, group_of
from game.desk.common.page import DeskPage
from game.i18n import _
from game.school.model import Player
from game.shell.labels import joined


def ask_same_pupil(page: DeskPage, pupil: Player) -> None:
    players = page.school.players
    records = players.joined_to(pupil.id)

    def pick(choice: str) -> None:
        if choice in records:
            page.store(partial(players.part, choice))
        else:
            _find_other(page, pupil)

    labels = {"join": _("Find another record of this pupil")}
    for key, entry in records.items():
        labels[key] = _("Not the same as {pupil}", pupil=joined(entry.name, entry.school_class))
    if records:
        page.app.push(Choose(pupil.name, labels, pick))
    else:
        _find_other(page, pupil)


def _find_other(page: DeskPage, pupil: Player) -> None:
    players = page.school.players

    def ask(other: Player) -> None:
        text = _(
            "{first} and {second} become one pupil, with the rounds of both. You can undo it here.",
            first=f"{pupil.name} ({group_of(pupil)})",
            second=f"{other.name} ({group_of(other)})",
        )
        page.app.push(Ask(_("Same pupil"), text, _("Same pupil"), partial(join, other)))

    def join(other: Player) -> None:
        finder.close()
        page.store(partial(players.join, pupil.id, other.id))

    others = [each for each in players.all() if each.kind == "pupil" and each.id != pupil.id]
    finder = Finder(page.arcade, _("Who else is {name}?", name=pupil.given), ask, only=others)
    if any(each.name.casefold() == pupil.name.casefold() for each in others):
        finder.search.text = pupil.name[: finder.search.limit]
    page.app.push(finder)
