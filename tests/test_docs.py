"""The manual's links lead somewhere, and it shows every picture that it keeps."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]
LINKS = [
    (page, (page.parent / path).resolve() if path else page, anchor)
    for page in PAGES
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page, target, anchor in LINKS
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_some_page_leads_to_every_page_and_picture():
    kept = {file for file in (ROOT / "docs").rglob("*") if file.suffix in (".md", ".png")}
    assert kept - {target for _page, target, _anchor in LINKS} == set()
