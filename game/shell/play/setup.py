"""One screen for the mode and options of any game. It remembers the player's last choice."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.minigames.contract import CLASSIC, CONTEST, PRACTICE, Game, Option, Options
from game.minigames.values import MODE_NAMES
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.history import HistoryPage
from game.shell.play.eligibility import Eligibility, is_too_easy, read_eligibility
from game.shell.play.help import help_for
from game.shell.play.match import Match
from game.shell.play.skill_picker import SkillPicker, is_skill, own_choices
from game.shell.play.two_players import ask_for_partner
from game.shell.play.word_source import SchoolWords
from game.shell.turn import Turn
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, heading
from game.ui.theme import CREAM, INK, SUN, WHITE
from game.ui.widgets import Button, Widget, choices, stepper

MODE_ICONS = {CLASSIC: "star", CONTEST: "trophy", PRACTICE: "lightbulb"}
MOST_BUTTONS = 7  # an option with more values than this gets arrows


def _read(school: School, game: Game, player: Player) -> tuple[Eligibility, SchoolWords | None]:
    words = SchoolWords(school, player).read_lists() if game.uses_word_lists else None
    return read_eligibility(school, player.id, game.id), words


class Setup(Page):
    def __init__(self, arcade: Arcade, turn: Turn, game: Game) -> None:
        super().__init__("play")
        self.arcade = arcade
        self.turn = turn
        self.game = game
        self.modes = arcade.open_modes(game)
        self.mode = turn.mode(game, self.modes)
        self.loaded = False
        self.tries = Eligibility()
        self.words: SchoolWords | None = None
        self.just_once: dict[str, str] = {}  # choices that are not remembered

    def shown(self) -> None:
        job = partial(_read, self.arcade.school, self.game, self.turn.player)
        self.in_background(job, self._loaded)

    def _loaded(self, found: tuple[Eligibility, SchoolWords | None]) -> None:
        self.loaded, (self.tries, self.words) = True, found

    @property
    def values(self) -> Options:
        return {**self.turn.options(self.game, self.mode, self.words), **self.just_once}

    @property
    def eligibility(self) -> Eligibility | None:
        if self.mode != CONTEST or not self.loaded:
            return None
        too_easy = is_too_easy(self.arcade.school, self.turn.player, self.game, self.values)
        return self.tries._replace(too_easy=too_easy)

    def _parts(self) -> list[Box]:
        """The modes, the options and the buttons."""
        room = self.body.trim(bottom=96)
        modes = room.top(min(170, room.h * 0.3))
        return [modes, room.trim(top=modes.h + 24), self.body.bottom(70)]

    def _rows(self) -> Iterator[tuple[Option, Box]]:
        if self.game.uses_word_lists and not self.loaded:
            return  # or the buttons might change under the player's finger
        options = self.turn.preferences.rows(self.game, self.mode, self.words)
        room = self._parts()[1].inset(28, 12)
        rows = room.rows(len(options))
        for option, row in zip(options, rows, strict=True):
            height = min(row.h * 0.56, 130)
            yield option, row.centred(h=height).move(0, -14 if option.notes else -2)

    def widgets(self) -> Iterator[Widget]:
        modes, _options, foot = self._parts()
        for mode, box in zip(self.modes, modes.columns(len(self.modes), 22), strict=True):
            yield Button(
                f"mode:{mode}",
                "",
                box,
                partial(self._choose_mode, mode),
                colour=self.game.colour if mode == self.mode else WHITE,
                chosen=mode == self.mode,
                face=partial(self._paint_mode, mode),
            )
        values = self.values
        for option, row in self._rows():
            box, value, pick = row.trim(left=210), values[option.key], partial(self._pick, option)
            if self.turn.preferences.is_fixed(self.mode):
                label = option.choices[value]
                yield Button(
                    option.key, label, box, lambda: None, icon="lock", enabled=False, size=36
                )
            elif option.skills:
                yield from self._with_skills(option, box, value)
            elif option.many or len(option.choices) <= MOST_BUTTONS:
                short = all(len(label) <= 2 for label in option.choices.values())
                size = min(56, box.h * 0.6) if short else 26
                yield from choices(option.key, box, option.choices, value.split(","), pick, size)
            else:
                yield from stepper(option.key, box.left(420), option.choices, value, pick)
        yield Button("play", _("Play"), foot.right(340), self._play, colour=SUN, size=32)
        yield Button("help", _("How to play"), foot.left(270), self._help, icon="question")
        if self.game.word_history:
            box = foot.left(230).move(290, 0)
            yield Button("history", _("History"), box, self._history, icon="scroll")
        if self.game.has_pair_mode and self.mode != PRACTICE:
            box = foot.trim(right=362).right(290)
            yield Button("pair", _("Two players"), box, self._pair, icon="users")
        yield self.back_button()

    def _with_skills(self, option: Option, box: Box, value: str) -> Iterator[Button]:
        """The option's own choices, and then a button that leads to the skills."""
        own = own_choices(option)
        pick = partial(self._pick, option)
        chosen = is_skill(option, value)
        *places, last = box.columns([*(1 if len(name) <= 2 else 2 for name in own.values()), 3], 14)
        for (each, name), place in zip(own.items(), places, strict=True):
            yield from choices(
                option.key, place, {each: name}, [value], pick, 56 if len(name) <= 2 else 30
            )
        picker = partial(SkillPicker, option, value, self.turn.own_age_band, pick)
        label, icon = (option.choices[value], "") if chosen else (_("A skill"), "squares-four")
        yield Button(
            "skills", label, last, lambda: self.app.push(picker()), icon=icon, chosen=chosen
        )

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=720), _(self.game.title))
        self._paint_notice(canvas, self.area.top(60).right(700))
        values = self.values
        if values:
            canvas.sticker(self._parts()[1])
        for option, row in self._rows():
            canvas.text(option.label, row.left(196), 26, align="left")
            below = row.trim(left=210).move(0, row.h * 1.2).top(28)
            if not self.turn.player.division:  # a note may name an age, and the move is private
                canvas.note(option.notes.get(values[option.key], ""), below, 20, align="left")

    def _paint_mode(self, mode: str, canvas: Canvas, box: Box) -> None:
        words = box.inset(22, 0).centred(h=116)
        canvas.icon(MODE_ICONS[mode], words.top(40).left(34).centre, 34)
        canvas.text(_(MODE_NAMES[mode]), words.top(40).trim(left=46), 30, align="left")
        about = _(self.game.modes[mode])
        canvas.text(about, words.trim(top=48), 20, INK, align="left", heavy=False, top=True)

    def clicked(self, name: str) -> None:
        self.focus = "play"  # so that Enter starts the game after any clicking about

    def _paint_notice(self, canvas: Canvas, box: Box) -> None:
        """Say whether the round will count, and if not, why."""
        eligibility = self.eligibility
        if eligibility and not eligibility.counts:
            canvas.sticker(box, CREAM, radius=30, shadow=0)
            canvas.icon("info", box.left(66).centre, 32)
            canvas.text(eligibility.in_words(), box.trim(left=60, right=20).centred(h=30), 22)
        elif eligibility:
            canvas.note(eligibility.in_words(), box, align="right")
        elif self.mode == PRACTICE and self.turn.is_set_practice(self.game, self.modes):
            canvas.note(_("Your teacher has picked some practice for you."), box, align="right")
        elif self.mode != CONTEST and CONTEST in self.modes:
            canvas.note(_("Only Contest counts for the ranking."), box, align="right")

    def _choose_mode(self, mode: str) -> None:
        self.mode, self.just_once = mode, {}

    def _pick(self, option: Option, value: str) -> None:
        if option.many:
            chosen = set(self.values[option.key].split(",")) ^ {value}
            value = ",".join(each for each in option.choices if each in chosen) or value
        if option.remembered:
            self.turn.choose(self.game, {option.key: value})
        else:
            self.just_once[option.key] = value

    def _play(self) -> None:
        warned = self.eligibility is not None and not self.eligibility.counts
        options = self.values if self.just_once else None
        Match(self.arcade, self.turn, self.game, self.mode, options=options).begin(warned=warned)

    def _pair(self) -> None:
        ask_for_partner(self.arcade, self.turn, self.game, self.mode)

    def _help(self) -> None:
        self.app.push(help_for(self.arcade, self.turn, self.game, self.mode))

    def _history(self) -> None:
        self.app.push(HistoryPage(self.arcade))
