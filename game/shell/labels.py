"""How screens name players, flags and age bands."""

from game.i18n import N_, _
from game.person import Person
from game.school.model import Event, Player
from game.school.rules import names
from game.school.school import School

# By file name in assets/flags, in the order in which a new player sees them.
COUNTRIES = {
    "es": N_("Spain"), "es-ga": N_("Galicia"), "es-ct": N_("Catalonia"), "ad": N_("Andorra"),
    "pt": N_("Portugal"), "gb": N_("United Kingdom"), "ie": N_("Ireland"), "fr": N_("France"),
    "it": N_("Italy"), "de": N_("Germany"), "ro": N_("Romania"), "ua": N_("Ukraine"),
    "ma": N_("Morocco"), "sn": N_("Senegal"), "cn": N_("China"), "pk": N_("Pakistan"),
    "in": N_("India"), "us": N_("United States"), "mx": N_("Mexico"), "gt": N_("Guatemala"),
    "hn": N_("Honduras"), "sv": N_("El Salvador"), "ni": N_("Nicaragua"), "cr": N_("Costa Rica"),
    "cu": N_("Cuba"), "do": N_("Dominican Republic"), "co": N_("Colombia"), "ve": N_("Venezuela"),
    "ec": N_("Ecuador"), "pe": N_("Peru"), "bo": N_("Bolivia"), "cl": N_("Chile"),
    "ar": N_("Argentina"), "uy": N_("Uruguay"), "py": N_("Paraguay"), "br": N_("Brazil"),
    "un": N_("The world"),
}  # fmt: skip


def country(flag: str) -> str:
    return _(COUNTRIES[flag]) if flag in COUNTRIES else ""


def ages(band: str) -> str:
    youngest, _dash, oldest = band.partition("-")
    return _("Ages {youngest} to {oldest}", youngest=youngest, oldest=oldest) if band else ""


def joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def public_person(school: School, player: Player) -> Person:
    event, wears = school.events.current(), school.belongings.worn(player.id)
    return Person(*names.public(player, event), player.flag or event.flag).wearing(wears)


def goes_by_alias(player: Player, event: Event) -> bool:
    return names.public(player, event).name == player.alias.name


def disguised_person(player: Player, event: Event) -> Person:
    """The name on a replay of their round. It differs from the alias that classmates know."""
    return Person(*names.disguise(player.id), player.flag or event.flag or "un")
