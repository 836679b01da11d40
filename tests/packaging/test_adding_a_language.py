"""Follows docs/programmers/translating.md in a copy of the project, and plays in that language."""

import ast
import os
import shutil
import subprocess
import sys

import polib

from game import languages
from tools.build.translations import ROOT

RECORD = """
    Language(
        code="pl",
        name="Polski",
        flag="un",
        word_file="Polaco",
        example=("koza", "kula", "kura"),
        windows_id=0x15,
        own_letters="ł",
    ),
"""
THREE_FORMS = (
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
)
WORDS = {
    4: ["koło", "igła", "łapa"],
    5: ["jodła", "masło", "mydło"],
    6: ["jabłko", "szkoła", "ławica"],
}
GROUPS = ("anywhere", "whole", "guesses", "innocent")
PLAY = """
import sys
from pathlib import Path

from game import i18n
from game.cli.wiring import unseen_arcade
from game.minigames.words.round import WordRound
from game.school.school import School
from game.selfcheck import bots, layout
from game.selfcheck.driver import Driver

with School(Path(sys.argv[1])) as school:
    player = Driver(unseen_arcade(school), draws=False)
    player.click("lang:pl")
    assert "Zaloguj" in player.reads() and not layout.problems(player)
    print(*(i18n.plural("{n} round", "{n} rounds", n) for n in (1, 3, 5, 22)), i18n.decimal(2.5))
    player.log_in()
    for mode in ("classic", "practice", "contest"):
        player.start("words", mode)
        assert "ł" in player.sees(WordRound).puzzle.letters and "key:ł" in player.names()
        bots.play_words(player, player.reads)
        bots.reach_results(player)
        player.click("lobby")
    print(*(saved.play.outcome for saved in school.rounds.recent("words", player="progra02")))
"""


def test_a_fifth_language_is_one_record_and_its_files(tmp_path):
    for folder in ("game", "assets", "fonts", "wordlists", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def python(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    def write(name, lines):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")

    records = (tmp_path / "game/languages.py").read_text("utf-8")
    write("game/languages.py", [records.replace("\n)\nBY_CODE", f"{RECORD})\nBY_CODE")])

    python("-c", "from tools.build.translations import update; update('pl')")
    po = polib.pofile(str(tmp_path / "assets/locale/pl.po"))
    po.metadata["Plural-Forms"] = THREE_FORMS
    po.find("Log in").msgstr = "Zaloguj"
    po.find("{n} round").msgstr_plural = {0: "{n} runda", 1: "{n} rundy", 2: "{n} rund"}
    po.save()

    write("wordlists/Polaco", map("\t".join, zip(*WORDS.values(), strict=True)))
    write("wordlists/contest/pl.txt", (word for words in WORDS.values() for word in words))
    for length, words in WORDS.items():
        write(f"wordlists/guesses/pl-{length}.txt", words)
    write("wordlists/blocked/pl.toml", (f'{group} = ""' for group in GROUPS))

    assert python("-c", PLAY, "data") == ["1 runda 3 rundy 5 rund 22 rundy 2,5", "won won won"]


def test_no_other_module_lists_the_languages():
    codes = set(languages.BY_CODE) - {"en"}
    listing = set()
    for file in (ROOT / "game").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            items = getattr(node, "keys", None) or getattr(node, "elts", ())
            if codes <= {item.value for item in items if isinstance(item, ast.Constant)}:
                listing.add(file.relative_to(ROOT).as_posix())
    assert listing == set()
