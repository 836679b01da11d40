"""The main PC's page: who asks to join, and who is at each PC."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.desk.common.dialogs import Ask, AskText, Choose, menu
from game.desk.common.items import ListRow, Notice, Picture, PushButton
from game.desk.common.layouts import Frame, Listing
from game.desk.pcs.base import LinkPage, paint_pictures
from game.desk.pcs.connection_help import ConnectionHelp
from game.desk.pcs.copies import Copies
from game.desk.pcs.station_commands import call_class, close_stations, sign_everyone_out
from game.desk.pcs.status import is_silent, last_heard
from game.i18n import _, plural
from game.link.problems import explain
from game.link.roles import MainLink
from game.link.view import LinkedPc, Problem, ProblemKind, Transport, WaitingPc
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, LILAC, SUN, WHITE, mix

LONGEST_NAME = 24


def _asking_name(pc: WaitingPc) -> str:
    return _("{pc} (with a teacher's corrections)", pc=pc.name) if pc.teacher else pc.name


def _paint_link_button(canvas: Canvas, box: Box) -> None:
    """Shows what to look for, since on the first screen that button has no label."""
    room = box.centred(820, 240)
    button = room.top(120).centred(120)
    canvas.sticker(button, radius=32, shadow=0)
    canvas.icon("link", button.centre, 68)
    text = _("This is the link button. It is at the top of each PC's first screen.")
    canvas.note(text, room.bottom(96), 26)


class MainPcPage(LinkPage):
    idle_timeout_s = 600  # the teacher is walking round the room

    def __init__(self, arcade: Arcade, link: MainLink) -> None:
        super().__init__(arcade, "done")
        self.link = link
        self._waiting_before = False

    def step(self) -> None:
        waiting = bool(self.link.view.waiting)
        if waiting != self._waiting_before:
            self._waiting_before, self.focus = waiting, "let-in" if waiting else "done"

    @property
    def _problem(self) -> Problem | None:
        """The problem to show. A missing folder comes last, since a stick is often away."""
        problems = self.link.view.problems
        return min(problems, key=lambda p: p.kind is ProblemKind.FOLDER_AWAY, default=None)

    def content(self) -> Frame:
        answers = list(self._answers())
        banner = Notice("", self._news(), may_cut=True, height=90)
        if answers:
            banner = Notice(self._news(), colour=SUN, buttons=answers, may_cut=True, height=90)
        done = PushButton("done", _("Done"), self.back, colour=WHITE if answers else SUN)
        if self.start_race and self.link.view.can_race:
            race = partial(self.start_race, self.link)
            done = replace(done, label=_("Start a race"), action=race)
        return Frame(
            _("Other PCs"),
            banner,
            Listing(
                self.link.view.pcs,
                self._row,
                columns=6,
                row_height=68,
                empty=Picture(_paint_link_button),
            ),
            tools=[Picture(self._paint_identity, width=560)],
            actions=self._actions(),
            main=done,
        )

    def _answers(self) -> Iterator[PushButton]:
        """The banner's buttons, when it asks the teacher for something."""
        view, problem = self.link.view, self._problem
        if view.waiting:
            yield PushButton("choose", _("Choose"), self._choose)
            label = plural("Let it in", "Let all {n} in", len(view.waiting))
            yield PushButton(
                "let-in", label, partial(self.link.let_in, *(pc.id for pc in view.waiting))
            )
        elif problem and problem.kind is ProblemKind.OTHER_MAIN and view.folder:
            yield PushButton(
                "join", _("Join the new main PC"), partial(self.use_folder, view.folder)
            )

    def _actions(self) -> Iterator[PushButton]:
        view, pick = self.link.view, partial(self.pick_folder, self.use_folder)
        yield PushButton("folder", _("Use a stick or shared folder"), pick)
        if view.listening or any(p.kind is ProblemKind.CANNOT_LISTEN for p in view.problems):
            trouble = self.opens(partial(ConnectionHelp, opened_from=self))
            yield PushButton("help", _("A PC cannot find this one"), trouble)
        else:
            yield PushButton("listen", _("Link by network too"), self.link.listen)
        yield PushButton("all", _("All the PCs…"), self._for_all)

    def _row(self, pc: LinkedPc) -> ListRow:
        note = _("free") if pc.way is Transport.NETWORK else _("by folder")
        about = partial(self._about, pc)
        row = ListRow(f"pc:{pc.id}", pc.name, note, about, icon="hall/desktop-computer")
        if is_silent(pc):
            note = _("seen {time}", time=last_heard(pc))
            return replace(row, note=note, icon="hall/warning", colour=CREAM)
        if pc.players and (player := self.school.players.get(pc.players[0])):
            person = self.arcade.person(player)
            return replace(row, note=person.name, portrait=person.portrait)
        return row

    def _paint_identity(self, canvas: Canvas, box: Box) -> None:
        """The room's code and three pictures, to compare with a station's."""
        view, words = self.link.view, box.trim(4, 4, 16, 176)
        canvas.sticker(box, mix(WHITE, LILAC, 0.4), shadow=0)
        text = _("This is the main PC. The others should show")
        if view.folder:
            code, words, text = words.left(190), words.trim(left=196), _("The others should show")
            canvas.text(_("Room code"), code.top(22), 18, align="left", heavy=False)
            canvas.text(view.code, code.bottom(32), 27, align="left")
        canvas.text(text, words, 20, align="right", heavy=False)
        paint_pictures(canvas, box.inset(12, 6).right(156), view.pictures)

    def _news(self) -> str:
        view = self.link.view
        if view.waiting:
            return plural(
                "{n} PC is asking to join: {names}",
                "{n} PCs are asking to join: {names}",
                len(view.waiting),
                names=", ".join(map(_asking_name, view.waiting)),
            )
        if problem := self._problem:
            away = problem.kind is ProblemKind.FOLDER_AWAY
            advice = _("If it is a stick, bring it back here to collect the results.")
            return explain(problem) + (f" {advice}" if away else "")
        if behind := [pc.name for pc in view.pcs if not pc.up_to_date and not pc.online]:
            return _("These lack your latest changes: {names}", names=", ".join(behind))
        if 1 < self.arcade.event.pcs <= len(view.pcs) + 1 and not any(map(is_silent, view.pcs)):
            return _("All {n} PCs are linked, counting this one.", n=len(view.pcs) + 1)
        if not view.listening:
            return _(
                "Take the folder to each other PC, press the link button and type the room code."
            )
        return _("On each other PC, open Recreo, press the link button and then Join.")

    def _choose(self) -> None:
        def about(pc_id: str) -> None:
            let_in = PushButton("let-in", _("Let it in"), partial(self.link.let_in, pc_id))
            keep_out = PushButton("put-out", _("Keep it out"), partial(self.link.put_out, pc_id))
            self.app.push(menu(names[pc_id], let_in, keep_out))

        names = {pc.id: _asking_name(pc) for pc in self.link.view.waiting}
        self.app.push(Choose(_("Which PC?"), names, about))

    def _about(self, pc: LinkedPc) -> None:
        players = filter(None, map(self.school.players.get, pc.players))
        lines = [", ".join(player.name for player in players)]
        if not pc.online:
            lines.append(_("Last heard: {time}", time=last_heard(pc)))
        if not pc.up_to_date:
            lines.append(_("It lacks your latest changes."))
        typed = TextBuffer(pc.name, LONGEST_NAME)
        rename = AskText(pc.name, _("Name"), typed, partial(self.link.rename, pc.id))
        text = _(
            "It clears its copy of the school, with any results that it has not handed in. Those"
            " that are here stay."
        )
        put_out = Ask(pc.name, text, _("Remove the PC"), partial(self.link.put_out, pc.id))
        choices = [
            PushButton("rename", _("Rename the PC"), partial(self.app.push, rename)),
            PushButton(
                "put-out", _("Remove the PC from the room"), partial(self.app.push, put_out)
            ),
        ]
        if not pc.online:
            forget = partial(self.link.forget, pc.id)
            choices.append(PushButton("forget", _("Take the PC off this list"), forget))
        self.app.push(menu(pc.name, *choices, text="\n".join(filter(None, lines))))

    def _for_all(self) -> None:
        link, arcade, lock = self.link, self.arcade, not self.link.view.locked
        warning = _("Results from the other PCs will stop arriving.")
        choices = [
            PushButton("call", _("Call a class"), partial(call_class, arcade, link)),
            PushButton(
                "sign-out", _("Sign everyone out"), partial(sign_everyone_out, arcade, link)
            ),
            PushButton(
                "lock", _("Lock them") if lock else _("Unlock them"), partial(link.lock, lock)
            ),
            PushButton("close", _("Close them"), partial(close_stations, arcade, link)),
            PushButton("files", _("Copies"), self.opens(Copies)),
            PushButton("unlink", _("Unlink this PC"), partial(self.ask_to_unlink, link, warning)),
        ]
        if link.view.put_out:
            choices.append(PushButton("back-in", _("Let a PC back in"), self._let_back_in))
        self.app.push(menu(_("All the PCs…"), *choices))

    def _let_back_in(self) -> None:
        names = {pc.id: pc.name for pc in self.link.view.put_out}
        self.app.push(Choose(_("Which PC?"), names, self.link.let_in))
