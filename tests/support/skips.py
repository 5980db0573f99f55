import os
from importlib.util import find_spec

import pytest


def skip_for_want_of(what):
    if os.environ.get("TOUCHLINE_TEST_NO_SKIPS"):
        pytest.fail(f"{what} is not installed, and no test may be skipped")
    pytest.skip(f"{os.environ['PYTEST_CURRENT_TEST'].split()[0]} needs {what}")


def need_train_extra():
    if not find_spec("torchvision") or not find_spec("sklearn"):
        skip_for_want_of("the train extra")
