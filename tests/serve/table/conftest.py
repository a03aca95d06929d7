import pytest

from support.browser import phones
from support.phone import Player


@pytest.fixture
def phone():
    """Opens an address on a new phone."""
    with phones() as opened:
        yield lambda address, delay=0, **options: Player(opened(address, **options), delay)
