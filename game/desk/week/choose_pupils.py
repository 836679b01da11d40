"""Ticking the few pupils of a class for whom something is set."""

from collections.abc import Callable
from functools import partial

from game.desk.common.items import Checkbox, PushButton
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.desk.week.work import Audience
from game.i18n import _
from game.school.model import Player
from game.shell.arcade import Arcade


class ChoosePupils(DeskPage):
    """A checkbox for each pupil. The page closes, and then calls `then` with the choice."""

    def __init__(
        self, arcade: Arcade, audience: Audience, then: Callable[[Audience], object]
    ) -> None:
        super().__init__(arcade, "all")
        self.school_class, self.then = audience.school_class, then
        self.pupils = self.school.players.in_class(self.school_class)
        chosen = map(self.school.players.get, audience.pupils)
        self.ticked = {pupil.id for pupil in chosen if pupil in self.pupils and pupil}

    def content(self) -> Frame:
        few = Audience(self.school_class, sorted(self.ticked))
        whole_class = partial(self._choose, Audience(self.school_class))
        label = _("Only these: {n}", n=len(self.ticked))
        return Frame(
            _("Choose the pupils"),
            Listing(self.pupils, self._row, columns=4, row_height=52),
            subtitle=self.school_class,
            hint=_("Nobody else sees what is set for them."),
            actions=[PushButton("all", _("The whole class"), whole_class)],
            main=PushButton("done", label, partial(self._choose, few), enabled=bool(self.ticked)),
        )

    def _row(self, pupil: Player) -> Checkbox:
        flip = partial(self.ticked.symmetric_difference_update, [pupil.id])
        chosen = pupil.id in self.ticked
        return Checkbox(f"player:{pupil.id}", pupil.name, "", flip, chosen=chosen, may_cut=True)

    def _choose(self, audience: Audience) -> None:
        self.close()
        self.then(audience)
