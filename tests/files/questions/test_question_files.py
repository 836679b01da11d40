import io
import zipfile

import pytest

from game import i18n
from game.decks.card import Card
from game.refusal import Refusal


@pytest.mark.parametrize(
    ("gift", "read_as"),
    [
        ("::name:: Red? {~Venus #No. =Mars}", "Red? > Mars > Venus"),
        ("// note\nRed?\n{\n~%-50%Venus\n\n~%100%Mars\n}", "Red? > Mars > Venus"),
        ("::Red?:: {=Mars =mars}", "Red? > Mars | mars"),
        ("A {=cat ~dog} purrs.", "A ___ purrs. > cat > dog"),
        ("The sun is a star. {TRUE}", "The sun is a star. > True > False"),
        ("2 + 2 \\= {#4:0}", "2 + 2 = > 4"),
        ("Which? {=\\{ ~\\\\ ~a\\#b}", "Which? > { > \\, a#b"),
        ("Which?{\n=2 + 2 = 4\n~2 + 2 = 5\n}", "Which? > 2 + 2 = 4 > 2 + 2 = 5"),
        ("[html]<p>10<sup>2</sup> &gt; H<sub>2</sub>O</p>{=<b>yes</b>}", "10² > H₂O > yes"),
        ("What does <b> do? {=bold}", "What does <b> do? > bold"),
        ("Pi? {#3.14:0.01}", "2: RANGE"),
        ("Any? {#1..5}", "2: RANGE"),
        ("Two? {~%50%a ~%50%b ~c}", "2: PARTIAL"),
        ("Match. {=a -> b =c -> d}", "2: MATCHING"),
        ("Discuss. {}", "2: OPEN"),
        ("The {=sun} and the {=moon}.", "2: CLOZE"),
        ("The {1:SHORTANSWER:=sun}.", "2: CLOZE"),
        ('This? <img src\\="a.png"> {=a ~b}', "2: PICTURE"),
        ("Which? {a ~b =c}", "2: UNCLEAR"),
        ("Which? {~a ~b}", "2: It has no right answer."),
        ("Never closed {=a ~b", "2: UNSPLIT"),
    ],
)
def test_gift(shown, gift, read_as):
    found = shown(f"First {{=1}}\n{gift}\n\nLast {{=2}}")
    assert sorted(found) == sorted(["First > 1", read_as, "Last > 2"])


def test_gift_has_a_title_and_explanations(read):
    found = read(
        "$CATEGORY: $course$/top/Space\nRed? {=Mars#It is rusty. ~Venus#No.}\n\n"
        "Hot? {=Venus#Well done!}\n\nBig? {=Jupiter#Yes ####It is gas.}\n\nFlat? {F#It is round.}"
    )
    assert found.title == "Space"
    assert [c.explanation for c in found.cards] == [
        "It is rusty.",
        "",
        "It is gas.",
        "It is round.",
    ]


def test_anki(shown):
    notes = (
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#tags column:5\n"
        '"a#b"\tBasic\t<b>dog</b>&nbsp;[sound:dog.mp3]\tel<br>perro\tpets\n'
        "b\tCloze\t{{c1::Lima}} is in Peru\t\t\n"
        'c\tBasic\t"<img src=""a.jpg"">"\toak\t\n'
    )
    assert shown(notes) == ["dog > el perro", "7: CLOZE", "8: PICTURE"]


def test_ankis_other_fields_are_no_wrong_options(read):
    found = read("#separator:Semicolon\n#html:false\n#deck:Y4::Tags\n<b>;bold;an example")
    assert found[:3] == ("Tags", [Card("<b>", ("bold",))], [])
    assert found.notes == ["Only the first two fields of each note were read."]


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, "<document/>")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "has no questions"),
        ("Question,Answer\n", "has no questions"),
        ("Nombre;Apellidos;Curso\nAna;Gil;1\nBrais;Souto;2", "class list"),
        ("Alumno;Nota\nAna Gil;7\nBrais Souto;9", "class list"),
        ("Ana Gil\t1A\nBrais Souto\t1B", "class list"),
        ("7001\tAna\tGil\n7002\tBrais\tSouto", "class list"),
        ("Gil Paz, Ana\nSouto, Brais", "words or names"),
        ("Spellings, week 3\nmoss\nriver\nbecause", "words or names"),
        ("moss, river, bog, fern", "words or names"),
        ("1,moss\n2,river\n3,bog", "words or names"),
        ("niño\tárbol\tcuerda\ngato\tplaya\tcamión", "words or names"),
        ("Dear all,\nThis week we learn about plants - please help at home.", "question = answer"),
        ("Which?\na) x\nb) y", "Line 1: left out “Which\\?”. It has no right answer"),
        ("Peru,Lima,Quito\nItaly,Rome,Paris", "which columns"),
        ("1+1\t3\t2\t2\n2+2\t4\t5\t1\n3+3\t5\t6\t2", "which columns"),
        ("Answer 1\tAnswer 2\tCorrect\nx\ty\t1", "which columns"),
        ('<?xml version="1.0"?>\n<quiz><question><![CDATA[<td>]]></question></quiz>', "as GIFT"),
        (b"%PDF-1.7", "PDF"),
        (zipped("word/document.xml"), "paste them"),
        ("a = b\n" * 2001, "2000 questions"),
        ("\n" * 60_000, "2000 questions"),
        ("Capital de Perú = Lima".encode("mac_roman"), "accents"),
        ("Capital del Japón = Tokio".encode("cp850"), "accents"),
        ("Capital de PerÃº = Lima", "accents"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_with_nothing_to_use_is_refused_with_the_cause(read, data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_the_most_questions_that_a_deck_holds(read):
    assert len(read("".join(f"{n} + 1 = {n + 1}\n" for n in range(2000))).cards) == 2000


def test_encodings_and_mathematical_signs(read):
    found = read("¿Capital de Perú? = Lima".encode("mac_roman"), "mac_roman")
    assert (found.cards, found.has_accents) == ([Card("¿Capital de Perú?", ("Lima",))], True)
    assert read("Plants don’t… = walk".encode("cp1252")).cards == [Card("Plants don’t…", ("walk",))]
    assert read("√x if x≥9\tx±3".encode("utf-16")).cards == [Card("√x if x≥9", ("x±3",))]


def test_reasons_are_in_the_readers_language(read):
    (draft,) = read("a = b\nWhy?").left_out
    with i18n.using(i18n.Locale("es")):
        assert str(draft) == "Línea 2: se omitió «Why?». No tiene respuesta correcta."
