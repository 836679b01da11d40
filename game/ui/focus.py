"""Which widget Tab or an arrow leads to."""

from collections.abc import Sequence

from game.ui.widgets import Widget


def next_in_order(names: Sequence[str], current: str, step: int) -> str:
    if current not in names:
        return names[0] if names else ""
    return names[(names.index(current) + step) % len(names)]


def next_towards(widgets: Sequence[Widget], current: Widget, direction: tuple[int, int]) -> str:
    """The nearest widget that way, preferring one in line. At the edge the focus stays put."""
    here, (dx, dy) = current.box, direction
    reachable = []
    for widget in widgets:
        there = widget.box
        gap_x = max(there.x - here.x2, here.x - there.x2)
        gap_y = max(there.y - here.y2, here.y - there.y2)
        off_x, off_y = (b - a for a, b in zip(here.centre, there.centre, strict=True))
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if off_x * dx + off_y * dy > 0 and ahead > -1:
            # Sideways, stay in the row if it goes on. Up and down, skip no row.
            cost = ahead + max(0.0, aside) * (20 if dx else 0.1)
            reachable.append((cost, abs(off_y if dx else off_x), widget.name))
    return min(reachable)[2] if reachable else current.name
