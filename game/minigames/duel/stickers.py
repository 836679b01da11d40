"""The duel's stickers for the album."""

from game.i18n import N_
from game.minigames.duel.rules import rewards
from game.minigames.values import Sticker

STICKERS = (
    Sticker("duel-first", "duel/seedling", N_("Your first right answer"),
            lambda rounds: rewards.right_answers(rounds) >= 1),
    Sticker("duel-five", "duel/fire", N_("Five right in a row"),
            lambda rounds: rewards.longest_streak(rounds) >= 5),
    Sticker("duel-mended", "duel/light-bulb", N_("Put a mistake right in Practice"),
            lambda rounds: rewards.mistakes_mended(rounds) >= 1),
    Sticker("duel-better", "duel/chart-increasing", N_("Beat your own best in a duel"),
            rewards.beat_own_best),
    Sticker("duel-practice", "duel/flexed-biceps", N_("Finish three maths practices"),
            lambda rounds: rewards.practices_finished(rounds) >= 3),
    Sticker("duel-hundred", "duel/hundred-points", N_("100 right answers in all"),
            lambda rounds: rewards.right_answers(rounds) >= 100),
    Sticker("duel-table", "duel/abacus", N_("Get a whole times table right"),
            rewards.has_a_whole_table),
    Sticker("duel-race", "duel/chequered-flag", N_("Win a maths race"), rewards.won_a_race),
    Sticker("duel-pc", "duel/robot", N_("Beat the PC"), rewards.beat_the_pc),
)  # fmt: skip
