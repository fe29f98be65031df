import pytest

from tests.entry.phones import LOG, Phone


@pytest.fixture
def sheet(google):
    return google.create({"Games": LOG})


@pytest.fixture
def phone(instance, sheet):
    return Phone.linked(instance, sheet)
