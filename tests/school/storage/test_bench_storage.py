from game.school.school import School
from tools.bench import storage


def test_the_benchmark_fills_a_folder_that_ranks(tmp_path):
    storage.fill(tmp_path, 30, 450)
    with School(tmp_path) as school:
        assert school.rounds.count() == 450
        assert len(school.rankings.table("duel", storage.CATEGORY)) == 30


def test_the_benchmark_measures_growth():
    assert {"Merge 30 rounds", "Merge 100 rounds"} <= storage.measure(20, 100).keys()
