import pytest

from metricdrill import bank, mistakes
from metricdrill.own import folder


@pytest.fixture(autouse=True)
def forget_own_banks():
    """A bank lasts as long as its process, and these tests share one."""
    yield
    for id in mistakes.OWN:
        del mistakes._READ[id]
    for added in (mistakes.OWN, bank._OWN, folder._IN_USE):
        added.clear()
    bank.add([])
