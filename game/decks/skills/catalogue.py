"""Every skill, by its id."""

from game.decks.skill import Skill
from game.decks.skills import ages_6_to_9, ages_10_to_16

PATH = (*ages_6_to_9.SKILLS, *ages_10_to_16.SKILLS)
BY_ID = {skill.id: skill for skill in PATH}
PLACE = {skill.id: at for at, skill in enumerate(PATH)}


def skill_with(key: str) -> Skill | None:
    """The first skill that asks this question. The key may come from another PC."""
    if named := BY_ID.get(key.partition(":")[0]):
        return named if key in named else None
    return next((skill for skill in PATH if skill.facts and key in skill), None)
