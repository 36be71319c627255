"""A test that lacks a program is skipped on a developer's computer, and fails in CI."""

import os

import pytest


def skip_unless_ci(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
