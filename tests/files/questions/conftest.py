import pytest

from game.files.questions.reading import read_questions


@pytest.fixture
def read(tmp_path):
    def from_file(data, encoding=None, name="quiz"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_questions(tmp_path / name, encoding)

    return from_file


@pytest.fixture
def shown(read):
    """Each card as "question > right | right > wrong, wrong", then each line that was left out."""

    def lines(data):
        found = read(data)
        parts = ((c.prompt, " | ".join(c.answers), ", ".join(c.wrong)) for c in found.cards)
        left_out = (f"{d.line}: {d.flaw.name if d.flaw else d.reason}" for d in found.left_out)
        return [*(" > ".join(filter(None, each)) for each in parts), *left_out]

    return lines
