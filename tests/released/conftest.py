import shutil
import tarfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    with tarfile.open(Path(__file__).with_name("2ba11e4.tar.xz")) as packed:
        packed.extractall(folder := tmp_path_factory.mktemp("released"), filter="data")
    return folder


@pytest.fixture(autouse=True)
def released(unpacked, home):
    """The data folder is as the release left it."""
    shutil.copytree(unpacked, home)
