"""On a disk that is full or read-only, play goes on, and is stored later."""

import os

import pytest

from pegboard.common.errors import PegboardError
from pegboard.common.value import replace
from pegboard.games.registry import REPORTS
from pegboard.store import players
from pegboard.store.journal import Journal
from tests.support.stored import Written, full_disk, games_in, only_readable


def test_on_a_full_disk_play_goes_on_and_is_stored_when_there_is_room(tmp_path, caplog):
    with Journal.open(tmp_path, REPORTS) as journal:
        game = Written(journal)
        with full_disk():
            game.peg(2, 4)
            game.win()
            second = Written(journal, ("Cy", "Di"))
            for _ in range(30):
                second.peg(1, 1)
            assert (second.saved, journal.saving) == (False, False)
            assert journal.latest().line[-1].scores == (30, 0)
            with pytest.raises(PegboardError, match="Nothing was changed"):
                players.rename(journal, "Cy", "Cyril")
        assert (journal.append([]), journal.saving, bool(journal.take_warning())) == (True, True, False)
    assert [record.message[:21] for record in caplog.records] == [
        "Games are not being s",
        "Games are being saved",
    ]
    with Journal.open(tmp_path, REPORTS) as journal:
        assert [game["scores"] for game in games_in(journal)] == [[121, 4]]
        assert len(journal.latest().line) == 30


def test_old_games_are_not_counted_again_while_their_figures_cannot_be_stored(tmp_path):
    with Journal.open(tmp_path, REPORTS) as journal:
        for _ in range(4):
            Written(journal).win()
    counted = []
    later = replace(REPORTS["cribbage"], counting=99, figures=lambda *game: counted.append(game) or [])
    with Journal.open(tmp_path, {"cribbage": later}) as journal:
        with full_disk():
            assert not Written(journal).saved
        journal.recount()
        assert counted == []
        assert journal.append([])
        journal.recount()
        assert len(counted) == 3


def test_a_board_that_first_starts_on_a_full_disk_stores_its_game_as_it_stops(tmp_path):
    with full_disk():
        journal = Journal.open(tmp_path, REPORTS)
        assert not Written(journal).win().saved
    journal.close()
    with Journal.open(tmp_path, REPORTS) as journal:
        assert (len(games_in(journal)), bool(journal.take_warning())) == (1, False)


def test_a_read_only_folder_still_resumes_its_game(public_folder, caplog):
    with Journal.open(public_folder, REPORTS) as journal:
        game = Written(journal)
        game.peg(1, 2)
    with only_readable(public_folder):
        game.journal = journal = Journal.open(public_folder, REPORTS)
        assert (journal.saving, len(journal.latest().line)) == (False, 1)
        game.peg(2, 3)
        game.peg(2, 3)
        assert not game.saved
    assert len(caplog.records) == 1
    assert journal.append([])
    journal.close()
    with Journal.open(public_folder, REPORTS) as journal:
        assert journal.latest().line[-1].scores == (2, 6)


def test_a_write_protected_file_is_noticed_before_the_first_key(public_folder):
    Journal.open(public_folder, REPORTS).close()
    with only_readable(public_folder):
        owner = os.geteuid()
        os.seteuid(os.getuid())
        public_folder.chmod(0o777)
        os.seteuid(owner)
        with Journal.open(public_folder, REPORTS) as journal:
            assert not journal.saving


def test_a_folder_that_cannot_be_made_still_opens(public_folder):
    with only_readable(public_folder), Journal.open(public_folder / "new", REPORTS) as journal:
        game = Written(journal)
        assert (game.saved, journal.latest().start.uuid) == (False, game.uuid)
