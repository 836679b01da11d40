"""The six cards of the desk: what each says, and how one is drawn."""

from collections.abc import Iterable
from typing import NamedTuple

from game.desk.common.items import PushButton
from game.desk.event import planning, summary
from game.desk.next_step import CardName
from game.desk.overview import Overview
from game.desk.pcs.status import PcsStatus
from game.desk.week.work import class_name
from game.i18n import _, plural
from game.minigames.contract import Game
from game.school.model import OPEN_EVENT
from game.shell.labels import joined
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.theme import GREEN, INK, LILAC, MUTED, SUN, WHITE, mix
from game.ui.widgets import Action


class DeskCard(NamedTuple):
    place: CardName
    title: str
    picture: str  # in the emoji set "desk"
    headline: str
    detail: str
    done: bool = False


def cards_for(state: Overview, pcs: PcsStatus, games: Iterable[Game]) -> list[DeskCard]:
    """An ordinary day has This week, and an event has Prizes."""
    pupils, event, others = _pupils(state), _event(state, games), pcs_card(pcs)
    texts = _("Team game, live races"), _("Rankings and finals")
    hall = DeskCard("hall", _("Hall screen"), "chequered-flag", *texts)
    texts = _("Who needs help"), _("and the report")
    results = DeskCard("results", _("Results"), "bar-chart", *texts)
    if state.event.id == OPEN_EVENT:
        return [_week(state), pupils, others, hall, results, event]
    return [pupils, event, others, hall, _prizes(state, pcs), results]


def _week(state: Overview) -> DeskCard:
    headline, detail = _("Nothing set yet"), _("A skill, questions or spellings")
    if state.work:
        headline = state.work[0].name
        detail = ", ".join(dict.fromkeys(class_name(w.assignment.school_class) for w in state.work))
    return DeskCard("week", _("This week"), "potted-plant", headline, detail)


def _pupils(state: Overview) -> DeskCard:
    headline, detail = _("No pupils yet"), _("Import a class list")
    if state.pupils:
        headline = plural("{n} pupil", "{n} pupils", state.pupils)
        if state.classes:
            classes = plural("{n} class", "{n} classes", state.classes)
            headline = _("{pupils} in {classes}", pupils=state.pupils, classes=classes)
        detail = plural("{n} has played", "{n} have played", state.played)
        detail = detail if state.played else _("None has played yet")
    if state.nicknames:
        detail = plural("{n} nickname to check", "{n} nicknames to check", state.nicknames)
    elif state.guests:
        guests = plural("{n} guest has played", "{n} guests have played", state.guests)
        detail = joined(detail, guests) if state.played else guests
    return DeskCard("pupils", _("Pupils"), "backpack", headline, detail, bool(state.pupils))


def _event(state: Overview, games: Iterable[Game]) -> DeskCard:
    event = state.event
    card = DeskCard(
        "event", _("Event"), "spiral-calendar", _("None today"), _("A day of turns and prizes")
    )
    if event.id == OPEN_EVENT:
        return card
    detail = joined(summary.tries(event), summary.count_of_groups(event))
    ready = not (
        state.ungrouped or state.unused_since or planning.nobody_can_play(event, state.pupils)
    )
    return card._replace(
        headline=summary.games(event, games),
        detail=summary.ungrouped(state.ungrouped) if state.ungrouped else detail,
        done=ready,
    )


def pcs_card(pcs: PcsStatus) -> DeskCard:
    done = pcs.in_use and not (pcs.awaited or pcs.attention or pcs.unsent or pcs.missing)
    return DeskCard("pcs", _("Other PCs"), "desktop-computer", pcs.headline, pcs.detail, done)


def _prizes(state: Overview, pcs: PcsStatus) -> DeskCard:
    if not state.rounds:
        detail = _("No results yet")
    elif pcs.missing:
        detail = pcs.missing
    elif state.final_under_way:
        detail = _("A final has not ended")
    elif state.podium_doubles:
        detail = plural(
            "{n} double try to decide", "{n} double tries to decide", state.podium_doubles
        )
    elif state.prizes_given:
        detail = _("The ceremony has been held")
    else:
        detail = _("Ready when play ends")
    headline = _("Ceremony, diplomas")
    return DeskCard("prizes", _("Prizes"), "trophy", headline, detail, state.prizes_given)


def card_button(card: DeskCard, action: Action, *, is_next: bool) -> PushButton:
    def face(canvas: Canvas, box: Box) -> None:
        room = box.inset(24, 14).centred(h=min(box.h - 28, 240))
        head, words = room.rows((1, 1))
        frame = around((head.x + 44, head.centre[1] + 2), 88)
        canvas.sticker(frame, WHITE if is_next else mix(WHITE, LILAC, 0.3), shadow=0)
        emoji.draw(canvas, f"desk/{card.picture}", frame.inset(13))
        canvas.text(card.title, head.trim(left=104).centred(h=64).move(0, 6), 32, align="left")
        words = words.trim(top=12)
        canvas.text(card.headline, words.top(34), 24, align="left", may_cut=True)
        ink, under = INK if is_next else MUTED, words.trim(top=36)
        canvas.text(card.detail, under, 20, ink, align="left", heavy=False, top=True, may_cut=True)
        if is_next:
            pill = box.inset(10).top(32).right(canvas.measure(_("Next step"), 18) + 32)
            canvas.sticker(pill, radius=pill.h, shadow=0)
            canvas.text(_("Next step"), pill, 18)
        elif card.done:
            tick = around((box.x2 - 32, box.y + 32), 38)
            canvas.sticker(tick, GREEN, radius=38, shadow=0)
            canvas.icon("check-fat", tick.centre, 20)

    return PushButton(card.place, "", action, colour=SUN if is_next else WHITE, face=face)
