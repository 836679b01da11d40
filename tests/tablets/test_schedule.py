import pytest

from game.tablets.seats.schedule import BUSIEST, FrameSchedule


def used_to(seconds):
    schedule = FrameSchedule()
    for _frame in range(500):
        schedule.note_frame(seconds)
    return schedule


def test_a_frame_runs_when_it_is_wanted_while_there_is_room():
    schedule, wanted = used_to(0.001), [10, 10.002, 10.05]
    assert [schedule.book(moment) for moment in wanted] == wanted


def test_a_crowd_takes_turns_and_leaves_time_for_presses():
    schedule = used_to(0.002)
    starts = [schedule.book(10) for _seat in range(101)]
    assert 100 * 0.002 / (starts[-1] - starts[0]) == pytest.approx(BUSIEST, rel=0.001)


def test_one_stall_does_not_slow_the_frames_after_it():
    schedule = used_to(0.001)
    schedule.note_frame(3)
    assert max(schedule.book(10) for _seat in range(30)) < 10.05
