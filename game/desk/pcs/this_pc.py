"""What belongs to this PC alone: its lock, its name, its PIN and its data."""

from collections.abc import Iterator
from functools import partial
from textwrap import fill

from game.desk.common.dialogs import Ask, AskText, Choose, Note, with_progress
from game.desk.common.finder import head_count
from game.desk.common.items import Checkbox, Item, Label, Tile
from game.desk.common.layouts import Form, Frame, Stack
from game.desk.common.page import DeskPage
from game.desk.common.screen import IDLE_TIMEOUT_S
from game.desk.pcs import status
from game.i18n import _, plural
from game.school.settings import KIOSK_SETTING
from game.school.storage.fields import MAX_PC_NAME
from game.shell.arcade import Arcade
from game.shell.pin import ChoosePin, empty_pin
from game.shell.room.alone import room_of
from game.ui.text_buffer import TextBuffer
from game.ui.theme import INK

PATH_LINE = 44  # characters; a path has no spaces to wrap at


def set_lock(arcade: Arcade, locked: bool) -> None:
    """Lock or unlock the kiosk, now and at every later start."""
    arcade.save_setting(KIOSK_SETTING, locked)
    arcade.set_kiosk(locked)


class ThisPC(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "kiosk")

    def content(self) -> Frame:
        return Frame(_("This PC"), Form(self._tiles(), columns=2, tallest=185))

    def _tiles(self) -> Iterator[Item]:
        school, locked = self.school, self.arcade.kiosk
        note = _("Leaving Recreo needs the PIN, even after a restart.")
        flip = partial(set_lock, self.arcade, not locked)
        yield Checkbox("kiosk", _("Lock this PC as a kiosk"), note, flip, chosen=locked)
        note = _("Its files and its results carry this name.")
        yield Tile("name", _("Name"), note, self._rename, value=school.pcs.name, icon="tag")
        note = _("It opens this desk and unlocks the kiosk.")
        yield Tile("pin", _("Change the PIN"), note, self._change_pin, icon="key")
        note = _("Finished rounds are already saved.") if school.saving else ""
        yield Tile("quit", _("Leave Recreo"), note, self._ask_quit, icon="power")
        note = _("For when you no longer need the pupils' names.")
        yield Tile("erase", _("Erase everything"), note, self._ask_erase, icon="trash")
        yield Stack(
            Label(_("Pupils, results and backups are kept in this folder:"), 20, height=54),
            Label(fill(str(school.folder.absolute()), PATH_LINE), 20, INK, top=True, may_cut=True),
            gap=0,
        )

    def _rename(self) -> None:
        pcs = self.school.pcs
        label, typed = _("A name that you will know it by"), TextBuffer(pcs.name, MAX_PC_NAME)
        save = partial(pcs.rename, self.school.store.pc_id)
        self.app.push(AskText(_("Name of this PC"), label, typed, save))

    def _change_pin(self) -> None:
        if self.arcade.room.sets_the_pin:
            self.app.push(
                Note(_("Change the PIN"), _("Change it on the main PC, and it will come here."))
            )
            return
        changed = Note(_("Saved"), _("The desk now opens with the new PIN."))
        dialog = ChoosePin(self.arcade, lambda: self.app.push(changed))
        dialog.idle_timeout_s = IDLE_TIMEOUT_S
        self.app.push(dialog)

    def _ask_erase(self) -> None:
        """Start erasing everything. A main PC first asks whether to include the other PCs."""

        def ask_where(rounds: int) -> None:
            ask = partial(_ask_if_sure, self.arcade, rounds)
            if (link := room_of(self.arcade).lasting_link) and link.is_main:
                places = {"everywhere": _("On every PC"), "here": _("On this PC only")}
                self.app.push(Choose(_("Erase everything"), places, ask))
            else:
                ask("here")

        self.in_background(self.school.rounds.count, ask_where, wait=True)

    def _ask_quit(self) -> None:
        self.app.push(Ask(_("Leave Recreo"), _("Close the arcade?"), _("Exit"), self.arcade.quit))


def _ask_if_sure(arcade: Arcade, rounds: int, where: str) -> None:
    school, everywhere = arcade.school, where == "everywhere"
    players = (player for player in school.players.by_id().values() if player.kind != "builtin")
    amount = _(
        "{players}, {rounds} and every event are erased from this PC and its backups.",
        players=", ".join(head_count(players)),
        rounds=plural("{n} round", "{n} rounds", rounds),
    )
    if everywhere:
        reach = _("The other PCs and the shared folder are cleared when they next hear of it.")
    elif room_of(arcade).lasting_link:
        reach = f"{_('Other PCs keep what they have.')} {_('This one is unlinked from them.')}"
    else:
        reach = _("After a rehearsal, go to Event and start afresh instead.")
    text = f"{amount} {reach}\n\n{_('This cannot be undone.')}"
    title, label = _("Erase everything?"), _("Type the PIN to erase everything")
    erase = partial(_erase, arcade, everywhere)
    last_word = AskText(title, label, empty_pin(), school.pin.check, erase)
    arcade.app.push(Ask(title, text, _("Erase"), partial(arcade.app.push, last_word)))


def _erase(arcade: Arcade, everywhere: bool, _pin: str) -> None:
    def erased(leftovers: str) -> None:
        arcade.apply_event()
        text = _("Copies and reports that you saved elsewhere are still there.")
        if (link := status.main_link(arcade)) and link.view.folder:
            text += " " + _("If you use a stick, plug it in here and then into each other PC.")
        title = _("Not everything is erased") if leftovers else _("Everything is erased")
        arcade.app.push(Note(title, f"{leftovers}\n\n{text}".strip()))

    if not everywhere:
        _unlink(arcade)
    job = partial(arcade.school.erase_everything, everywhere=everywhere)
    with_progress(arcade.app, _("Erasing…"), lambda _report: job(), erased)


def _unlink(arcade: Arcade) -> None:
    """Unlink before erasing, or the other PCs would send it all back. Jobs run in order."""
    if link := room_of(arcade).link:
        from game.link import linking
        from game.shell.room.linked import use_link

        job = partial(linking.unlink, arcade.school, link)
        arcade.app.worker.submit(job, lambda _nothing: use_link(arcade, None))
