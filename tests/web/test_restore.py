"""Backups on the page: the download, when it was last taken, and restoring one."""

import json

import pytest
from playwright.sync_api import expect

from pegboard.service import restoring
from pegboard.store.transfer import taken
from pegboard.store.transfer.backup import Backup
from pegboard.web import restore
from tests.support.browser import PHONE, open_tab, overflow, serious_findings
from tests.support.outside import ROOT
from tests.support.served import HOME, short_game
from tests.support.stored import backup_of, full_disk, games_in, stats_of

BACKUP = (ROOT / "tests" / "fixtures" / "format1" / "export.json").read_bytes()
DAMAGED = BACKUP.replace(b'"kind":"bid"', b'"kind":"cid"', 1)


def upload(board, data=BACKUP, **others):
    return board.ask("/page/restore", data, **{"Content_Type": "application/octet-stream"} | others)


def test_nothing_is_added_until_the_summary_is_confirmed_and_the_game_then_goes_on(board):
    board.press("P1 UNDO")
    summary = upload(board).json
    assert (summary["added"], summary["resumed"], summary["tallies"]) == (5, True, 1)
    assert (games_in(board.journal), board.state["phase"]) == ([], "start")

    added = board.ask("/page/restore/confirm", {"id": summary.pop("id")})

    assert (added.json, len(games_in(board.journal)), board.state["scores"]) == (summary, 5, [10, 4])
    board.press("UNDO UNDO UNDO 2 P1")
    scores = board.state["scores"]
    board.stop()
    board.start()
    assert board.state["scores"] == scores == [4, 3]


def test_a_backup_that_another_program_has_laid_out_is_read_again_once_confirmed(board):
    summary = upload(board, json.dumps(json.loads(BACKUP), indent=1).encode("utf-16")).json
    assert board.ask("/page/restore/confirm", {"id": summary["id"]}).json["added"] == 5


def test_the_boards_own_game_goes_on_through_a_restore(board):
    board.press("P1 6 P2 2")
    assert board.ask("/page/restore/confirm", {"id": upload(board).json["id"]}).status == 200
    board.press("P1")
    assert board.state["scores"] == [2, 6]


def test_only_the_file_that_was_summed_up_can_be_confirmed_and_only_once(board):
    first, second = upload(board).json["id"], upload(board).json["id"]
    statuses = [board.ask("/page/restore/confirm", {"id": id}).status for id in (first, second, second)]
    assert statuses == [400, 200, 400]
    third = {"id": upload(board).json["id"]}
    board.ask("/page/restore/cancel", third)
    assert "Choose it again" in board.ask("/page/restore/confirm", third).json["error"]


