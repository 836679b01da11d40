"""Saves pictures of the arcade.

python -m tools.qa.screenshots                          # those that the docs show
python -m tools.qa.screenshots DIR --lang gl --size 1024x768   # every screen
"""

import argparse
import tempfile
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from game import i18n
from game.cli.main import window_size
from game.cli.wiring import unseen_arcade
from game.school.school import School
from game.selfcheck import layout
from game.selfcheck.driver import Driver
from tools.qa.tour import TOURS, Tour

PICTURES = Path(__file__).resolve().parents[2] / "docs" / "pictures"
IN_THE_DOCS = (  # the tour, its screen and the language
    ("path", "small-first-lobby", "en"),
    ("duel", "duel-classic", "en"),
    ("progress", "progress-class", "en"),
    ("progress", "progress-class", "es"),
    ("teams", "teams-table-told", "en"),
    ("room", "tablets", "en"),
    ("room", "tablets", "es"),
    ("room", "race-tug-hall", "en"),
)


def visit(
    route: Tour, language: str, size: tuple[int, int]
) -> Generator[tuple[str, Driver], None, None]:
    """Each screen of a tour, on a data folder of its own."""
    i18n.set_language(language)
    with tempfile.TemporaryDirectory() as scratch, School(Path(scratch, "data")) as school:
        school.pcs.rename(school.store.pc_id, "AULA-00")
        player = Driver(unseen_arcade(school, size, seed=4), draws=False)
        for name in route(player, Path(scratch)):
            yield name, player


def for_the_docs() -> None:
    for tour, wanted, language in IN_THE_DOCS:
        with closing(visit(TOURS[tour], language, (1280, 720))) as screens:
            player = next(player for name, player in screens if name == wanted)
            player.shoot(PICTURES / f"{wanted}-{language}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--lang", choices=list(i18n.LANGUAGES), default="en")
    parser.add_argument("--size", type=window_size, default=(1280, 720))
    parser.add_argument("--tour", choices=list(TOURS), help="this part of the arcade alone")
    args = parser.parse_args()
    if args.folder is None:
        for_the_docs()
        return
    for route in [TOURS[args.tour]] if args.tour else TOURS.values():
        for name, player in visit(route, args.lang, args.size):
            player.shoot(args.folder / f"{name}.png")
            for problem in layout.problems(player):
                print(f"{name}: {problem}")


if __name__ == "__main__":
    main()
