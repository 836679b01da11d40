"""Choosing what to set: a skill, or a quiz or spelling list that is new or was kept."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

from game.decks.own import Kind, OwnDeck
from game.decks.skill import Skill
from game.decks.skills.catalogue import PATH
from game.desk.common.items import Item, ListRow, PushButton
from game.desk.common.layouts import Bar, Form, Frame, Listing, PageButtons, Split, Stack
from game.desk.common.page import DeskPage
from game.desk.week import quizzes, work
from game.desk.week.choose_pupils import ChoosePupils
from game.desk.week.quiz_page import QuizPage, SetIt
from game.desk.week.spellings import SpellingsPage
from game.desk.week.work import Audience
from game.i18n import N_, _, date_in_words
from game.school.assignments import EVERYONE
from game.school.model import AGE_BANDS
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined
from game.shell.week.work import ICONS
from game.ui import maths
from game.ui.canvas import Canvas
from game.ui.layout import Box

TABLES = sorted(
    (skill for skill in PATH if skill.id.startswith("table-")), key=lambda s: int(s.sample[1:])
)


def open_deck(arcade: Arcade, deck: OwnDeck, set_it: SetIt | None = None) -> None:
    page = SpellingsPage if deck.kind == "spellings" else QuizPage
    arcade.app.push(page(arcade, deck, set_it))


def _skills_for(band: str) -> list[Skill]:
    youngest, oldest = map(int, band.split("-"))
    return [skill for skill in PATH if youngest <= skill.age <= oldest and skill not in TABLES]


class AddWork(DeskPage):
    """A skill is set by one press. The times tables are always on view, being the commonest."""

    verb = N_("Set it")

    def __init__(
        self, arcade: Arcade, audience: Audience, set_work: Callable[[str, Audience], object]
    ) -> None:
        super().__init__(arcade, "tab:skills")
        self.audience, self.set_work = audience, set_work
        self.tab: Kind | None = None  # None is the skills
        pupils = self.school.players.in_class(audience.school_class)
        self.band = (pupils and self.school.events.age_band(pupils[0])) or AGE_BANDS[1]

    def content(self) -> Frame:
        body = self._decks(self.tab) if self.tab else self._skills()
        return Frame(_("What will they do?"), body, tools=self._tabs(), actions=self._actions())

    def _tabs(self) -> Iterator[PushButton]:
        tabs: dict[Kind | None, str] = {
            None: _("Maths"),
            "questions": _("Questions"),
            "spellings": _("Spellings"),
        }
        for tab, label in tabs.items():
            show = partial(self._show, tab)
            yield PushButton(f"tab:{tab or 'skills'}", label, show, chosen=tab == self.tab)

    def _actions(self) -> Iterator[Item]:
        if self.audience.school_class != EVERYONE:
            label = _("For: {who}", who=self.audience.name)
            then = partial(setattr, self, "audience")
            choose = self.opens(partial(ChoosePupils, audience=self.audience, then=then))
            yield PushButton("for", label, choose, icon="users", may_cut=True)
        yield PageButtons()

    def _skills(self) -> Stack:
        tables = (PushButton(f"skill:{s.id}", s.sample, partial(self._set, s.id)) for s in TABLES)
        tiles = Form(map(self._skill, _skills_for(self.band)), columns=5, gap=14, tallest=130)
        return Stack(Split(*tables), Split(*map(self._band, AGE_BANDS)), tiles)

    def _band(self, band: str) -> PushButton:
        show, chosen = partial(setattr, self, "band", band), band == self.band
        return PushButton(f"band:{band}", ages(band), show, chosen=chosen, size=20, height=52)

    def _skill(self, skill: Skill) -> PushButton:
        def face(canvas: Canvas, box: Box) -> None:
            room = box.inset(10, 4).trim(bottom=4)
            maths.draw(canvas, skill.shown_sample, room.trim(bottom=42), 28)
            canvas.text(skill.name, room.bottom(42), 18, heavy=False)

        return PushButton(f"skill:{skill.id}", "", partial(self._set, skill.id), face=face)

    def _decks(self, kind: Kind) -> Stack:
        decks = [deck for deck in self.school.decks.by_id().values() if deck.kind == kind]
        empty = _("The lists that you set are kept here, for next year too.")
        if kind == "questions":
            empty = _("Bring your own, or a file from Kahoot, Quizizz, Blooket, Gimkit or Moodle.")
        new = Bar(
            PushButton("type", _("Type or paste them"), self._type, icon="pencil-simple"),
            PushButton("file", _("Choose a file"), self._pick_file, icon="folder-open"),
            Item(),
        )
        return Stack(new, Listing(decks, self._deck, columns=2, row_height=72, empty=empty))

    def _deck(self, deck: OwnDeck) -> ListRow:
        note = joined(work.size_of(deck), date_in_words(date.fromisoformat(deck.saved)))
        show = partial(open_deck, self.arcade, deck, self._set_it)
        return ListRow(f"deck:{deck.id}", deck.name, note, show, icon=ICONS[deck.kind])

    def _type(self) -> None:
        if self.tab == "spellings":
            self._new_spellings()
        else:
            self.app.push(quizzes.TypeQuestions(self.arcade, self._set_it))

    def _pick_file(self) -> None:
        if self.tab == "spellings":
            self._new_spellings().pick_file()
        else:
            quizzes.pick_file(self.arcade, self._set_it)

    def dropped(self, paths: list[Path]) -> None:
        if self.tab == "spellings":
            self._new_spellings().dropped(paths)
        else:
            quizzes.bring_file(self.arcade, paths[0], self._set_it)

    def _new_spellings(self) -> SpellingsPage:
        page = SpellingsPage(self.arcade, OwnDeck("", "", "spellings", ()), self._set_it)
        self.app.push(page)
        return page

    def _show(self, tab: Kind | None) -> None:
        self.tab, self.pager.page, self.pager.items = tab, 0, ()

    @property
    def _set_it(self) -> SetIt:
        return SetIt(_(self.verb), self._set)

    def _set(self, deck_id: str) -> None:
        self.set_work(deck_id, self.audience)