@pytest.mark.parametrize(
    ("data", "others", "status", "words"),
    [
        (b"id,ended\r\n", {}, 400, "not a Pegboard backup"),
        (b"", {}, 400, "not a Pegboard backup"),
        (b"Date,Ann,Bo\n1/2/2020,121,90\n", {}, 400, "two ways"),
        (b'{"format":"pegboard","version":9}', {}, 400, "newer"),
        (BACKUP, {"Content_Type": "text/plain"}, 400, "Content-Type"),
        (b"", {"Origin": "http://localhost:1"}, 403, "another site"),
        (b"", {"Content_Length": str(restore.MAX_BYTES + 1)}, 413, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_upload_is_refused_in_a_line(board, caplog, data, others, status, words):
    answer = upload(board, data, **others)
    assert (answer.status, words in answer.json["error"], caplog.records) == (status, True, [])


def test_only_a_paired_phone_may_restore(home, board):
    cookie = board.paired_cookie()
    assert [upload(board, b"", at=HOME).status, upload(board, at=HOME, Cookie=cookie).status] == [403, 200]


def test_a_backup_that_the_card_has_no_room_for_is_refused(board):
    with full_disk():
        assert "no room" in upload(board).json["error"]


def test_a_download_on_a_full_disk_has_the_games_that_are_not_saved(serve):
    board = serve("cribbage.check=challenge")
    board.press(f"{short_game(1)} P1 2 P2")
    board.choose({"names": ["Ann", "Bo"]})
    with full_disk():
        board.press(f"{'2 4 P2 ' * 5} OK {short_game(1)} P1 6 P1")
        assert not board.journal.saving
        download, table = board.ask("/page/export").body, board.ask("/page/export?format=csv").body
    board.daemon.edit(lambda: board.journal.append([])).result()
    assert (download, len(json.loads(download)["games"])) == (backup_of(board.journal), 4)
    assert table == board.ask("/page/export?format=csv").body


def test_the_board_knows_when_a_backup_was_last_taken_and_a_spreadsheet_is_none(serve):
    board = serve("cribbage.check=challenge")

    def status():
        return tuple(map(board.ask("/page/backup").json.get, ("taken", "games_since")))

    board.press(short_game())
    board.ask("/page/export?format=csv")
    assert status() == (False, 1)
    board.ask("/page/export")
    assert status() == (True, 0)
    board.press(short_game())
    assert status() == (True, 1)
    path = board.folder / taken.NAME
    path.write_bytes(path.read_bytes().replace(b":1}", b":2}"))
    assert status() == (False, 2)


def choose_file(page, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": "chosen", "mimeType": "application/json", "buffer": data})


@pytest.mark.long
def test_an_owner_restores_from_a_phone(visit, board):
    page = visit(board.url, PHONE)
    open_tab(page, "History")
    expect(page.get_by_text("No backup has been taken")).to_be_visible()
    expect(page.get_by_text("up to 500 MB")).to_be_visible()
    choose_file(page, DAMAGED)
    expect(page.locator(".backup-counts dd")).to_have_text(["4", "1"])
    assert (serious_findings(page), overflow(page)[0], games_in(board.journal)) == ([], 0, [])

    page.get_by_role("button", name="Add to this board").click()

    expect(page.locator(".games li")).to_have_count(4)
    expect(page.get_by_text("some of the file was left out")).to_be_in_viewport()
    expect(page.get_by_text("Games not backed up")).to_have_count(0)
    with page.expect_download():
        page.get_by_role("link", name="Download the backup").click()
    expect(page.get_by_text("Last backup:")).to_be_visible()

    board.ask("/page/tally", {"names": ["Ann", "Zoé"], "wins": [0, 0]})
    choose_file(page, BACKUP)
    expect(page.get_by_role("radiogroup", name="Tally of Ann and Zoé").locator("b")).to_have_text(
        ["none", "212–198"]
    )
    page.get_by_role("radio", name="Take the backup's").check()
    page.get_by_role("button", name="Add to this board").click()
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    assert stats_of(board.journal)["head_to_head"][0]["sides"][0]["earlier"] == 212

    choose_file(page, b"Date;Ann;Bo\n1/2/2020;121;90\n1/3/2020;121;\n")
    page.get_by_role("button", name="February").click()
    page.errors.clear()  # The question came as a refusal.
    expect(page.get_by_text("Row 3: a score is missing")).to_be_visible()
    page.get_by_role("button", name="Add to this board").click()
    expect(page.locator(".games li").last).to_contain_text("Feb")


def test_keys_are_taken_between_the_games_of_a_restore(board, monkeypatch):
    monkeypatch.setattr(restoring, "GAMES_BETWEEN_KEYS", 1)
    games, seen = Backup.games, []

    def slowly(*given):
        for game in games(*given):
            board.press("2 P1")
            seen.append((board.state["scores"][0], len(games_in(board.journal))))
            yield game

    board.press("P1")
    confirm = {"id": upload(board).json["id"]}
    monkeypatch.setattr(Backup, "games", slowly)
    assert board.ask("/page/restore/confirm", confirm).json["added"] == 5
    assert seen[:3] == [(2, 0), (4, 1), (6, 2)]


def test_the_summary_has_every_setting_that_would_change_in_the_menus_words_and_they_can_be_refused(board):
    summary = upload(board).json
    assert ["Lives (Whist 22)", "10", "2"] in [one["words"] for one in summary["differences"]]
    take = {one["key"]: False for one in summary["differences"] if one["kind"] == "setting"}
    board.ask("/page/restore/confirm", {"id": summary["id"], "take": take})
    assert (board.daemon.snapshot().settings.rules["whist22"].lives, len(games_in(board.journal))) == (10, 5)
