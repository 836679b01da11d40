"""What a duel earns: stars, a next target, and stickers. Effort counts as much as speed."""

from collections.abc import Iterator, Sequence

from game.decks.operation import Operation
from game.minigames.duel.rules.answering import Answer, SavedAnswer, streaks
from game.minigames.duel.rules.curriculum import TABLES, TIMES
from game.minigames.duel.rules.detail import from_detail, had_company, mended_in, milestones_in
from game.minigames.duel.rules.race import OPERATIONS
from game.minigames.duel.rules.runner import Runner
from game.minigames.values import CLASSIC, CONTEST, PRACTICE, Context, Past

A_GOOD_START = 3  # right answers
WITHIN_REACH = 2  # more right answers than today
HASTY = 0.6  # of the time that reading takes


def best_before(context: Context) -> int:
    """The most right answers that the player has had with this mode and level."""
    return min(max(-context.best[0], 0), OPERATIONS) if context.best else 0


def race_stars(runner: Runner) -> int:
    """Award 1 to 3 stars. The third takes a win, which rivals at the player's pace make as likely
    for a slow child. The rest go by the player's own best, as all do among real classmates.
    """
    run, best = runner.race.run, best_before(runner.context)
    if runner.context.own_deck:
        return drill_stars(runner.answers, 0, runner.race.length.questions)
    if run.right < A_GOOD_START:
        return 2 if run.right > best else 1
    if runner.won or (runner.company and (not run.wrong or 0 < best <= run.right)):
        return 3
    return 2 if 2 * run.right >= best or not run.wrong else 1


def next_goal(runner: Runner) -> int:
    """How many right answers to try for: a new best if that is near, or else one more."""
    right, best = runner.race.run.right, best_before(runner.context)
    return min(
        best + 1 if right <= best < right + WITHIN_REACH else right + 1,
        runner.race.length.questions,
    )


def drill_stars(answers: Sequence[Answer], mended: int, out_of: int = 1) -> int:
    """Award 1 to 3 stars. A mistake that was put right is worth half a right answer.

    A wrong choice takes off what guesses gain by luck: a third of an answer, with four options.
    A teacher's questions that were mostly missed, too quickly to have been read, earn none.
    """
    guesses = (each.question for each in answers if each.question.options and not each.right)
    luck = sum(len(q.answers) / (len(q.options) - len(q.answers)) for q in guesses)
    earned = sum(answer.right for answer in answers) + mended / 2 - luck
    share = earned / max(out_of, len(answers))
    if share >= 0.5:
        return 3 if share >= 0.85 else 2
    reading_s = sum(each.question.seconds for each in answers if not each.question.formula)
    return 0 if answers and answers[-1].at_ms < HASTY * reading_s * 1000 else 1


# Stickers look at all of a player's duels, oldest first.


def _answers(rounds: Sequence[Past]) -> Iterator[list[SavedAnswer]]:
    return (from_detail(past.result.detail) for past in rounds)


def right_answers(rounds: Sequence[Past]) -> int:
    return -sum(sum(past.result.score[:1]) for past in rounds)


def longest_streak(rounds: Sequence[Past]) -> int:
    longest = 0
    for past in rounds:
        if right_answers([past]) > longest:  # years of answers are slow to read
            longest = max(longest, *streaks(from_detail(past.result.detail)))
    return longest


def mistakes_mended(rounds: Sequence[Past]) -> int:
    return sum(mended_in(past.result.detail) for past in rounds)


def practices_finished(rounds: Sequence[Past]) -> int:
    return sum(past.mode == PRACTICE and past.result.outcome != "left" for past in rounds)


def skills_with_three_stars(rounds: Sequence[Past]) -> int:
    gained = (milestones_in(past.result.detail).stars for past in rounds)
    return len({skill for stars in gained for skill in stars if stars[skill] == 3})


def beat_own_best(rounds: Sequence[Past]) -> bool:
    best: dict[str | None, int] = {}
    races = [past for past in rounds if past.mode != PRACTICE]
    for past in races:
        level, right = past.options.get("level"), right_answers([past])
        if 0 < best.get(level, 0) < right:
            return True
        best[level] = max(right, best.get(level, 0))
    return False


def whole_tables(rounds: Sequence[Past]) -> int:
    met = {mark.key for marks in _answers(rounds) for mark in marks if mark.right}
    return sum(all(Operation(n, "*", table).key in met for n in TIMES) for table in TABLES)


def races_won(rounds: Sequence[Past]) -> int:
    return sum(past.mode == CONTEST and past.result.outcome == "won" for past in rounds)


def wins_over_the_pc(rounds: Sequence[Past]) -> int:
    results = (past.result for past in rounds if past.mode == CLASSIC)
    return sum(result.outcome == "won" and not had_company(result.detail) for result in results)
