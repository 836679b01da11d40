import pytest

from game.refusal import Refusal
from game.school.model import Entry, Event, Play
from game.school.school import School
from game.school.sharing import exchange

NAMES = ["Ana", "Brais", "Carme", "Dani", "Eva", "Fran"]


def save(school, name, right, final="", outcome="finished"):
    (pupil,) = (player.id for player in school.players.all() if player.given == name)
    play = Play("duel", "contest", "", {}, outcome, (-right,), 1, True, {}, final=final)
    return school.rounds.save(pupil, play)


@pytest.fixture
def school(tmp_path):
    with School(tmp_path / "a") as school:
        school.players.add([Entry(name, "", "3A") for name in NAMES])
        school.events.start(Event(tries=1))
        for name, right in zip(NAMES, (20, 19, 18, 17, 9, 9), strict=True):
            save(school, name, right)
        yield school


def prize(school):
    (only,) = school.rankings.prizes(school.events.current())
    return only


def podium(school):
    return " ".join(f"{s.place}{s.player.given}" for s in prize(school).standings)


def call(school, size):
    event = school.events.current().id
    return school.rankings.finals.call(event, prize(school), size, together=False)


def play_heat(school, final, **rights):
    tag = school.rankings.finals.bracket(final).next_heat.tag
    return [save(school, name, right, tag) for name, right in rights.items()]


def test_the_final_decides_the_podium_only_once_it_has_ended(school, tmp_path):
    final = call(school, 4)
    play_heat(school, final, Ana=3, Dani=4)
    play_heat(school, final, Brais=30, Carme=2)
    play_heat(school, final, Ana=5, Carme=6)
    assert podium(school).startswith("1Ana 2Brais 3Carme 4Dani 5")
    play_heat(school, final, Dani=8, Brais=7)
    assert podium(school).startswith("1Dani 2Brais 3Carme 4Ana 5")
    first, *_others, fifth, sixth = prize(school).standings
    assert (first.score, first.final_score, fifth.finalist, sixth.place) == ((-17,), None, 0, 5)
    exchange.export(school, tmp_path / "file")
    with School(tmp_path / "b") as other:
        exchange.merge(other, tmp_path / "file")
        assert podium(other) == podium(school)


def test_it_goes_on_after_a_restart_and_a_heat_cut_short_is_played_again(school):
    final = call(school, 2)
    tag = school.rankings.finals.bracket(final).next_heat.tag
    save(school, "Ana", 9, tag, "left")
    school.close()
    with School(school.folder) as again:
        final = again.rankings.finals.find(final.event, prize(again))
        assert len(again.rankings.finals.bracket(final).next_heat.waiting) == 2
        play_heat(again, final, Ana=1, Brais=2)
        assert podium(again).startswith("1Brais 2Ana")
        assert prize(again).standings[0].final_score == (-2,)


def test_voiding_a_heat_or_cancelling_gives_the_podium_back(school):
    final = call(school, 2)
    anas, _braiss = play_heat(school, final, Ana=1, Brais=2)
    school.rounds.void(anas.id)
    assert podium(school).startswith("1Ana")
    play_heat(school, final, Ana=0)
    assert podium(school).startswith("1Brais")
    school.rankings.finals.cancel(final)
    assert podium(school).startswith("1Ana")
    assert len(school.rankings.finals.bracket(call(school, 2)).next_heat.waiting) == 2


def test_the_next_best_steps_in_before_the_first_heat_but_not_after(school):
    finals, final = school.rankings.finals, call(school, 2)
    final = finals.set_absent(final, final.finalists[0], True)
    assert [school.players.get(each).given for each in final.finalists] == ["Brais", "Carme"]
    play_heat(school, final, Carme=1)
    final = finals.set_absent(final, final.finalists[0], True)
    assert podium(school).startswith("1Carme 2Brais 3Ana")
    final = finals.set_absent(final, final.finalists[0], False)
    assert finals.bracket(final).next_heat.waiting == [final.finalists[0]]


def test_an_erased_finalist_is_not_waited_for(school):
    final = call(school, 2)
    school.erase_player(final.finalists[0])
    assert school.rankings.finals.bracket(final).next_heat is None
    assert podium(school).startswith("1Brais 2Carme")


def test_too_few_are_refused_and_an_unsound_final_is_passed_over(school):
    with pytest.raises(Refusal, match="8 pupils"):
        call(school, 8)
    final = call(school, 2)
    for finalists in (["a", "b", "c"], ["a", "a"], 7, [["a"], ["b"]]):
        school.store.correct(("final", final.id, "", vars(final) | {"finalists": finalists}))
        assert school.rankings.finals.get(final.id) is None


def test_a_heat_counts_as_it_was_first_played(school):
    final = call(school, 2)
    anas, _braiss = play_heat(school, final, Ana=1, Brais=2)
    save(school, "Ana", 30, anas.play.final)
    assert podium(school).startswith("1Brais")


def test_a_cancelled_finals_heats_do_not_keep_a_reserve_out_of_the_next(school):
    finals, first = school.rankings.finals, call(school, 2)
    play_heat(school, first, Ana=1)
    finals.cancel(first)
    second = call(school, 2)
    assert finals.set_absent(second, second.finalists[0], True).reserves == second.reserves[1:]
