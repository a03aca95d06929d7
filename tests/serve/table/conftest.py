import pytest

from support.phone import Player
from support.served import serving


@pytest.fixture
def phone(phone):
    """Each phone is in the hands of a player."""
    return lambda address, delay=0, **options: Player(phone(address, **options), delay)


@pytest.fixture
def abelian():
    with serving("abelian", "--seed", "oak") as server:
        yield server.seats


@pytest.fixture
def ready():
    with serving("brain-bugs", "--seed", "oak") as server:
        yield server.seats


@pytest.fixture
def blank():
    with serving("brain-bugs", "--seed", "oak", "--blank") as server:
        yield server.seats
