"""Puts a finished race into words: who won and why, and what to try for next."""

from functools import partial

from game.i18n import _, plural
from game.minigames.duel.characters import Character, Mood, name_of, paint_face
from game.minigames.duel.panels import figures
from game.minigames.duel.questions import LEVELS, Level
from game.minigames.duel.rules import rewards
from game.minigames.duel.rules.curriculum import PATH_OPTIONS, options_for
from game.minigames.duel.rules.race import OPERATIONS, PC, Ending, Run, place
from game.minigames.duel.rules.runner import Runner
from game.minigames.round import Finisher
from game.minigames.values import PRACTICE, Cheer, NextRound, Summary
from game.person import Person
from game.ui.avatars import fitted
from game.ui.canvas import Canvas
from game.ui.layout import Box

SO_CLOSE = 24  # right answers, against the PC


def against_the_pc(runner: Runner) -> Summary:
    run = runner.race.run
    scores = _("You {you}, PC {pc}.", you=run.right, pc=PC.until(runner.now_ms).right)
    if runner.won:
        why = _("You finished first. Brilliant!")
    elif runner.ending is Ending.STRUCK_OUT:
        why = _("Three mistakes end a round. Take a little more time next go.")
    elif run.right >= SO_CLOSE:
        why = _("The PC had more right answers. So close!")
    elif run.right:
        why = _("The PC had more right answers. Practice will make you faster.")
    else:
        why = _("Try an easier level, or Practice.")
    winner = _("{name} wins!", name=runner.context.player.name)
    headline = winner if runner.won else _("The PC wins")
    return Summary(headline, f"{scores} {why}", figures(runner.answers))


def _unplaced(runner: Runner) -> str:
    return _("Good race!") if runner.race.run.right else _("Good try!")


def against_rivals(runner: Runner, rivals: list[tuple[Character, Run]]) -> Summary:
    who, theirs = min(rivals, key=lambda rival: rival[1].score)
    mine, name = runner.race.run.right, name_of(who)
    if not mine and runner.context.own_deck:
        why = _("Practise it first, and then race again.")
    elif not mine:
        why = _("Try an easier level, or Practice.")
    elif mine == theirs.right and runner.won:
        why = _("{name} also had {n}, but you got there first.", name=name, n=mine)
    elif mine == theirs.right:
        why = _("You also had {n}, but {name} got there first.", name=name, n=mine)
    elif runner.won:
        why = _("You had the most right answers: {a} to {b}.", a=mine, b=theirs.right)
    else:
        why = _("{name} had more right answers: {a} to {b}.", name=name, a=theirs.right, b=mine)
    if runner.ending is Ending.STRUCK_OUT and not runner.won:
        why += " " + _("Three mistakes end a round.")
    places = {2: _("Second in the race!"), 3: _("Third in the race!")} if mine else {}
    headline = _("You win the race!") if runner.won else places.get(runner.place, _unplaced(runner))
    return Summary(headline, why, figures(runner.answers))


def finishers(runner: Runner, rivals: list[tuple[Character, Run]]) -> list[Finisher]:
    me, mine = runner.context.player, runner.race.run
    if runner.against_pc:  # it stops with the player, and the count alone does not say who won
        lanes = [
            (me, mine, 1 + (not runner.won)),
            (rivals[0][0], PC.until(runner.now_ms), 1 + runner.won),
        ]
    else:
        runs = [mine, *(run for _who, run in rivals)]
        lanes = [(who, run, place(run, runs)) for who, run in [(me, mine), *rivals]]
    found = []
    for who, run, at in lanes:
        if not (run.right or runner.against_pc):  # no right answer wins no step
            at = len(lanes)
        face = partial(_paint_finisher, who, Mood.HAPPY if at == 1 else Mood.CALM)
        found.append(Finisher(name_of(who), at, str(run.right), face, is_player=who is me))
    return sorted(found, key=lambda each: each.place)


def _paint_finisher(who: Character, mood: Mood, canvas: Canvas, box: Box) -> None:
    paint_face(canvas, who, fitted(who, box) if isinstance(who, Person) else box, mood)


def in_company(runner: Runner) -> Summary:
    """Summarise a race with real players. It names no place: others may still be racing."""
    through = runner.ending is Ending.FINISHED
    note = plural("{n} right answer.", "{n} right answers.", runner.race.run.right)
    if runner.company == "class":
        note += " " + _("Places are settled when everyone has finished.")
    headline = _("Finish line!") if through else _unplaced(runner)
    return Summary(headline, note, figures(runner.answers))


def headline_for(right: int) -> str:
    return _("{n} right!", n=right) if right > 1 else _("One right!") if right else _("Good try!")


def _next_level(runner: Runner) -> int | None:
    """The level above, if the player got all thirty right and there is one."""
    deck, has_all = runner.deck, runner.race.run.right == OPERATIONS
    if has_all and isinstance(deck, Level) and deck.number < LEVELS[-1]:
        return deck.number + 1
    return None


def after_this_race(runner: Runner) -> NextRound | None:
    if level := _next_level(runner):
        return NextRound(_("Level {n}", n=level), runner.context.mode, {"level": str(level)})
    if runner.answers and not runner.race.run.right:
        own = runner.context.own_deck
        return NextRound(
            _("Practise"), PRACTICE, options_for(own, PRACTICE) if own else PATH_OPTIONS
        )
    return None


def cheer_race(runner: Runner) -> Cheer:
    right = runner.race.run.right
    if level := _next_level(runner):
        target = _("Next: try level {n}", n=level)
    elif right == runner.race.length.questions:
        seconds = (runner.now_ms - 1) // 1000
        target = _("Next: all {total} in under {n} seconds", total=right, n=seconds)
    elif right:
        target = _("Next: can you get {n}?", n=rewards.next_goal(runner))
    else:
        target = _("Next: get one right. Take your time!")
    return Cheer(headline_for(right), rewards.race_stars(runner), target)
