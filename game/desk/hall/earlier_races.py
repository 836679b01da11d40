"""The races that have been run, so that one can be voided whole."""

from functools import partial

from game.desk.common.dialogs import Ask
from game.desk.common.items import ListRow
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.desk.pupils.rounds import when
from game.i18n import _, plural
from game.school.prizes.races import PastRace
from game.shell.arcade import Arcade
from game.shell.labels import joined


def describe_race(arcade: Arcade, race: PastRace) -> str:
    players = filter(None, map(arcade.school.players.get, race.players))
    classes = ", ".join(sorted({player.school_class for player in players} - {""}))
    return joined(
        when(race.played_at), plural("{n} pupil", "{n} pupils", len(race.players)), classes
    )


class EarlierRaces(DeskPage):
    races: list[PastRace] | None = None

    def reload(self) -> None:
        job = partial(self.school.rankings.races.latest, self.arcade.event.id)
        self.in_background(job, partial(setattr, self, "races"))

    def content(self) -> Frame:
        races = Listing(self.races, self._row, empty=_("No race has been run yet."))
        return Frame(_("Earlier races"), races, hint=_("Choose one to void it, or to undo that."))

    def _row(self, race: PastRace) -> ListRow:
        game = self.arcade.games.get(race.game)
        note = joined(_(game.title) if game else race.game, _("Void") if race.void else "")
        name, icon = f"race:{race.id}", "prohibit" if race.void else "flag-checkered"
        return ListRow(
            name, describe_race(self.arcade, race), note, partial(self._ask, race), icon=icon
        )

    def _ask(self, race: PastRace) -> None:
        flip = partial(self.store, partial(self.school.rankings.races.void, race.id, not race.void))
        if race.void:
            flip()
        else:
            text = _("None of its rounds will count, and the tries come back.")
            self.app.push(Ask(_("Void this race"), text, _("Void it"), flip))
