"""The list of players, and the page of one of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.desk.common.dialogs import Ask, AskText, Note, with_progress
from game.desk.common.finder import PlayerFinder, group_of
from game.desk.common.items import BUTTON_HEIGHT, Checkbox, Label, ListRow, PushButton, Tile
from game.desk.common.layouts import ROW_GAP, Bar, Form, Frame, Listing, Section, Split, Stack
from game.desk.common.page import DeskPage
from game.desk.common.picker import SaveFile
from game.desk.common.saving import file_name
from game.desk.prizes.diploma_preview import ARTIST
from game.desk.pupils.class_lists import open_class_lists, pick_class_lists
from game.desk.pupils.editing import FacePage, PlayerForm, ask_same_pupil, face_button
from game.desk.pupils.houses import HousesPage
from game.desk.pupils.nicknames import Nicknames
from game.desk.pupils.rounds import round_row
from game.desk.pupils.support import ExtraHelp, help_given
from game.desk.results.pupil_page import PupilResults
from game.i18n import _, plural
from game.minigames.contract import CONTEST
from game.reports.class_sheets import write_class_sheets
from game.school.model import Player, StoredRound
from game.school.saving import Progress
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.entry.login import LONGEST_PASSWORD
from game.shell.labels import ages, joined
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, INK, SUN


class PlayersPage(PlayerFinder):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, _("Pupils"), lambda who: self.app.push(PlayerPage(arcade, who)))
        self.nicknames = 0

    def reload(self) -> None:
        super().reload()
        self.nicknames = len(self.school.players.awaiting_approval())

    def content(self) -> Frame:
        sheets = PushButton("sheets", _("Class sheets"), self._save_sheets, icon="printer")
        return self.frame(self._tools(), sheets)

    def _tools(self) -> Iterator[PushButton]:
        if self.nicknames:
            label = plural("{n} nickname", "{n} nicknames", self.nicknames)
            yield PushButton(
                "nicknames", label, self.opens(Nicknames), icon="warning", colour=CREAM
            )
        if self.school.players.has_pupils():
            yield PushButton("houses", _("Houses"), self.opens(HousesPage), icon="flag-banner")
        yield PushButton("add", _("Add a pupil"), self._add, icon="user-plus")
        pick = partial(pick_class_lists, self.arcade)
        yield PushButton("class-list", _("Import a class list"), pick, icon="student", colour=SUN)

    def dropped(self, paths: list[Path]) -> None:
        open_class_lists(self.arcade, paths)

    def _save_sheets(self) -> None:
        def write(path: Path, report: Progress) -> str:
            return plural(
                "It has a sheet for {n} class, ready to print.",
                "It has sheets for {n} classes, ready to print.",
                write_class_sheets(school, path, ARTIST, report),
            )

        school, title = self.school, _("Class sheets")
        self.app.push(SaveFile(self.arcade, title, file_name(self.arcade, title), ".pdf", write))

    def _add(self) -> None:
        known = self.group in self.school.players.classes()
        self.app.push(PlayerForm(self.school, None, self.group if known else ""))


class PlayerRecord(NamedTuple):
    player: Player
    rounds: list[StoredRound]  # the current event's tries first, then the newest
    tries: int | None  # left in all the open Contests; None is no limit


def _read_player(school: School, who: str, contests: list[str]) -> PlayerRecord:
    left = [school.rounds.tries_left(who, game) or 0 for game in contests]
    event = school.events.current()
    rounds = school.rounds.of_player(who)[::-1]
    rounds.sort(key=lambda played: not (played.event == event.id and played.play.ranked))
    tries = sum(left) if left and event.tries else None
    return PlayerRecord(school.players.need(who), rounds, tries)


class PlayerPage(DeskPage):
    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, "edit")
        self.player = player
        self.rounds: list[StoredRound] | None = None
        self.tries: int | None = None

    def reload(self) -> None:
        arcade = self.arcade
        contests = [game.id for game in arcade.open_games() if CONTEST in arcade.open_modes(game)]
        job = partial(_read_player, self.school, self.player.id, contests)
        self.in_background(job, self._loaded, self._gone)

    def _loaded(self, found: PlayerRecord) -> None:
        self.player, self.rounds, self.tries = found

    def _gone(self, why: str) -> None:
        self.close()
        self.refuse(why)

    def content(self) -> Frame:
        player = self.player
        about = Section(self._header(), Form(self._tasks(), tallest=BUTTON_HEIGHT, gap=ROW_GAP))
        row = partial(round_row, self.arcade, player)
        rounds = Listing(self.rounds, row, empty=_("No rounds on this PC yet."))
        body = Split(about, Section(_("Rounds: choose one to correct it"), rounds), shares=(2, 3))
        same = PushButton(
            "same", _("Same pupil"), partial(ask_same_pupil, self, player), icon="arrows-merge"
        )
        return Frame(_("Player"), body, tools=[same if player.kind == "pupil" else None])

    def _header(self) -> Bar:
        player, event = self.player, self.arcade.event
        division = event.division_of(player)
        lines = [joined(group_of(player), ages(division.age_band if division else player.age_band))]
        if event.aliases or player.awaits_approval:
            lines.append(self.arcade.person(player).name)
        if self.tries is not None:
            lines.append(plural("Has {n} try left", "Has {n} tries left", self.tries))
        name = Label(player.name, 25, INK, heavy=True, may_cut=True)
        details = (Label(line, 19, may_cut=True, height=24) for line in lines)
        face = face_button("face", player.face, self.opens(partial(FacePage, player=player)))
        return Bar(replace(face, badge="pencil-simple"), Stack(name, *details, gap=0), height=118)

    def _tasks(self) -> Iterator[Tile]:
        player = self.player
        edit = _("Change the name or class") if player.kind == "pupil" else _("Change the name")
        yield ListRow("edit", edit, "", self._edit, icon="pencil-simple")
        results = self.opens(partial(PupilResults, player=player))
        yield ListRow("results", _("What they know"), "", results, icon="chart-line-up")
        support = self.opens(partial(ExtraHelp, player=player))
        yield ListRow("help", _("Extra help"), help_given(player), support, icon="lifebuoy")
        if self.tries is not None:
            yield ListRow("grant", _("Grant another try"), "", self._ask_grant, icon="plus-circle")
        if player.kind == "pupil":
            flip = partial(
                self.store, partial(self.school.players.change, player.id, left=not player.left)
            )
            yield Checkbox("left", _("Has left the school"), "", flip, chosen=player.left)
        else:
            yield ListRow("password", _("Reset the password"), "", self._ask_password, icon="key")
        if self.school.belongings.has_secret(player.id):
            label = _("Reset the secret pictures")
            yield ListRow("secret", label, "", self._ask_reset_secret, icon="lock-open")
        yield ListRow("erase", _("Erase this player"), "", self._ask_erase, icon="trash")

    def _edit(self) -> None:
        self.app.push(PlayerForm(self.school, self.player))

    def _ask_grant(self) -> None:
        name, job = self.player.name, self.school.rounds.grant_try
        text = _("{name} may play once more in each game, and the best round counts.", name=name)
        grant = partial(self.store, partial(job, self.player.id, fresh=True))
        self.app.push(Ask(_("Grant another try"), text, _("Grant it"), grant))

    def _ask_password(self) -> None:
        def saved(password: str) -> None:
            text = _("The new password works on this PC.")
            self.app.push(Note(_("Saved"), text if password else _("No password is needed now.")))

        label = _("New password (leave it empty for none)")
        typed = TextBuffer(limit=LONGEST_PASSWORD, secret=True)
        save = partial(self.school.players.set_password, self.player.id)
        self.app.push(AskText(_("Reset the password"), label, typed, save, saved))

    def _ask_reset_secret(self) -> None:
        text = _(
            "{name} keeps every star, and chooses two new pictures after their next round.",
            name=self.player.name,
        )
        reset = partial(self.store, partial(self.school.belongings.reset_secret, self.player.id))
        self.app.push(Ask(_("Reset the secret pictures"), text, _("Reset them"), reset))

    def _ask_erase(self) -> None:
        def erased(leftovers: str) -> None:
            if leftovers:
                self.app.push(Note(_("Not everything is erased"), leftovers))

        def erase() -> None:
            school, who = self.school, self.player.id
            self.close()
            with_progress(self.app, _("Erasing…"), lambda _report: school.erase_player(who), erased)

        text = _(
            "{name} and all their rounds are erased from this PC and its backups, "
            "and from every PC that is linked to it. This cannot be undone.",
            name=self.player.name,
        )
        if self.player.kind == "builtin":
            text = _("An example user stays, but all its rounds are erased. This cannot be undone.")
        self.app.push(Ask(_("Erase this player?"), text, _("Erase"), erase))
