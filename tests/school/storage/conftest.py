import gzip
from pathlib import Path

import pytest


@pytest.fixture
def frozen_database(tmp_path):
    """Unpack an earlier version's database into the data folder that `pc()` opens."""

    def unpack(version):
        sample = Path(__file__).with_name(f"version_{version}") / "recreo.sqlite3.gz"
        path = tmp_path / "a" / "recreo.sqlite3"
        path.parent.mkdir()
        path.write_bytes(gzip.decompress(sample.read_bytes()))
        return path

    return unpack
