"""The This week card's page: what is set for one class."""

from datetime import datetime
from functools import partial
from pathlib import Path

from game.desk.common.dialogs import Dropdown, menu
from game.desk.common.items import Label, ListRow, PushButton, advice
from game.desk.common.layouts import Bar, Frame, Listing, PageButtons, Section, Split
from game.desk.common.page import DeskPage
from game.desk.event.ending import end_button
from game.desk.results.class_page import LAST_CLASS
from game.desk.week import quizzes, work
from game.desk.week.add_work import AddWork, open_deck
from game.desk.week.choose_pupils import ChoosePupils
from game.desk.week.playing import ask_how
from game.desk.week.progress import (
    WhoHasDone,
    WorkRow,
    print_progress,
    progress_panel,
    who_has_done,
)
from game.desk.week.quiz_page import SetIt
from game.desk.week.work import Audience, Work
from game.i18n import _
from game.reports.progress import ClassProgress, read_class_progress
from game.school.assignments import EVERYONE
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.week.work import ICONS
from game.ui.theme import INK, SUN, WHITE


class ThisWeek(DeskPage):
    """Opens at the class last viewed. If there is none, and several classes, it asks which."""

    reload_interval_ms = 5000

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "add")
        classes, last = self.school.players.named_classes(), self.school.settings.get(LAST_CLASS)
        self.school_class: str = last if last in (*classes, EVERYONE) else [*classes, EVERYONE][0]
        self._must_ask = len(classes) > 1 and last != self.school_class
        self.notice = ""
        self.report: ClassProgress | None = None

    def shown(self) -> None:
        super().shown()
        if self._must_ask:
            self._must_ask = False
            self.app.push(self._classes().dialog())

    def reload(self) -> None:
        school_class = self.school_class
        tutor = next(game for game in self.arcade.games.values() if game.has_path)

        def loaded(found: ClassProgress) -> None:
            if school_class == self.school_class:
                self.report = found

        job = partial(read_class_progress, self.school, tutor, school_class)
        self.in_background(job, loaded, cpu_bound=True)  # so that setting work need not wait for it

    @property
    def work(self) -> list[Work]:
        return work.described(self.school, self.school.assignments.of_class(self.school_class))

    @property
    def _who(self) -> str:
        return work.class_name(self.school_class)

    def content(self) -> Frame:
        body = Split(self._set_for_them(), progress_panel(self, self.report), shares=(2, 3))
        tools = [self._classes(), self._print_button()]
        if self.arcade.event.modes is None:
            return Frame(_("This week"), body, tools=tools)
        hint = advice(_("An event is on. Pupils get this week's work when it ends."))
        end = end_button(self)
        return Frame(_("This week"), body, tools=tools, hint=hint, actions=[end])

    def _classes(self) -> Dropdown[str]:
        options = [*self.school.players.named_classes(), EVERYONE]
        return Dropdown(
            "class", _("Class"), options, self.school_class, self._pick_class, work.class_name
        )

    def _set_for_them(self) -> Section:
        found, who = self.work, self._who
        title = Label(_("Set for: {who}", who=who), 23, INK, heavy=True, may_cut=True)
        empty = _("Nothing yet. What you set comes first when they sign in.")
        label, colour = _("Add a skill, questions or words"), WHITE if found else SUN
        play = partial(ask_how, self.arcade, found[0]) if found else self._add
        return Section(
            Bar(title, PageButtons() if self.pager.pages > 1 else None, height=52),
            Listing(found, self._row, row_height=80, empty=empty),
            Label(self.notice, 18, may_cut=True, height=44) if self.notice else None,
            PushButton("add", label, self._add, icon="plus", colour=colour, size=21),
            PushButton("play", _("Play it with the class"), play, icon="play", colour=SUN)
            if found
            else None,
        )

    def _row(self, each: Work) -> ListRow:
        audience = work.audience_of(each.assignment)
        count = self.report.work.get(each.assignment.deck) if self.report else None
        size = joined(each.size, audience.name if audience.pupils else "")
        ask, icon = partial(self._ask_about, each), ICONS[each.kind]
        name, note = f"work:{each.assignment.deck}", count.words if count else size
        return WorkRow(name, each.name, note, ask, icon=icon, count=count)

    def _print_button(self) -> PushButton | None:
        if not (self.report and self.report.weeks):
            return None
        save = partial(print_progress, self.arcade, self.report, self._who)
        return PushButton("print", _("Print progress"), save, icon="printer")

    def _pick_class(self, school_class: str) -> None:
        self.school_class, self.notice, self.pager.page = school_class, "", 0
        self.arcade.save_setting(LAST_CLASS, school_class)
        self.report = None

    def _add(self) -> None:
        self.app.push(AddWork(self.arcade, Audience(self.school_class), self._set))

    def dropped(self, paths: list[Path]) -> None:
        use = partial(self._set, audience=Audience(self.school_class))
        quizzes.bring_file(self.arcade, paths[0], SetIt(_("Set it"), use))

    def _set(self, deck_id: str, audience: Audience) -> None:
        """Set a deck, and come back to this page from any that led to it."""

        def done(replaced: list[Work]) -> None:
            names = ", ".join(each.name for each in replaced)
            self.notice = _("It takes the place of: {names}", names=names) if replaced else ""
            self.focus, self.pager.page = "play", 0
            self.app.show(*self.app.planned[: self.app.planned.index(self) + 1])

        job = partial(work.set_work, self.school, deck_id, audience, datetime.now())
        self.in_background(job, done, self.refuse, wait=True)

    def _ask_about(self, each: Work) -> None:
        assignment, self.notice = each.assignment, ""
        choices = [
            PushButton("play", _("Play it with the class"), partial(ask_how, self.arcade, each))
        ]
        if self.report and (pupils := who_has_done(self.report, assignment.deck)):
            show = self.opens(partial(WhoHasDone, title=each.name, work=pupils))
            choices.append(PushButton("who", _("Who has done it"), show))
        if self.school_class != EVERYONE:
            audience, then = work.audience_of(assignment), partial(self._set, assignment.deck)
            choose = self.opens(partial(ChoosePupils, audience=audience, then=then))
            choices.append(PushButton("pupils", _("Choose the pupils"), choose))
        if deck := self.school.decks.get(assignment.deck):
            edit = partial(open_deck, self.arcade, deck)
            choices.append(PushButton("edit", _("See or change it"), edit))
        take_off = partial(self.store, partial(self.school.assignments.take_off, assignment))
        self.app.push(menu(each.name, *choices, PushButton("take-off", _("Take it off"), take_off)))
