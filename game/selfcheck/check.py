"""`recreo check`: logs in, plays every game and mode to its end, and checks what was saved."""

import io
import tempfile
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame
import xlsxwriter
import zmq

from game import __version__, i18n
from game.desk.prizes.diploma_preview import ARTIST
from game.files.class_lists import rosters
from game.minigames.contract import CLASSIC, CONTEST, PRACTICE, Game, Round
from game.refusal import Refusal
from game.reports.diplomas import write_diplomas
from game.reports.logo_file import as_logo
from game.reports.workbook import write_report
from game.school.model import OPEN_EVENT
from game.school.school import School
from game.school.sharing import exchange
from game.selfcheck import bots, layout
from game.selfcheck.driver import Driver, expect
from game.shell.arcade import Arcade
from game.shell.entry.credits import Credits
from game.shell.lobby import Lobby
from game.shell.results.pair import PairResults
from game.ui import emoji, typeface

# What the bots' play must lead to. A Contest duel may go either way: its rivals are fair.
OUTCOMES = {("duel", CONTEST): ("won", "finished"), ("duel", PRACTICE): ("finished",)}
SCORES = {("duel", CLASSIC): -29, ("duel", CONTEST): -29, ("words", CONTEST): -3}


class Check:
    def __init__(self, arcade: Arcade, scratch: Path, shots: Path | None) -> None:
        self.arcade = arcade
        self.school = arcade.school
        self.player = Driver(arcade)
        self.scratch = scratch
        self.shots = shots

    def steps(self) -> Iterator[tuple[str, Callable[[], None]]]:
        yield "log in", self.log_in
        for game in self.arcade.games.values():
            for mode in game.modes:
                yield f"{game.id} {mode}", partial(self.play, game, mode)
        for game in self.arcade.games.values():
            if game.has_pair_mode and game.id in bots.PAIR_BOTS:
                yield f"{game.id} for two", partial(self.play_pair, game)
        yield "rankings", self.rankings
        yield "languages and credits", self.languages
        yield "the teacher's files", self.files
        yield "libraries", check_libraries

    def look(self, name: str) -> None:
        self.player.wait(0.75)
        if self.shots:
            self.player.shoot(self.shots / f"{name}.png")
        found = layout.problems(self.player)
        expect(not found, f"a tidy {name} screen, but {found}")

    def log_in(self) -> None:
        player = self.player
        self.look("welcome")
        player.log_in(password="not the password")
        expect(self.arcade.turn is None, "a wrong password to be refused")
        self.look("login")
        player.type("slot33\n")
        player.sees(Lobby)
        expect("Programador Total" in player.reads(), "the player's name in the lobby")
        self.look("lobby")

    def play(self, game: Game, mode: str) -> None:
        player, name = self.player, f"{game.id}-{mode}"
        rounds, words = self.school.rounds.count(), self.school.history.count()
        player.click(f"game:{game.id}", f"mode:{mode}")
        self.look(f"{name}-setup")
        player.click("help")
        self.look(f"{name}-help")
        player.press("escape", "escape")
        player.start(game.id, mode)
        if "ok" in player.names():  # a word list of the teacher's was passed over
            player.click("ok")
        played = player.sees(Round)
        if game.id not in bots.BOTS:  # a game that someone has added: it must at least open
            self.look(name)
            player.click("pause", "leave")
            return
        bots.BOTS[game.id](player, partial(self.look, name))
        bots.reach_results(player)
        self.look(f"{name}-results")
        with School(self.school.folder, read_only=True) as disk:
            expect(disk.rounds.count() == rounds + 1, "one more round on the disk")
            result = played.result()
            saved = [r.play for r in disk.rounds.recent(game.id, player="progra02", mode=mode)]
            expect(any(p.score == result.score for p in saved), "the score to have been saved")
            outcomes = OUTCOMES.get((game.id, mode), ("won",))
            expect(result.outcome in outcomes, f"{outcomes}, not {result.outcome!r}")
            first = SCORES.get((game.id, mode), result.score[0])
            expect(result.score[0] == first, f"a score of {first}, not {result.score[0]}")
            answers = [word["answer"] for word in result.detail.get("words", ())]
            expect(disk.history.count() == words + len(answers), "a history record for each word")
        player.click("lobby")

    def play_pair(self, game: Game) -> None:
        player, name, rounds = self.player, f"{game.id}-pair", self.school.rounds.count()
        player.click(f"game:{game.id}", f"mode:{CONTEST}", "pair")
        player.log_in("progra03", "pati22")
        self.look(f"{name}-setup")
        player.click("play")
        bots.PAIR_BOTS[game.id](player, partial(self.look, name))
        bots.reach_results(player)
        self.look(f"{name}-results")
        left, right = player.sees(PairResults).reports
        expect(left.won and not right.won and right.play.moved, "both to play, and the left to win")
        with School(self.school.folder, read_only=True) as disk:
            expect(disk.rounds.count() == rounds + 2, "two more rounds on the disk")
            for player_id, report in (("progra02", left), ("progra03", right)):
                (saved,) = disk.rounds.recent(game.id, player=player_id, limit=1)
                expect(saved.play.score == report.play.score, f"{player_id}'s score to be saved")
        player.click("lobby")

    def rankings(self) -> None:
        self.player.click("rankings")
        self.look("rankings")
        expect("Programador Total" in self.player.reads(), "the player in the rankings")
        self.player.click("back", "finish")

    def languages(self) -> None:
        chosen, texts = i18n.language(), set()
        for code in (*i18n.LANGUAGES, chosen):
            self.player.click(f"lang:{code}")
            self.look(f"welcome-{code}")
            texts.add(self.player.reads())
        expect(len(texts) == len(i18n.LANGUAGES), "a different welcome in each language")
        self.player.click("credits")
        self.look("credits")
        listed = {name for name, *_rest in self.player.sees(Credits).heads.values()}
        expect({"Nunito", "pygame-ce"} <= listed, "the licences on the credits screen")

    def files(self) -> None:
        """Read and write a teacher's files, to load libraries that a built program could lack."""
        scratch, describe = self.scratch, self.arcade.describe
        with xlsxwriter.Workbook(scratch / "class.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_column("A1", ["Name", "Souto, Brais"])
            sheet.write_column("B1", ["Class", "1B"])
        (scratch / "class.xml").write_bytes('<p name="Núñez, Brais"/>'.encode("cp1252"))
        names = [rosters.read(scratch / file)[0].name for file in ("class.xlsx", "class.xml")]
        expect(names == ["Brais Souto", "Brais Núñez"], f"class lists to be read, not {names}")
        exchange.export(self.school, scratch / "results.recreo")
        with School(scratch / "other") as other:
            exchange.merge(other, scratch / "results.recreo")
            expect(other.rounds.count() == self.school.rounds.count(), "every round to be merged")
        write_report(self.school, scratch / "report.xlsx", describe, games=self.arcade.games)
        expect((scratch / "report.xlsx").read_bytes().startswith(b"PK"), "a workbook")
        write_diplomas(self.school, scratch / "diplomas.pdf", describe, ARTIST, everyone=True)
        expect((scratch / "diplomas.pdf").read_bytes().startswith(b"%PDF"), "a PDF")


def run(
    make_arcade: Callable[[School], Arcade],
    folder: Path | None,
    report: Path | None,
    shots: Path | None,
) -> int:
    # Find out now, not after every game, that there is nowhere to write.
    if shots:
        shots.mkdir(parents=True, exist_ok=True)
    if report:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text("")
    with (
        tempfile.TemporaryDirectory(prefix="recreo-check-") as scratch,
        School(folder or Path(scratch, "data")) as school,
    ):
        if not school.saving:
            raise Refusal(i18n._("Nothing can be saved in {folder}.", folder=school.folder))
        for notice in school.notices:
            print(notice)
        school.notices.clear()
        # A teacher's event may close games, and our rounds must stay out of its rankings.
        event = school.events.current().id
        school.events.choose(OPEN_EVENT)
        try:
            lines, passed = _run_steps(Check(make_arcade(school), Path(scratch), shots))
        finally:
            school.events.choose(event)
    text = "\n".join([f"Recreo {__version__}", *lines, "PASSED" if passed else "FAILED"])
    print(text)
    if report:
        report.write_text(text + "\n", encoding="utf-8")
    return 0 if passed else 1


def _run_steps(check: Check) -> tuple[list[str], bool]:
    lines: list[str] = []
    for name, step in check.steps():
        try:
            step()
        except Exception:
            return [*lines, f"FAIL {name}", traceback.format_exc()], False
        lines.append(f"ok   {name}")
    return lines, True


def check_libraries() -> None:
    """Use the libraries that load only in rare cases, which a built program could lack."""
    expect(zmq.has("curve") and zmq.curve_keypair(), "encryption for linked PCs")
    fox = emoji.render("animals/fox", 64)
    expect(fox.get_bounding_rect().width > 32, "a picture drawn from SVG")
    logo = io.BytesIO()
    pygame.image.save(fox, logo, "logo.jpg")
    expect(as_logo(logo.getvalue()), "a JPEG to become the school's logo")
    logo.seek(0)
    expect(pygame.image.load(logo, "logo.jpg").size == fox.size, "a JPEG to load")
    name = pygame.image.load(io.BytesIO(typeface.name_as_png("محمد")))
    shapes = pygame.mask.from_surface(name).connected_components()
    expect(len(shapes) == 1, "the letters of an Arabic name to join")
