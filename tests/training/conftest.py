import pytest

from tests.support.skips import need_train_extra


@pytest.fixture(autouse=True)
def train_extra():
    need_train_extra()
