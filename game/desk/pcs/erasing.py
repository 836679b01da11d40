"""Erase everything: where, how much, and the PIN once more."""

from functools import partial

from game.desk.common.dialogs import Ask, AskText, Choose, Note
from game.desk.common.finder import head_count
from game.desk.common.page import DeskPage
from game.desk.common.progress_bar import with_progress
from game.desk.pcs import link_status
from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.shell.pin import empty_pin
from game.shell.room.alone import room_of


def ask_to_erase_everything(page: DeskPage) -> None:
    """On a main PC it reaches the whole room, unless the teacher says otherwise."""
    arcade = page.arcade

    def ask_where(rounds: int) -> None:
        if not link_status.main_link(arcade):
            _ask_if_sure(arcade, rounds, "here")
            return
        places = {"everywhere": _("On every PC"), "here": _("On this PC only")}
        ask = partial(_ask_if_sure, arcade, rounds)
        arcade.app.push(Choose(_("Erase everything"), places, ask))

    page.in_background(arcade.school.rounds.count, ask_where, wait=True)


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
    elif room_of(arcade).link:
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
        if (link := link_status.main_link(arcade)) and link.view.folder:
            text += " " + _("If you use a stick, plug it in here and then into each other PC.")
        title = _("Not everything is erased") if leftovers else _("Everything is erased")
        arcade.app.push(Note(title, f"{leftovers}\n\n{text}".strip()))

    if not everywhere:
        _unlink(arcade)
    job = partial(arcade.school.erase_everything, everywhere=everywhere)
    with_progress(arcade.app, _("Erasing…"), lambda _report: job(), erased)


def _unlink(arcade: Arcade) -> None:
    """Or the other PCs would send it all back. Jobs run in order, so this comes first."""
    if link := room_of(arcade).link:
        from game.link import linking
        from game.shell.room.switching import use_link

        job = partial(linking.unlink, arcade.school, link)
        arcade.app.worker.submit(job, lambda _nothing: use_link(arcade, None))
