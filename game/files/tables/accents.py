"""Refuses names and words whose accents were read in the wrong encoding."""

import re

from game.files.tables.sheets import excerpt
from game.i18n import _
from game.refusal import Refusal

_UPPER, _LOWER = "À-ÖØ-ÞŠŽŒŸ", "ß-öø-ÿšžœ"  # the accented letters of Windows-1252
_LETTER = f"[A-Za-z{_UPPER}{_LOWER}]"
_SIGN = "[¢-¨¬¯±¶¸¼-¾ƒ†‡‰‚⁄ˆ-˝∂-≥─-▟]"

# No name or word has these, whatever the file's encoding.
_GARBLED = re.compile(
    rf"""[\ufffd\ud800-\udfff]
    | {_LETTER}{_SIGN} | {_SIGN}{_LETTER}  # Su‡rez
    | {_LETTER}[¡¿©®™„‹]{_LETTER}          # Mart¡n
    | \b[A-Z{_UPPER}]\w*[–—][a-z]          # Nu–ez
    | (?<!Mc)(?<=[a-z])[{_UPPER}]          # JosŽ
    | {_LETTER}µ | µ{_LETTER}{{2}}         # µlvaro
    | Ã[^A-Z\s]                            # NÃºria
    """,
    re.VERBOSE,
)

# These are garbled only if the encoding had to be guessed: Sa’id is a name, and Mar’a is not.
_SUSPECT = re.compile(
    rf"""(?P<punctuation>
        [‘“«][^’”»\n]{{1,80}}[’”»](?!\w) | ¡[^!\n]{{1,80}}! | \b[dl]’ | [ns]’ | o’c | [lL][·•][lL]
        | (?<![uU])’(s|re|ll|ve|d|m)\b | \xa0(?=(de|del|la|da|do|van|von|y|i)\s)
    )
    | [\x81-\x9f¡»ŽŠ] | …(?=[a-z]) | \xa0(?=[a-z]) | (?<=[a-z])\xa0(?![A-Z{_UPPER}])
    | (?<={_LETTER})([—…˜„‹«] | [–•·”](?=[a-z]) | ’(?![A-Z{_UPPER}]))  # Ram—n
    | (?<=[A-Z])([–”·](?=[A-Z]{{2}}) | [{_LOWER}](?=[A-Z]))             # GARCêA
    | (?<=[A-Z]{{2}})([{_LOWER}] | Ö(?![B-DF-HJ-RTV-Z]) | Õ(?!E))       # MARTÖ
    | (?<=\b[A-Z])[{_UPPER}](?=[a-z]) | [{_LOWER}](?=[A-Z]{{2}})       # IÒaki
    | \b[çêî](?=[b-df-hj-np-tv-z][a-z]{{2}}) | œ(?![ui])                # çlvaro, Raœl
    """,
    re.VERBOSE,
)


def mark_suspects(text: str, also: str = "", trusted: str = "") -> str:
    """Replace each sign that suggests a wrong guess with U+FFFD, for `check` to find later.

    A reader checks only the cells that it uses, and by then they have been tidied and split.
    It may name letters that are `also` suspect in its kind of file, and signs that are `trusted`.
    """
    text = text.translate(dict.fromkeys(map(ord, also), "\ufffd"))
    return _SUSPECT.sub(lambda s: s[0] if s["punctuation"] or s[0] in trusted else "\ufffd", text)


def check(text: str, file: str) -> None:
    """Raise a Refusal if this name or word is garbled."""
    if not text.isascii() and _GARBLED.search(text[:300]):
        raise Refusal(
            _(
                "The accents in {file} are unreadable, as in “{text}”. "
                "Name its encoding with Accents look wrong? or --encoding.",
                file=file,
                text=excerpt(text.replace("\ufffd", "?").encode(errors="replace").decode()),
            )
        )
