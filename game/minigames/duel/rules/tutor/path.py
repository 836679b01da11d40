"""The tutor's view of a player, for the lobby."""

from game.decks.skills.catalogue import PATH
from game.minigames.duel.rules.curriculum import PATH_OPTIONS
from game.minigames.duel.rules.tutor.mastery import Mastery
from game.minigames.values import PathStep, SkillPath


def path_of(mastery: Mastery) -> SkillPath:
    at = mastery.place()
    steps = []
    for place, skill in enumerate(PATH):
        passed = (mastery.placing and place < at) or mastery.has_passed(skill)
        about = (skill.id, skill.name, skill.age, skill.shown_sample)
        share = 1 if passed else mastery.share(skill)
        steps.append(PathStep(*about, passed, mastery.stars(skill), share, {"deck": skill.id}))
    return SkillPath(steps, at, mastery.placing, PATH_OPTIONS)
