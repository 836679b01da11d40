"""The main PC's page: who asks to join, and who is at each PC."""

from collections.abc import Callable, Iterator
from functools import partial

from game.desk.common.dialogs import Ask, AskText, Choose
from game.desk.pcs import station_commands
from game.desk.pcs.base import LinkPage, paint_pictures
from game.desk.pcs.connection_help import ConnectionHelp
from game.desk.pcs.copies import Copies
from game.desk.pcs.status import is_silent, last_heard
from game.i18n import _, plural
from game.link import linking
from game.link.problems import explain
from game.link.roles import MainLink
from game.link.view import LinkedPc, Problem, ProblemKind, Transport, WaitingPc
from game.shell.arcade import Arcade
from game.ui import emoji, pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, LILAC, MUTED, SUN, WHITE, mix
from game.ui.widgets import Action, Button, Widget

LONGEST_NAME = 24


def _asking_name(pc: WaitingPc) -> str:
    return _("{pc} (with a teacher's corrections)", pc=pc.name) if pc.teacher else pc.name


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
    def _banner(self) -> Box:
        return self.body.top(84)

    @property
    def _problem(self) -> Problem | None:
        """A stick that is on its way round the room is the least of them."""
        problems = self.link.view.problems
        return min(problems, key=lambda p: p.kind is ProblemKind.FOLDER_AWAY, default=None)

    @property
    def _asks(self) -> bool:
        problem = self._problem
        return bool(self.link.view.waiting or (problem and problem.kind is ProblemKind.OTHER_MAIN))

    def widgets(self) -> Iterator[Widget]:
        view, problem = self.link.view, self._problem
        choose, everyone = self._banner.inset(16, 15).move(0, -2).right(480).columns((2, 3), 14)
        if view.waiting:
            label = plural("Let it in", "Let all {n} in", len(view.waiting))
            let_in = partial(self.link.let_in, *(pc.id for pc in view.waiting))
            yield Button("let-in", label, everyone, let_in, size=24)
            yield Button("choose", _("Choose"), choose, self._choose, size=24)
        elif problem and problem.kind is ProblemKind.OTHER_MAIN and view.folder:
            join = partial(self.use_folder, view.folder)
            yield Button("join", _("Join the new main PC"), everyone, join, size=22)
        self.pager.items = view.pcs
        for pc, box in self.cells(self.body.trim(top=108, bottom=88), 6, 68):
            colour, face = CREAM if is_silent(pc) else WHITE, partial(self._paint_pc, pc)
            yield Button(f"pc:{pc.id}", "", box, partial(self._about, pc), colour=colour, face=face)
        yield from self.pager.buttons(self.area.top(60).trim(left=400).left(220))
        folder, lost, more, done = self.foot.columns((8, 7, 5, 3), 18)
        label, pick = (
            _("Use a stick or shared folder"),
            partial(self.pick_folder, self.use_folder),
        )
        yield Button("folder", label, folder, pick, size=22)
        if view.listening or any(p.kind is ProblemKind.CANNOT_LISTEN for p in view.problems):
            yield Button("help", _("A PC cannot find this one"), lost, self._help, size=22)
        else:
            yield Button("listen", _("Link by network too"), lost, self.link.listen, size=22)
        yield Button("all", _("All the PCs…"), more, self._for_all, size=22)
        yield Button("done", _("Done"), done, self.back, colour=WHITE if self._asks else SUN)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        view, banner = self.link.view, self._banner
        self.paint_title(canvas, _("Other PCs"))
        self.pager.paint(canvas, self.area.top(60).trim(left=400).left(220))
        canvas.sticker(self.corner, mix(WHITE, LILAC, 0.4), shadow=0)
        words = self.corner.trim(4, 4, 16, 176)
        text = _("This is the main PC. The others should show")
        if view.folder:
            code, words, text = words.left(190), words.trim(left=196), _("The others should show")
            canvas.text(_("Room code"), code.top(22), 18, align="left", heavy=False)
            canvas.text(view.code, code.bottom(32), 27, align="left")
        canvas.text(text, words, 20, align="right", heavy=False)
        paint_pictures(canvas, self.corner.inset(12, 6).right(156), view.pictures)
        asks = self._asks
        canvas.sticker(banner, SUN if asks else WHITE, shadow=6 if asks else 0)
        room = banner.trim(6, 6, 24, 510 if asks else 24)
        canvas.text(self._news(), room, 25, align="left", heavy=asks, may_cut=True)
        if not view.pcs:
            self._paint_link_button(canvas, self.body.trim(top=108, bottom=88).centred(820, 240))

    def _paint_link_button(self, canvas: Canvas, room: Box) -> None:
        """On the first screen it has no label, so here is what to look for."""
        button = room.top(120).centred(120)
        canvas.sticker(button, radius=32, shadow=0)
        canvas.icon("link", button.centre, 68)
        text = _("This is the link button. It is at the top of each PC's first screen.")
        canvas.note(text, room.bottom(96), 26)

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

    def _paint_pc(self, pc: LinkedPc, canvas: Canvas, box: Box) -> None:
        picture, words = box.trim(left=8).left(44), box.trim(left=58, right=6).centred(h=50)
        player = self.school.players.get(pc.players[0]) if pc.players else None
        if is_silent(pc):
            emoji.draw(canvas, "hall/warning", picture.inset(3))
            note = _("seen {time}", time=last_heard(pc))
        elif player:
            person = self.arcade.person(player)
            pictures.portrait(canvas, person.portrait, picture)
            note = person.name
        else:
            emoji.draw(canvas, "hall/desktop-computer", picture.inset(3))
            note = _("free") if pc.way is Transport.NETWORK else _("by folder")
        canvas.text(pc.name, words.top(26), 21, align="left", may_cut=True)
        canvas.text(note, words.bottom(24), 18, MUTED, align="left", heavy=False, may_cut=True)

    def _menu(self, title: str, choices: dict[str, tuple[str, Action]], text: str = "") -> None:
        labels = {name: label for name, (label, _action) in choices.items()}
        self.app.push(Choose(title, labels, lambda name: choices[name][1](), text=text))

    def _choose(self) -> None:
        def about(pc_id: str) -> None:
            choices: dict[str, tuple[str, Action]] = {
                "let-in": (_("Let it in"), partial(self.link.let_in, pc_id)),
                "put-out": (_("Keep it out"), partial(self.link.put_out, pc_id)),
            }
            self._menu(names[pc_id], choices)

        names = {pc.id: _asking_name(pc) for pc in self.link.view.waiting}
        self.app.push(Choose(_("Which PC?"), names, about))

    def _about(self, pc: LinkedPc) -> None:
        players = filter(None, map(self.school.players.get, pc.players))
        lines = [", ".join(player.name for player in players)]
        if not pc.online:
            lines.append(_("Last heard: {time}", time=last_heard(pc)))
        if not pc.up_to_date:
            lines.append(_("It lacks your latest changes."))
        save: Callable[[str], object] = partial(self.link.rename, pc.id)
        name = AskText(
            pc.name, _("Name"), TextBuffer(pc.name, LONGEST_NAME), save, lambda _text: None
        )
        text = _(
            "It clears its copy of the school, with any results that it has not handed in. Those"
            " that are here stay."
        )
        put_out = Ask(pc.name, text, _("Remove the PC"), partial(self.link.put_out, pc.id))
        choices: dict[str, tuple[str, Action]] = {
            "rename": (_("Rename the PC"), partial(self.app.push, name)),
            "put-out": (_("Remove the PC from the room"), partial(self.app.push, put_out)),
        }
        if not pc.online:
            choices["forget"] = (_("Take the PC off this list"), partial(self.link.forget, pc.id))
        self._menu(pc.name, choices, "\n".join(filter(None, lines)))

    def _for_all(self) -> None:
        link, arcade = self.link, self.arcade
        lock = not link.view.locked
        choices: dict[str, tuple[str, Action]] = {
            "call": (_("Call a class"), partial(station_commands.call_class, arcade, link)),
            "sign-out": (_("Sign everyone out"), partial(station_commands.sign_out, arcade, link)),
            "lock": (_("Lock them") if lock else _("Unlock them"), partial(link.lock, lock)),
            "close": (_("Close them"), partial(station_commands.close, arcade, link)),
            "files": (_("Copies"), self.opens(Copies)),
            "unlink": (_("Unlink this PC"), self._ask_unlink),
        }
        if link.view.put_out:
            choices["back-in"] = (_("Let a PC back in"), self._let_back_in)
        self._menu(_("All the PCs…"), choices)

    def _let_back_in(self) -> None:
        names = {pc.id: pc.name for pc in self.link.view.put_out}
        self.app.push(Choose(_("Which PC?"), names, self.link.let_in))

    def _help(self) -> None:
        self.app.push(ConnectionHelp(self.arcade, self))

    def _ask_unlink(self) -> None:
        text = _("It keeps its pupils and results, and plays alone from now on.")
        text += " " + _("Results from the other PCs will stop arriving.")
        unlink = partial(self.change_link, partial(linking.unlink, self.school, self.link))
        self.app.push(Ask(_("Unlink this PC?"), text, _("Unlink"), unlink))
