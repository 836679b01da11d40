"""How reports describe a player's age group and their result in a final."""

from game.i18n import _
from game.school.model import Division, Event, Player, Prize, Standing
from game.school.rules.wording import Describe


def age_group(event: Event, player: Player) -> Division | None:
    """The age group of their class, even if a teacher moved them to another, which is private."""
    return event.division_of_class(player.during(event.id).school_class)


def final_text(prize: Prize, standing: Standing, describe: Describe) -> str:
    """Empty, unless a final decided this place. A knock-out has no one score to show."""
    if standing.final_score is not None:
        score = describe(prize.game, prize.options, standing.final_score)[2]
        return _("In the final: {score}", score=score)
    return _("Decided in the final") if standing.finalist else ""
