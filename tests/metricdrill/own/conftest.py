import pytest

from metricdrill import bank
from metricdrill.bank import catalogue, index
from metricdrill.bank.own import folder


@pytest.fixture(autouse=True)
def forget_own_banks():
    """A bank lasts as long as its process, and these tests share one."""
    yield
    for id in catalogue.OWN:
        del catalogue._READ[id]
    for added in (catalogue.OWN, index._OWN, folder._IN_USE):
        added.clear()
    bank.add([])
