"""The teacher's guides call each button what the screen calls it."""

import re
from pathlib import Path

import polib
import pytest

ROOT = Path(__file__).resolve().parents[2]
OF_WINDOWS = {"More info", "Run anyway", "Más información", "Ejecutar de todas formas"}


@pytest.mark.parametrize(
    ("guide", "side"), [("teachers-guide.md", "msgid"), ("guia-docente.md", "msgstr")]
)
def test_every_name_in_bold_is_on_some_screen(guide, side):
    entries = polib.pofile(ROOT / "assets/locale/es.po")
    texts = {getattr(entry, side) for entry in entries}
    texts |= {e.msgid_plural if side == "msgid" else e.msgstr_plural.get(1) for e in entries}
    text = " ".join((ROOT / "docs/teachers" / guide).read_text("utf-8").split())
    names = {name for bold in re.findall(r"\*\*(.+?)\*\*", text) for name in bold.split(" → ")}
    assert len(names) > 30
    assert names - texts - OF_WINDOWS == set()
