import datetime
import re

import pytest

from game import i18n
from tools.build.translations import TRANSLATED, catalogue, key, source_texts


def placeholders(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_text_is_translated_with_its_placeholders(code):
    po = catalogue(code)
    assert {key(entry) for entry in po.translated_entries()} == set(source_texts())
    assert po.metadata["Plural-Forms"] == "nplurals=2; plural=(n != 1);"
    seen = {}
    for entry in po:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        for english, translated in zip(key(entry), forms, strict=True):
            assert placeholders(translated) == placeholders(english), translated
            # The arcade looks texts up by their English alone.
            assert seen.setdefault(english, translated) == translated


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "gl_ES.UTF-8"}, "gl"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "ca_ES@valencia"}, "ca"),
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
