"""A test that lacks a program or a font is skipped. With TEST_SKIP_NOTHING=1, as in CI, it fails."""

import os

import pytest


def skip_for_lack(reason):
    (pytest.fail if os.environ.get("TEST_SKIP_NOTHING") == "1" else pytest.skip)(reason)
