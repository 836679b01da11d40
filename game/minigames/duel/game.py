"""The duel as the shell sees it: its modes, options, help and pictures."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from game.animals import FIRST_ANIMAL
from game.i18n import N_, _, decimal, plural
from game.minigames.contract import (
    CLASSIC,
    CONTEST,
    PRACTICE,
    Context,
    Game,
    Option,
    Options,
    Result,
    Round,
    Score,
    WordSource,
)
from game.minigames.values import (
    DECK_NAME,
    FactGrid,
    Learner,
    Learning,
    SkillChoice,
    SkillPath,
    Sticker,
    WorkStanding,
)
from game.ui.canvas import Canvas
from game.ui.layout import Box, around
from game.ui.parts import bar
from game.ui.screen import Screen
from game.ui.theme import CORAL, FOCUS, PAPER, SUN, WHITE

if TYPE_CHECKING:
    from game.decks.deck import Deck
    from game.decks.question import Question

FOX = FIRST_ANIMAL + 12
LEVEL_FOR_AGE = {"6-7": "1", "8-9": "2", "10-11": "3", "12-14": "4", "15-17": "5"}
LEVEL_NOTES = {
    "1": N_("Ages 6 to 7: adding and taking away within 20"),
    "2": N_("Ages 8 to 9: bigger numbers and the first times tables"),
    "3": N_("Ages 10 to 11: all the tables, dividing and squares"),
    "4": N_("Ages 12 to 14: two-digit sums, harder products and small cubes"),
    "5": N_("Ages 15 to 17: two-digit products, cubes and negative numbers"),
}


class Duel(Game):
    """Its rules and screens are imported on first use, to keep the arcade's start quick."""

    id = "duel"
    title = N_("Maths duel")
    blurb = N_("30 operations in 60 s against the PC")
    how_to_win = N_("The most right answers wins.")
    icon = "calculator"
    picture = "shell/chequered-flag"
    colour = CORAL
    typical_seconds = 85
    contest_seconds = 60
    has_pair_mode = True
    has_facts = True
    has_path = True
    asks_decks = True
    modes = MappingProxyType(
        {
            CLASSIC: N_("You against a PC that answers every 2 seconds."),
            CONTEST: N_("Race three rivals at your own pace, for the ranking."),
            PRACTICE: N_("No clock. The owl picks what you need next."),
        }
    )

    def start(self, context: Context) -> Round:
        if deck := context.own_deck:
            from game.minigames.duel.own_decks.races import OwnDeckRace
            from game.minigames.duel.own_decks.study_round import StudyRound

            return StudyRound(context, deck) if context.mode == PRACTICE else OwnDeckRace(context)
        if context.mode == PRACTICE:
            from game.minigames.duel.drill_round import DrillRound

            return DrillRound(context)
        from game.minigames.duel.race_round import RaceRound

        return RaceRound(context)

    def preload(self, words: WordSource, mode: str, options: Options) -> None:
        import game.minigames.duel.race_round
        from game.minigames.duel.rules.curriculum import deck_called

        if DECK_NAME in options:
            import game.minigames.duel.own_decks.races
            import game.minigames.duel.own_decks.study_round
        elif mode == PRACTICE:
            import game.minigames.duel.drill_round  # noqa: F401
        else:
            deck_called(options["level"]).pools  # noqa: B018

    def path(self, learner: Learner) -> SkillPath:
        from game.minigames.duel.rules.tutor.mastery import Mastery
        from game.minigames.duel.rules.tutor.path import path_of

        return path_of(Mastery(learner))

    def work_options(self, deck: "Deck", mode: str) -> Options:
        from game.minigames.duel.rules.curriculum import options_for

        return options_for(deck, mode)

    def standings(self, learner: Learner, decks: Sequence["Deck"]) -> Sequence[WorkStanding]:
        from game.minigames.duel.rules.tutor.standing import standings

        return list(standings(learner, decks))

    def learning(
        self,
        learner: Learner,
        work: Sequence["Deck"],
        find: Callable[[str], "Deck | None"],
        since: str,
    ) -> Learning:
        from game.minigames.duel.rules.tutor.learning import learning_of

        return learning_of(learner, work, find, since)

    def start_review(self, results: Sequence[Result], deck: "Deck | None") -> Screen | None:
        from game.minigames.duel.review import RaceReview, most_missed

        missed = most_missed(results, deck)
        return RaceReview(missed) if missed else None

    def paint_question(
        self, canvas: Canvas, box: Box, question: "Question", *, told: bool = False
    ) -> None:
        from game.minigames.duel.big_question import paint_question

        paint_question(canvas, box, question, told=told)

    def take_answer(
        self, question: "Question", title: str, send: Callable[[str], object]
    ) -> Screen:
        from game.minigames.duel.one_answer import OneAnswer

        return OneAnswer(question, title, send)

    def start_pair(self, left: Context, right: Context) -> Round:
        from game.minigames.duel.own_decks.races import OwnDeckPair
        from game.minigames.duel.pair_round import PairRound

        return OwnDeckPair(left, right) if left.own_deck else PairRound(left, right)

    def album_stickers(self) -> Sequence[Sticker]:
        from game.minigames.duel.stickers import STICKERS

        return STICKERS

    def options(self, mode: str, age_band: str) -> Sequence[Option]:
        """Classic has the levels, a Contest the skills too, and Practice also the path."""
        choices = {level: level for level in LEVEL_NOTES}
        notes = {level: _(note) for level, note in LEVEL_NOTES.items()}
        level = LEVEL_FOR_AGE.get(age_band, "3")
        if mode == CLASSIC:
            return [Option("level", _("Level"), choices, level, notes=notes)]
        from game.decks.skills.catalogue import PATH

        choices |= {skill.id: skill.name for skill in PATH}
        skills = [SkillChoice(skill.id, skill.age, skill.shown_sample) for skill in PATH]
        if mode == CONTEST:
            return [Option("level", _("Level"), choices, level, notes=notes, skills=skills)]
        notes["path"] = _("The next step for you, with what you need to go over")
        choices = {"path": _("My path"), **choices}
        option = Option("deck", _("Practise"), choices, "path", notes=notes, skills=skills)
        return [replace(option, remembered=False)]

    def daily_round(self, age_band: str) -> tuple[str, Options]:
        return CONTEST, {"level": LEVEL_FOR_AGE.get(age_band, "3")}

    def describe_options(self, options: Options) -> str:
        if DECK_NAME in options:
            return options[DECK_NAME]
        deck = options.get("deck") or options.get("level", "")
        if deck == "path":
            return _("My path")
        if deck.isdecimal() or not deck:
            return _("Level {n}", n=deck)
        from game.decks.skills.catalogue import BY_ID

        return BY_ID[deck].name if deck in BY_ID else deck

    def describe_score(self, score: Score) -> str:
        right = plural("{n} right answer", "{n} right answers", -score[0])
        return f"{right} · {decimal(score[1] / 1000, 2)} s" if score[0] else right

    def describe_distance(self, done: int) -> str:
        return plural("{n} right answer", "{n} right answers", done)

    def score_points(self, score: Score) -> float | None:
        return -score[0] if score else None

    def points_label(self) -> str:
        return plural("right answer", "right answers", 2)

    def is_zero_score(self, score: Score) -> bool:
        return not self.score_points(score)

    def pace_ms(self, score: Score) -> int | None:
        """The whole minute counts, unless all thirty were right before it ended."""
        from game.minigames.duel.rules.race import OPERATIONS, RACE_MS

        right = int(self.score_points(score) or 0)
        return (score[1] if right == OPERATIONS else RACE_MS) // right if right > 0 else None

    def oldest_ranked(self, options: Options) -> str:
        """A level or a skill ranks its own ages and younger ones. The hardest rank adults too."""
        deck, (*bands, _oldest) = options.get("level", ""), LEVEL_FOR_AGE
        if deck.isdecimal():
            return next((band for band in bands if LEVEL_FOR_AGE[band] == deck), "")
        from game.decks.skills.catalogue import BY_ID

        age = BY_ID[deck].age if deck in BY_ID else math.inf
        return next((band for band in bands if age <= int(band.partition("-")[2])), "")

    def facts_met(self, result: Result) -> Iterable[tuple[str, bool]]:
        from game.decks.card_deck import is_card
        from game.minigames.duel.rules.curriculum import fact_of
        from game.minigames.duel.rules.detail import ahead_in, from_detail

        ahead, marks = ahead_in(result.detail), enumerate(from_detail(result.detail))
        of_maths = (mark for n, mark in marks if n not in ahead and not is_card(mark.key))
        return [(fact_of(mark.skill, mark.key), mark.right) for mark in of_maths]

    def describe_fact(self, fact: str) -> str:
        from game.minigames.duel.rules.curriculum import describe_fact

        return describe_fact(fact)

    def fact_grids(self) -> Sequence[FactGrid]:
        from game.minigames.duel.grids import fact_grids

        return fact_grids()

    def help(self, mode: str) -> Sequence[str]:
        if mode == PRACTICE:
            return [
                _("Type the answer, and press Enter or the yellow key."),
                _("There is no clock. After a mistake the owl shows you how, and you try again."),
                _("Stuck? Press the owl. What you miss comes back later."),
                _("Your first two rounds find your place on the path."),
            ]
        goal = [
            _("The PC answers every 2 seconds and is never wrong."),
            _("Get through all 30 before the PC does, and you win!"),
        ]
        if mode == CONTEST:
            goal = [
                _("Your rivals are replays of real rounds, or robots. The star is your best."),
                _("Most right answers wins. In a tie, whoever got there first."),
            ]
        keys = _("Type the answer, and press Enter or the yellow key. Right or wrong, you go on.")
        limits = _("You have 60 seconds and three hearts. Each mistake costs a heart.")
        return [keys, limits, *goal]

    def paint_card(self, canvas: Canvas, box: Box) -> None:
        from game.ui import pictures

        box = box.centred(box.w - 76, 150)
        canvas.text("7 × 8", box.top(96), 76)
        track = box.bottom(40).top(26)
        bar(canvas, track, 0.66, SUN, WHITE)
        pictures.portrait(canvas, FOX, around((track.x + track.w * 0.66, track.centre[1]), 52))

    def paint_example(self, canvas: Canvas, box: Box, mode: str) -> None:
        from game.decks.kinds.operations import operation
        from game.minigames.duel.answer_box import paint_correction, paint_struck
        from game.minigames.duel.gauges import paint_hearts
        from game.minigames.duel.rules.answering import Answer

        good, bad = box.rows(2, 10)
        for half, sum_text, typed in ((good, "7 × 8 =", 56), (bad, "9 + 6 =", 14)):
            question, answer = half.centred(400, 150).top(76).columns((3, 2), 16)
            canvas.text(sum_text, question, 56, align="right")
            canvas.sticker(answer, PAPER, shadow=0, ink=FOCUS)
            corner = (answer.x2 - 4, answer.y + 4)
            if half is good:
                canvas.text(str(typed), answer, 56)
                canvas.badge("check-circle", corner, 36)
            else:
                paint_struck(canvas, answer, str(typed), 56)
                canvas.badge("x-circle", corner, 36)
        line = good.centred(h=150).bottom(64)
        canvas.note(_("Right! Your bar moves on."), line)
        line = bad.centred(h=150).bottom(64).top(50)
        paint_correction(canvas, line.move(0, 4), Answer(operation(9, "+", 6), "14", False, 0), 26)
        if mode != PRACTICE:
            paint_hearts(canvas, line.move(0, 54), 2)
