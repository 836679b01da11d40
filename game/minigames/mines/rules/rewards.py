"""Stars, the next target and stickers for minesweeper."""

from collections.abc import Sequence

from game.i18n import _, plural
from game.minigames.values import Distance, Past, Score


def stars(distance: Distance, mines_hit: int) -> int:
    if distance.done >= distance.goal and not mines_hit:
        return 3
    return 2 if distance.done * 2 >= distance.goal else 1


def target(score: Score, best: Score | None, safe_cells: int) -> str:
    """A small step past the better of this round and the player's best."""
    lost, measure = min(score, best or score)
    if not lost:
        seconds = max(1, -(-measure * 95 // 100_000))
        if seconds * 1000 >= measure or seconds <= 15:
            return _("Next: try a bigger board.")
        return _("Next: clear it in under {n} seconds.", n=seconds)
    cells = (-measure // 5 + 1) * 5
    if cells >= safe_cells:
        return _("Next: clear the whole board.")
    return plural("Next: clear {n} cell.", "Next: clear {n} cells.", cells)


def total(rounds: Sequence[Past], key: str) -> int:
    """Add up one figure of the rounds' details, skipping anything that is not a number."""
    values = (past.result.detail.get(key) for past in rounds)
    return sum(value for value in values if isinstance(value, int))


def wins(rounds: Sequence[Past]) -> list[Past]:
    return [past for past in rounds if past.result.outcome == "won"]


def beat_own_time(rounds: Sequence[Past]) -> bool:
    first: dict[object, Score] = {}
    for past in wins(rounds):
        board = (past.mode, *sorted(past.options.items()))
        if past.result.score < first.setdefault(board, past.result.score):
            return True
    return False


def won_after_a_mine(rounds: Sequence[Past]) -> bool:
    outcomes = [past.result.outcome for past in rounds]
    return "lost" in outcomes and "won" in outcomes[outcomes.index("lost") :]
