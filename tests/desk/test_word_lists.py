"""Giving this week's words at the desk."""

from game.desk.event.word_lists import WordLists
from game.shell.play.word_source import SchoolWords


def at_the_lists(teacher):
    teacher.app.push(WordLists(teacher.arcade))
    teacher.wait(0.5)


def in_play(teacher):
    words = SchoolWords(teacher.school)
    return [word for length in range(3, 11) for word in words.contest_answers("es", length)]


def test_words_are_typed_and_can_be_added_to(teacher):
    at_the_lists(teacher)
    teacher.click("type:es")
    teacher.type("sol\nÁrbol, mariposa")
    teacher.click("save")
    assert in_play(teacher) == ["sol", "árbol", "mariposa"]
    assert "Your list: 3 words" in teacher.reads()
    teacher.click("type:es")
    teacher.type("luna")
    teacher.click("save")
    assert in_play(teacher) == ["sol", "luna", "árbol", "mariposa"]


def test_a_pasted_list_replaces_the_last_and_says_what_was_left_out(teacher):
    (teacher.school.folder / "Castellano.txt").write_text("pato tigre jirafa\n")
    at_the_lists(teacher)
    teacher.click("type:es", "clear")
    teacher.app.display.copy("Semana 3\r\n1.\tmusgo\r\n2.\tardilla roja\r\n3.\tencina\r\n")
    teacher.press("ctrl+v")
    teacher.click("save")
    assert "ardilla roja" in teacher.reads() and "Semana 3" in teacher.reads()
    assert in_play(teacher) == ["musgo", "encina"]


def test_typing_no_word_is_refused_and_loses_nothing(teacher):
    ours = in_play(teacher)
    at_the_lists(teacher)
    teacher.click("type:es")
    teacher.type("a, 12")
    teacher.click("save")
    assert "no words of 3 to 20 letters" in teacher.reads()
    assert teacher.screen.typed.text == "a, 12" and in_play(teacher) == ours


def test_a_dropped_plain_list_says_what_was_left_out(teacher):
    at_the_lists(teacher)
    teacher.drop(teacher.file("week.txt", "musgo\nel\nencina\n"))
    teacher.click("choice:es")
    assert "“el”" in teacher.reads() and "musgo, encina" in teacher.reads()
    teacher.click("use")
    assert in_play(teacher) == ["musgo", "encina"] and "Your list: 2 words" in teacher.reads()


def test_a_table_asks_for_its_column_and_a_cancelled_preview_stores_nothing(teacher):
    ours, table = in_play(teacher), teacher.file("a.csv", "moss,musgo\noak,encina\n")
    at_the_lists(teacher)
    teacher.drop(table)
    teacher.click("choice:es", "cancel")
    assert not teacher.widget("use").enabled
    teacher.click("column", "choice:1", "cancel")
    assert in_play(teacher) == ours
    teacher.drop(table)
    teacher.click("choice:es", "choice:1", "use")
    assert in_play(teacher) == ["musgo", "encina"]


def test_unreadable_accents_are_mended_even_in_the_data_folder_s_own_file(teacher):
    path = teacher.school.folder / "Castellano.txt"
    path.write_bytes("niño\ncamión\n".encode("mac_roman"))
    at_the_lists(teacher)
    assert "are unreadable" in teacher.reads()
    teacher.drop(path)
    teacher.click("choice:es", "accents", "choice:utf-8")
    assert "cannot be read as utf-8" in teacher.reads()
    teacher.click("accents", "choice:mac_roman", "use")
    assert in_play(teacher) == ["niño", "camión"] and "unreadable" not in teacher.reads()
