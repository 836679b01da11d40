import datetime
import gettext
import re
from collections import defaultdict

import polib
import pytest

from game import i18n
from tools.build.translations import TRANSLATED, catalogue, key, plural_forms, source_texts


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_text_is_translated_with_its_placeholders(code):
    po = catalogue(code)
    assert {key(entry) for entry in po.translated_entries()} == set(source_texts())
    rule = gettext.c2py(po.metadata["Plural-Forms"].split("plural=")[1].rstrip(";"))
    assert set(map(rule, range(200))) == set(range(plural_forms(po)))
    for entry in po:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(forms) == (plural_forms(po) if entry.msgid_plural else 1)
        for number, translated in enumerate(forms):
            english = entry.msgid if number == rule(1) else key(entry)[-1]
            assert placeholders(translated) == placeholders(english), translated


@pytest.mark.parametrize("code", TRANSLATED)
def test_an_english_text_has_one_translation(code):
    """Whether it stands alone, or is the singular or the plural of another."""
    po, seen = catalogue(code), defaultdict(set)
    rule = gettext.c2py(po.metadata["Plural-Forms"].split("plural=")[1].rstrip(";"))
    for entry in po:
        assert entry.msgctxt is None  # the arcade looks texts up by their English alone
        if entry.msgid_plural:
            seen[entry.msgid].add(entry.msgstr_plural[rule(1)])
            seen[entry.msgid_plural].add(entry.msgstr_plural[rule(2)])
        else:
            seen[entry.msgid].add(entry.msgstr)
    assert {english: texts for english, texts in seen.items() if len(texts) > 1} == {}


def test_drafts_and_old_or_empty_translations_are_left_out():
    po = polib.POFile()
    po.append(polib.POEntry(msgid="Done", msgstr="Hecho"))
    po.append(polib.POEntry(msgid="A draft", msgstr="No", flags=["fuzzy"]))
    po.append(polib.POEntry(msgid="Gone", msgstr="No", obsolete=True))
    po.append(polib.POEntry(msgid="Not yet"))
    po.append(polib.POEntry(msgid="Half", msgid_plural="Halves", msgstr_plural={0: "No", 1: ""}))
    read = i18n.Catalogue(i18n.parse_po(str(po)))
    assert (read.texts, read.plurals) == ({"Done": "Hecho"}, {})


def test_a_parsed_catalogue_is_kept_until_its_file_changes_or_it_is_spoilt(tmp_path, monkeypatch):
    def done():
        return i18n.read_po("es", keep=True)["texts"]["Done"]

    monkeypatch.setattr(i18n, "ASSETS", tmp_path)
    (tmp_path / "locale").mkdir()
    for word in "Hecho", "Listo":
        (tmp_path / "locale/es.po").write_text(f'msgid "Done"\nmsgstr "{word}"\n')
        assert done() == word
    (tmp_path / "locale/__pycache__/es.json").write_text('{"texts": {')
    assert done() == "Listo"
    monkeypatch.setattr(i18n, "parse_po", pytest.fail)
    assert done() == "Listo"


# What docs/programmers/translating.md has a better word for, and slips that are easily made again.
AVOIDED = {
    "es": r"intro|puls[ae]r?|ordenador\w*|zumos?|coches?|coger?|enhorabuena|rendido"
    r"|mesa docente|marcador\w*|predefinid\w+",
    "gl": r"(?-i:Segue)|mesa docente|marcador\w*|predefinid\w+",
    "ca": r"guanyar el PC|per les puntes|taula docent|marcador\w*|predefinit\w*",
}


@pytest.mark.parametrize(("code", "words"), AVOIDED.items(), ids=AVOIDED)
def test_the_texts_keep_to_the_glossary(code, words):
    texts = (text for e in catalogue(code) for text in (e.msgstr, *e.msgstr_plural.values()))
    assert [text for text in texts if re.search(rf"(?i)\b({words})\b", text)] == []


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "gl_ES.UTF-8"}, "gl"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "ca_ES@valencia"}, "ca"),
        ({"LANG": "es-419"}, "es"),
        ({"LANG": "cak_GT.UTF-8"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "eu:es:en"}, "es"),
    ],
)
def test_it_starts_in_the_systems_language(monkeypatch, environment, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert i18n.system_language() == code


def test_dates_and_numbers_follow_the_language():
    i18n.set_language("es")
    assert i18n.date_in_words(datetime.date(2009, 10, 12)) == "12 octubre 2009"
    assert i18n.decimal(2.14) == "2,1"
