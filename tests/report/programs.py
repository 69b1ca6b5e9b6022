"""Programs that some tests need. CI sets REPROCHECK_REQUIRE_BROWSER, so that it skips none of those tests."""

import os
import shutil

import pytest


def missing(reason):
    (pytest.fail if "REPROCHECK_REQUIRE_BROWSER" in os.environ else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(
        f"this test needs {names[0]} on PATH"
    )
