"""Puts a finished Practice into words: what was done, and what comes next."""

from game.decks.skill import Skill
from game.decks.skills.catalogue import PATH
from game.i18n import _, plural
from game.minigames.duel.panels import figures
from game.minigames.duel.results import headline_for
from game.minigames.duel.rules import rewards
from game.minigames.duel.rules.curriculum import PATH_OPTIONS
from game.minigames.duel.rules.drill import Drill
from game.minigames.duel.rules.tutor.path import path_of
from game.minigames.values import PRACTICE, Cheer, NextRound, PathStep, Summary


def _just_passed(drill: Drill) -> list[Skill]:
    """The skills passed in this round. Those passed during placement are not announced."""
    if drill.mastery.placing and not drill.tutor.chosen:
        return []
    before = zip(PATH, drill.passed_before, strict=True)
    return [skill for skill, had in before if not had and drill.mastery.has_passed(skill)]


def summary(drill: Drill) -> Summary:
    missed = {each.question.key for each in drill.answers} & drill.mastery.missed.keys()
    if passed := _just_passed(drill):
        headline = plural("Skill passed!", "{n} skills passed!", len(passed))
        return Summary(headline, passed[-1].name, figures(drill.answers))
    note = plural(
        "{n} operation will come back next time.",
        "{n} operations will come back next time.",
        len(missed),
    )
    return Summary(_("Well practised!"), note if missed else "", figures(drill.answers))


def cheer(drill: Drill) -> Cheer:
    """Only first answers count as right. With none, it praises what was done."""
    right = sum(answer.right for answer in drill.answers)
    headline = headline_for(right)
    if right < drill.mended:
        headline = _("You put {n} right!", n=drill.mended)
    elif not right:
        headline = _("You kept going!")
    return Cheer(headline, rewards.drill_stars(drill.answers, drill.mended), _target(drill))


def _target(drill: Drill) -> str:
    if next_round(drill) is None:
        return _("Next: can you get {n}?", n=sum(answer.right for answer in drill.answers) + 1)
    if drill.mastery.placing and not drill.mastery.milestones().start:
        return _("Next: a few more, to find your place on the path")
    if drill.mastery.has_finished:
        return _("Next: go over it all, to keep it fresh")
    return _("Next: {target}", target=PATH[drill.mastery.place()].name)


def next_round(drill: Drill) -> NextRound | None:
    """The path, unless the player chose something else and has more to do in it."""
    chosen = drill.tutor.chosen
    perfect = all(answer.right for answer in drill.answers)
    if not chosen or perfect or chosen in _just_passed(drill):
        return NextRound(_("Go on"), PRACTICE, PATH_OPTIONS)
    return None


def skills_met(drill: Drill) -> list[PathStep]:
    """The skills of this round, beginning with the one that it asked most."""
    asked = [answer.question.skill for answer in drill.answers]
    steps = [step for step in path_of(drill.mastery).steps if step.id in asked]
    return sorted(steps, key=lambda step: -asked.count(step.id))
