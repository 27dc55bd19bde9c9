"""A short run of tools/harm.py, and proof that it would notice."""

import sys

import pytest

from pegboard.store import games
from tools import harm

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="It forks its boards"),
    pytest.mark.filterwarnings("ignore:This process .* is multi-threaded:DeprecationWarning"),
]


@pytest.mark.long
def test_ten_kills_with_harm_to_a_file_lose_and_change_no_finished_game():
    counts = harm.harm_many_times(10, seed=1)
    assert counts["finished games checked"] > 10
    assert counts["warnings"] > 0


def test_a_board_with_no_second_copy_would_be_noticed(monkeypatch):
    monkeypatch.setattr(games, "lines_since", lambda _db, _since: [])
    monkeypatch.setattr(harm, "HARMS", {"emptied": harm.HARMS["emptied"]})
    with pytest.raises(harm.LostError):
        harm.harm_many_times(10, seed=1)
