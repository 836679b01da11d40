"""Three games from the log-in to the results, on the whole screen, with a Spanish keyboard."""

import time
from contextlib import suppress

from tools.qa.xserver import wait_for

# Keys by their place on the keyboard, so that the X server decides what they type.
ACUTE, ENYE, NUM_LOCK, PAD_ENTER = 48, 47, 77, 104
PAD = dict(zip("0123456789-", (90, 87, 88, 89, 83, 84, 85, 79, 80, 81, 82), strict=True))


def spell(seat, keys, expected):
    """Type into an empty box. Keys are lost if the round pauses itself, so allow a few goes."""
    for _go in range(5):
        while typed := seat.playing().typed:
            seat.press(*["BackSpace"] * len(typed))
        now = seat.press(*keys)
        if now.screen != "Pause":
            break
    assert now.typed == expected


def send(seat, enter="Return"):
    while (now := seat.playing()).typed and not now.over:
        seat.press(enter)


def play_duel(seat):
    seat.start("duel", "classic")
    answers = []
    while not (now := seat.playing()).over:
        if now.answer is None:  # 3, 2, 1
            time.sleep(0.05)
            continue
        answer, number = str(now.answer), len(answers)
        answers.append(now.answer)
        if number in (3, 6):
            seat.press(NUM_LOCK)
        on_pad = number < 6  # three with Num Lock off, then three with it on
        spell(seat, [PAD[c] if on_pad else c.replace("-", "minus") for c in answer], answer)
        if number == 29:
            hold_enter(seat)
            break
        send(seat, PAD_ENTER if on_pad else "Return")
        assert seat.now.given == answers
    return answers


def hold_enter(seat):
    """The last answer, by a child who does not let go."""
    while not seat.playing().over:
        seat.x.run("xdotool", "keyup", "Return", "keydown", "Return")
        # A later key would stop Enter from repeating, so wait without pressing one.
        with suppress(TimeoutError):
            wait_for(lambda: seat.now.over, "the last answer", 2)
    see_results(seat)
    seat.x.run("xdotool", "keyup", "Return")
    assert seat.settle().screen == "OwnResults"


def see_results(seat):
    """They take no clicks at first, in case those were meant for the round."""
    seat.until(lambda now: now.screen == "OwnResults" and now.age > 1500)


def play_words(seat):
    seat.start("words", "classic")
    answer = seat.playing().answer
    spell(seat, [ACUTE, *"arbol"], "arbol")
    send(seat)
    spell(seat, ["n", "i", ENYE, "a", "s"], "niñas")
    send(seat)
    spell(seat, [ENYE if letter == "ñ" else letter for letter in answer], answer)
    send(seat)
    return answer


def play_mines(seat):
    seat.start("mines", "classic")
    while not (now := seat.playing()).over:
        down, across = (to - at for to, at in zip(now.safe[0], now.cursor, strict=True))
        arrows = ["Down"] * down + ["Up"] * -down + ["Right"] * across + ["Left"] * -across
        seat.press(*arrows or ["d"])


def test_a_pupil_plays_all_three_games(x, sit, recreo):
    seat = sit(x, "--seed", "7", "--lang", "es")
    seat.until(lambda now: now.size == [1366, 768])
    seat.log_in()

    answers = play_duel(seat)
    (duel,) = seat.saved("duel")
    assert (len(answers), duel.outcome, duel.score[0], duel.score[2]) == (30, "won", -30, 0)

    seat.click("lobby")
    word = play_words(seat)
    see_results(seat)
    (words,) = seat.saved("words")
    assert words.outcome == "won"
    assert words.detail["words"][0]["guesses"] == ["arbol", "niñas", word]

    seat.click("lobby")
    play_mines(seat)
    see_results(seat)
    (mines,) = seat.saved("mines")
    assert (mines.outcome, mines.detail["cleared"]) == ("won", 90)

    seat.click("finish")
    seat.click_and_go("exit")
    assert seat.ends() == (0, "")
    assert recreo(x, "history").stdout.split("\t")[::3] == ["3", "Programador Total\n"]
    assert not (seat.folder / "recreo.log").exists()


def test_the_same_seed_deals_the_same_word(x, sit, folder):
    words = []
    for number, seed in enumerate("556"):
        seat = sit(x, "--seed", seed, "--data-dir", folder / str(number))
        seat.log_in()
        seat.start("words", "classic")
        words.append(seat.now.answer)
        seat.process.terminate()
        seat.ends()
    assert words[0] == words[1] != words[2]
