"""The duel's stickers for the album."""

from game.i18n import N_
from game.minigames.duel.rules import rewards
from game.minigames.values import Sticker

STICKERS = (
    Sticker("duel-first", "duel/seedling", N_("Your first right answer"), rewards.right_answers),
    Sticker("duel-five", "duel/fire", N_("Five right in a row"),
            rewards.longest_streak, (5, 12, 20, 25, 30), N_("{n} right in a row")),
    Sticker("duel-mended", "duel/light-bulb", N_("Put a mistake right in Practice"),
            rewards.mistakes_mended, (1, 15, 60, 250, 800),
            N_("Put {n} mistakes right in Practice")),
    Sticker("duel-better", "duel/chart-increasing", N_("Beat your own best in a duel"),
            rewards.beat_own_best),
    Sticker("duel-practice", "duel/flexed-biceps", N_("Finish three maths practices"),
            rewards.practices_finished, (3, 15, 60, 200, 700), N_("Finish {n} maths practices")),
    Sticker("duel-hundred", "duel/hundred-points", N_("100 right answers in all"),
            rewards.right_answers, (100, 500, 2000, 7000, 25_000), N_("{n} right answers in all")),
    Sticker("duel-table", "duel/abacus", N_("Get a whole times table right"),
            rewards.whole_tables, (1, 3, 6, 9, 11), N_("Get {n} whole times tables right")),
    Sticker("duel-skills", "duel/owl", N_("Win three stars for a skill"),
            rewards.skills_with_three_stars, (1, 5, 12, 25, 45),
            N_("Win three stars for {n} skills")),
    Sticker("duel-race", "duel/chequered-flag", N_("Win a maths race"),
            rewards.races_won, (1, 5, 25, 100, 300), N_("Win {n} maths races")),
    Sticker("duel-pc", "duel/robot", N_("Beat the PC"),
            rewards.wins_over_the_pc, (1, 5, 20, 50, 150), N_("Beat the PC {n} times")),
)  # fmt: skip
