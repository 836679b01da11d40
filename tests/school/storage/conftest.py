import gzip
import tarfile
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


@pytest.fixture
def released_years(tmp_path):
    """Unpack what release 1.1 wrote of two seeded school years."""

    def unpack(seed):
        with tarfile.open(
            Path(__file__).with_name("version_2") / f"years-{seed}.tar.xz"
        ) as archive:
            archive.extractall(tmp_path / "years", filter="data")
        return tmp_path / "years"

    return unpack
