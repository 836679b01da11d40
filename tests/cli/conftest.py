import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.school.model import Play
from game.school.school import School

ROOT = Path(__file__).resolve().parents[2]
MAIN = "import sys\nfrom game.cli.main import main\nsys.exit(main())"


@pytest.fixture
def recreo(tmp_path):
    """Runs the program in a process of its own, with no display and no data of the user's."""
    outside = ("DISPLAY", "WAYLAND_", "SDL_VIDEO", "LANG", "LC_", "XDG_")
    env = {key: value for key, value in os.environ.items() if not key.startswith(outside)}
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    env |= {"HOME": str(tmp_path / "home"), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(tmp_path / "home")}
    env |= {"PYTHONPATH": str(ROOT), "TMPDIR": str(temporary), "LANGUAGE": "en"}

    def run(*arguments, typed="", first="", **variables):
        """`first` is code to run before it, which may break something."""
        # As if the program stood in the test's folder, away from a checkout's own recreo-data.
        beside = f"import sys\nsys.frozen, sys.executable = True, {str(tmp_path / 'recreo')!r}"
        return subprocess.run(
            [sys.executable, "-c", "\n".join([beside, first, MAIN]), *map(str, arguments)],
            cwd=tmp_path,
            env=env | variables,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run


@pytest.fixture
def refused(recreo):
    """Runs a command that must be refused, and gives its one message."""

    def run(*arguments, **options):
        done = recreo(*arguments, **options)
        assert (done.returncode, done.stdout) == (2, ""), done
        assert done.stderr.startswith("recreo: ") and done.stderr.count("\n") == 1, done.stderr
        return done.stderr.removeprefix("recreo: ").strip()

    return run


@pytest.fixture
def played(tmp_path):
    """A data folder in which progra02 has found one word and given up another."""
    folder = tmp_path / "aula de música"
    with School(folder) as school:
        player = school.players.sign_in("progra02", "slot33")
        for answer, found in (("árbol", True), ("niñas", False)):
            word = {"answer": answer, "found": found, "guesses": ["playa", "arbol"]}
            play = Play(
                "words", "classic", "language=es&length=5", {"language": "es", "length": "5"},
                "won" if found else "gave_up", (-found, 2, 900), 900, False,
                {"v": 1, "words": [word]},
            )  # fmt: skip
            school.rounds.save(player.id, play)
    return folder
