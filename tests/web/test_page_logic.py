"""The page's modules that need no browser, tested by `node --test` in `page/`."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser import lacking

FILES = sorted(Path(__file__).with_name("page").glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_under_node(file):
    node = shutil.which("node") or lacking("Node.js")
    run = subprocess.run([node, "--test", file], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout
