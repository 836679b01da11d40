"""Events, which one is in force on this PC, and the teacher's word lists and logo."""

import json
from dataclasses import replace

from game.i18n import _
from game.refusal import Refusal
from game.school.model import OPEN_EVENT, Division, Event, Player
from game.school.people.belongings import stated_age
from game.school.people.players import register_of
from game.school.rules import counting, event_facts, logo, school_years
from game.school.rules.register import Outline
from game.school.spelling import tidy
from game.school.storage import merging
from game.school.storage.row_format import new_id
from game.school.storage.store import Store


def _with_usual_spellings(event: Event, outline: Outline) -> Event:
    def respelt(division: Division) -> Division:
        classes = sorted(map(outline.spelt, division.classes), key=school_years.order)
        return replace(division, classes=tuple(classes))

    return replace(event, divisions=tuple(map(respelt, event.divisions)))


def _tidied(event: Event) -> Event:
    return replace(event, name=tidy(event.name), school_name=tidy(event.school_name))


class Events:
    """Every event that this PC knows of. Look-ups come from memory; changes write to the disk.

    Events travel between PCs, but which of them is in force is each PC's own business.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._shown: tuple[object, object, dict[str, Event]] = None, None, {}

    def _by_id(self) -> dict[str, Event]:
        """The events, with each class spelt as its pupils have it so that names compare equal."""
        stored = self._store.cache.view("event", event_facts.read_all)
        if not any(event.divisions for event in stored.values()):
            return stored
        outline, shown = self._store.cache.glance("player", Outline), self._shown
        if shown[0] is not stored or shown[1] is not outline:
            events = {key: _with_usual_spellings(each, outline) for key, each in stored.items()}
            shown = self._shown = stored, outline, events
        return shown[2]

    def get(self, event_id: str) -> Event | None:
        return self._by_id().get(event_id)

    def current(self) -> Event:
        return self.get(self._store.local("pc", "event", OPEN_EVENT)) or self.all()[0]

    def all(self) -> list[Event]:
        """The open event, then the others from oldest to newest."""
        return list(self._by_id().values())

    def need(self, event_id: str) -> Event:
        event = self.get(event_id)
        if event is None:
            raise Refusal(_("That event is no longer here."))
        return event

    def age_band(self, player: Player) -> str:
        """The age to suggest options for, or "". Those for this age are never too easy to rank."""
        event = self.current()
        if division := event.division_of(player):
            return division.age_band
        stage = school_years.likely_stage(register_of(self._store).age_hints.values())
        known = counting.age_band(player, event, self.all(), stage)
        return known or stated_age(self._store, player.id)

    def save(self, event: Event, edited_from: Event | None = None) -> None:
        """Record what differs from `edited_from`, or else from the stored event.

        The rest is left alone, so that this undoes no other change, here or on another PC.
        """
        with self._store.writing:
            standing = self.need(event.id)
            stored = self._store.cache.view("event", event_facts.by_event)[event.id]
            old, new = _tidied(edited_from or standing), _tidied(event)
            facts = event_facts.differences(old, new, stored)
            self._store.correct(*(("event", event.id, *fact) for fact in facts.items()))

    def start(self, event: Event) -> Event:
        """Make a new event like this one, with fresh rankings, and put it in force."""
        event = replace(_tidied(event), id=new_id())
        self._store.correct(
            ("event", event.id, "", event_facts.as_json(event)),
            ("event", event.id, "number", len(self.all())),
            also=lambda db: merging.put_local(db, "pc", "", "event", event.id),
        )
        return self.current()

    def choose(self, event_id: str) -> None:
        self._store.set_local("pc", "event", self.need(event_id).id)

    def word_lists(self) -> dict[str, str]:
        rows = self._store.cache.rows("words")
        texts = {row[1]: json.loads(row[3]) for row in rows if not row[2]}
        return {language: text for language, text in texts.items() if text is not None}

    def set_word_list(self, language: str, text: str | None) -> None:
        self._store.correct(("words", language, "", text))

    def logo(self) -> bytes | None:
        """The school's, as the bytes of a PNG or a JPEG. It serves every event."""
        rows = self._store.cache.rows("logo")
        text = next((json.loads(row[3]) for row in rows if row[1:3] == ("school", "")), None)
        return logo.from_text(text) if text else None

    def set_logo(self, picture: bytes | None) -> None:
        if picture is not None and logo.size(picture) is None:
            raise Refusal(_("A logo must be a PNG or JPEG picture."))
        if picture is not None and not logo.fits(picture):
            raise Refusal(
                _(
                    "That picture is too large. A logo can have up to {kb} KB, and {side} pixels"
                    " each way.",
                    kb=logo.MAX_BYTES // 1000,
                    side=logo.MAX_SIDE,
                )
            )
        self._store.correct(("logo", "school", "", picture and logo.to_text(picture)))
