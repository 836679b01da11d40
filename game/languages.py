"""Everything that Recreo knows about each language. See docs/programmers/translating.md."""

from typing import NamedTuple


class Language(NamedTuple):
    code: str  # names its files, such as assets/locale/es.po
    name: str  # in the language itself, so that a child can find theirs from any other
    flag: str  # offered first to a new player; a file in assets/flags
    word_file: str  # its list of answers in wordlists/, and what a teacher calls their own
    example: tuple[str, str, str]  # for the word game's help: two guesses, then their answer
    windows_id: int  # Windows' "primary language", which all its countries share
    own_letters: str = ""  # those with keys of their own, which are not a to z with an accent
    accents: str = ""  # every letter and sign that its spellings need, beyond a to z
    decimal_mark: str = ","
    guide_words: tuple[str, str] | None = None  # the guided round's guess and answer, with pictures
    hunspell: str = ""  # the spelling dictionary that its accepted guesses are built from
    headings: str = ""  # what a word list may call its column, in lower case and without accents


ALL = (
    Language(
        code="en",
        name="English",
        flag="gb",
        word_file="Ingles",
        example=("tail", "cast", "coat"),
        windows_id=0x09,
        guide_words=("king", "lion"),
        decimal_mark=".",
        headings="english ingles angles",
    ),
    Language(
        code="es",
        name="Castellano",
        flag="es",
        word_file="Castellano",
        example=("orca", "pato", "gato"),
        windows_id=0x0A,
        own_letters="ñ",
        accents="áéíóúüñ",
        guide_words=("taxi", "gato"),
        hunspell="es_ES",
        headings="spanish español espanyol castellano castelan castella",
    ),
    Language(
        code="gl",
        name="Galego",
        flag="es-ga",
        word_file="Gallego",
        example=("orca", "pato", "gato"),
        windows_id=0x56,
        own_letters="ñ",
        accents="áéíïóúüñ",
        guide_words=("taxi", "gato"),
        hunspell="gl_ES",
        headings="galician galego gallego gallec",
    ),
    Language(
        code="ca",
        name="Català",
        flag="es-ct",
        word_file="Catalan",
        example=("arbre", "porta", "poeta"),
        windows_id=0x03,
        own_letters="ç",
        accents="àèéíïòóúüç·",
        guide_words=("tren", "llet"),
        hunspell="ca",
        headings="catalan catala",
    ),
)
BY_CODE = {language.code: language for language in ALL}
