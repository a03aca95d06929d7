import pytest

from support.browser import phones
from support.phone import Player
from support.served import serving


@pytest.fixture
def phone():
    """Opens an address on a new phone."""
    with phones() as opened:
        yield lambda address, delay=0, **options: Player(opened(address, **options), delay)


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
