"""Two at one PC: the second player signs in, and each sees their own level and try."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.minigames.contract import CONTEST, Game, Option, Options
from game.minigames.values import MODE_NAMES
from game.shell.arcade import Arcade
from game.shell.entry.sign_in_options import PickSignIn, sign_in_options
from game.shell.entry.signing_in import SignedIn
from game.shell.labels import joined
from game.shell.play.eligibility import Eligibility, is_too_easy, read_eligibility
from game.shell.play.match import Match
from game.shell.play.skill_picker import SkillPicker, is_skill, own_choices
from game.shell.results.pair import SIDE_COLOURS, SIDES
from game.shell.turn import Turn
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, heading
from game.ui.theme import CREAM, SUN, WHITE
from game.ui.widgets import Button, Widget, stepper


def ask_for_partner(
    arcade: Arcade, turn: Turn, game: Game, mode: str, work: Options | None = None
) -> None:
    """Sign a second player in, then open the pair's setup. Set `work` starts at once instead."""
    app = arcade.app
    beneath = list(app.planned)

    def seat(signed_in: SignedIn) -> None:
        partner = Turn(arcade.school, app.worker, signed_in.player, signed_in.choices)
        arcade.partner = partner
        if work:
            app.show(*beneath)
            Match(arcade, turn, game, mode, partner=partner, options=work, set_work=True).begin()
            return
        # Levels go by age, but a skill is what the two have come to play.
        values = turn.options(game, mode)
        for option in turn.preferences.rows(game, mode):
            if is_skill(option, values[option.key]) and not partner.preferences.is_fixed(mode):
                partner.choose(game, {option.key: values[option.key]})
        app.show(*beneath, PairSetup(arcade, (turn, partner), game, mode))

    app.push(PickSignIn(_("Who is playing with you?"), sign_in_options(arcade, seat)))


class PairSetup(Page):
    def __init__(self, arcade: Arcade, turns: tuple[Turn, Turn], game: Game, mode: str) -> None:
        super().__init__("play")
        self.arcade = arcade
        self.turns = turns
        self.game = game
        self.mode = mode
        self.tries: dict[str, Eligibility] = {}

    def shown(self) -> None:
        school, game = self.arcade.school, self.game.id
        ids = [turn.player.id for turn in self.turns]
        self.in_background(
            lambda: {each: read_eligibility(school, each, game) for each in ids},
            partial(setattr, self, "tries"),
        )

    def _eligibility(self, turn: Turn) -> Eligibility | None:
        if self.mode != CONTEST or not self.tries:
            return None
        options = turn.options(self.game, self.mode)
        too_easy = is_too_easy(self.arcade.school, turn.player, self.game, options)
        return self.tries[turn.player.id]._replace(too_easy=too_easy)

    def _cards(self) -> list[Box]:
        return self.body.trim(bottom=98).columns(2, 28)

    def _rows(self, turn: Turn, card: Box) -> Iterator[tuple[Option, Box]]:
        options = turn.preferences.rows(self.game, self.mode)
        rows = card.inset(28, 0).trim(top=186, bottom=100).rows(len(options))
        return (
            (option, row.centred(h=64).move(0, -24))
            for option, row in zip(options, rows, strict=True)
        )

    def widgets(self) -> Iterator[Widget]:
        for side, turn, card in zip(SIDES, self.turns, self._cards(), strict=True):
            values = turn.options(self.game, self.mode)
            for option, row in self._rows(turn, card):
                name, box, value = f"{side}:{option.key}", row.trim(left=170), values[option.key]
                if turn.preferences.is_fixed(self.mode):
                    label = option.choices[value]
                    yield Button(name, label, box, lambda: None, icon="lock", enabled=False)
                elif option.skills:
                    yield from self._with_skills(name, row, turn, option)
                else:
                    yield from stepper(
                        name, box, option.choices, value, partial(self._pick, turn, option)
                    )
        foot = self.body.bottom(70)
        yield Button("play", _("Play"), foot.right(340), self._play, colour=SUN, size=32)
        yield Button("swap", _("Swap sides"), foot.left(300), self._swap, icon="arrows-left-right")
        yield self.back_button()

    def _with_skills(self, name: str, row: Box, turn: Turn, option: Option) -> Iterator[Button]:
        value = turn.options(self.game, self.mode)[option.key]
        pick = partial(self._pick, turn, option)
        labels = {each: f"{option.label} {label}" for each, label in own_choices(option).items()}
        labels.setdefault(value, option.choices[value])
        yield from stepper(name, row.trim(right=76), labels, value, pick)
        picker = partial(SkillPicker, option, value, turn.own_age_band, pick)
        yield Button(
            f"{name}:skills",
            "",
            row.right(62),
            lambda: self.app.push(picker()),
            icon="squares-four",
        )

    def paint(self, canvas: Canvas) -> None:
        heading(
            canvas,
            self.area,
            _("Two players"),
            joined(_(self.game.title), _(MODE_NAMES[self.mode])),
        )
        for turn, card, colour in zip(self.turns, self._cards(), SIDE_COLOURS, strict=True):
            person, band = self.arcade.person(turn.player), card.inset(16).top(150)
            canvas.sticker(card, radius=24)
            canvas.sticker(band, colour, radius=18, shadow=0)
            pictures.portrait(canvas, person.portrait, band.inset(18, 14).left(122), WHITE)
            canvas.text(person.name, band.trim(24, 24, 160, 14), 38, align="left", may_cut=True)
            values = turn.options(self.game, self.mode)
            for option, row in self._rows(turn, card):
                if turn.preferences.is_fixed(self.mode) or not option.skills:
                    canvas.text(option.label, row.left(160), 26, align="left")
                if not turn.preferences.is_fixed(self.mode):  # a note may name an age
                    canvas.note(
                        option.notes.get(values[option.key], ""), row.move(0, 78).top(52), 20
                    )
            if eligibility := self._eligibility(turn):
                note = card.inset(24, 20).bottom(70)
                if not eligibility.counts:
                    canvas.patch(note, CREAM, 16)
                canvas.text(
                    eligibility.in_words(), note.inset(14, 4), 23, heavy=not eligibility.counts
                )

    def clicked(self, name: str) -> None:
        self.focus = "play"

    def back(self) -> None:
        self.arcade.partner = None
        self.close()

    def _pick(self, turn: Turn, option: Option, value: str) -> None:
        turn.choose(self.game, {option.key: value})

    def _swap(self) -> None:
        self.turns = (self.turns[1], self.turns[0])

    def _play(self) -> None:
        left, right = self.turns
        warned = any(p and not p.counts for p in map(self._eligibility, self.turns))
        Match(self.arcade, left, self.game, self.mode, partner=right).begin(warned=warned)
