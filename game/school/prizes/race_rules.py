"""Who wins a live race, how teams are made, and what they score. See docs/teachers/rankings.md."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from game.school.model import Score


def places(scores: Mapping[str, Score], tables: Mapping[str, Hashable]) -> dict[str, int]:
    """Each racer's place among those of their own ranking, or among all if they are alone in it."""
    found = {}
    for player, score in scores.items():
        rivals = [other for other in scores if other != player and tables[other] == tables[player]]
        found[player] = 1 + sum(scores[other] < score for other in rivals or scores)
    return found


def team_points(members: Iterable[tuple[int, float]]) -> int:
    """From what each member did and what they usually do. Doing the usual makes 100."""
    pairs = list(members)
    usual = sum(usual for _done, usual in pairs)
    return round(100 * sum(done for done, _usual in pairs) / usual) if usual else 0


def balance(
    usual: Mapping[str, float], count: int, kept: Sequence[Sequence[str]] = ()
) -> list[list[str]]:
    """Teams of one size and pace, as nearly as may be. Those in `kept` teams stay in them."""
    teams = [[player for player in team if player in usual] for team in kept]
    sizes = list(map(len, teams))
    if len(teams) != count or max(sizes) - min(sizes) > 2 or not all(sizes):
        teams = [[] for _team in range(count)]
    placed = {player for team in teams for player in team}
    for player in sorted(usual.keys() - placed, key=lambda player: (-usual[player], player)):
        min(teams, key=lambda team: (len(team), sum(usual[each] for each in team))).append(player)
    return [sorted(team) for team in teams]  # so that the order gives nobody's pace away
