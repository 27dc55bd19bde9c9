import contextlib
import csv
import io
import json
import random
import unicodedata

import pytest

from pegboard.common.errors import PegboardError
from pegboard.common.records import WITHDRAWN, Chosen, Moved
from pegboard.common.value import replace
from pegboard.games.registry import REPORTS
from pegboard.games.rehearsal import rehearsal
from pegboard.service.config import default_settings
from pegboard.settings.change import changed
from pegboard.store import history, players
from pegboard.store.journal import Journal
from pegboard.store.transfer import opening
from pegboard.store.transfer.export import csv_chunks
from pegboard.store.transfer.restore import Imported
from tests.support.stored import Written, as_released, backup_of, board_on, games_in, restore, stats_of
from tests.support.trials import trials


def counts(report):
    return replace(report, players=[], differences=[])


@pytest.fixture
def other():
    with Journal.open(None, REPORTS) as opened:
        yield opened


@pytest.fixture
def playing(journal):
    """A board with some of everything, and the game that is in progress on it."""
    journal.append([Chosen("language", "nl"), Chosen("names", ["Wim", "Zoé"])])
    struck = Written(journal, ("", "")).win()
    Written(journal).win(2, skunk=2)
    players.name_seats(journal, struck.uuid, ["Zoé", "Bo"])
    players.strike(journal, struck.uuid)
    players.set_tally(journal, ["Ann", "Bo"], [40, 41])
    game = Written(journal)
    game.peg(1, 2)
    game.peg(2, 12)
    game.undo()
    return game


def test_an_import_into_an_empty_folder_gives_the_same_board_back(journal, playing, other):
    assert counts(restore(other, journal)) == Imported(added=2, resumed=True, tallies=1)
    for view in (Journal.latest, Journal.choices, Journal.players, games_in, stats_of, backup_of):
        assert view(other) == view(journal)


def test_importing_twice_adds_not_one_row(journal, playing, other):
    Written(other, ("Cy", "Di")).peg(1, 1)
    restore(other, journal)
    db = other.edit(lambda db: db)
    rows = db.total_changes
    assert restore(other, journal) == Imported(unchanged=2)
    assert db.total_changes == rows


def test_the_boards_own_game_in_progress_and_choices_are_never_displaced(journal, other):
    other.append([Chosen("language", "fr")])
    own = Written(other)
    journal.append([Chosen("language", "nl")])
    Written(journal).win()
    Written(journal).peg(1, 2)
    assert counts(restore(other, journal)) == Imported(added=1, left_unfinished=True)
    assert (other.latest().start.uuid, other.choices()) == (own.uuid, {"language": "fr"})
    assert own.win().saved
    assert len(games_in(other)) == 2


def test_a_later_export_brings_games_names_and_tallies_up_to_date(journal, playing, other):
    restore(other, journal)
    playing.win()
    Written(journal).peg(2, 2)
    players.rename(journal, "Ann", "Anne")
    assert counts(restore(other, journal)) == Imported(updated=2, unchanged=1, resumed=True, tallies=1)
    assert (stats_of(other), other.latest()) == (stats_of(journal), journal.latest())


def test_an_older_export_takes_nothing_back(journal, playing):
    old = backup_of(journal)
    playing.win()
    players.rename(journal, "Ann", "Anne")
    players.strike(journal, games_in(journal)[-1]["id"], struck=False)
    now = backup_of(journal)
    assert counts(restore(journal, old)) == Imported(unchanged=3)
    assert backup_of(journal) == now


def test_a_game_that_went_on_differently_on_two_boards_is_kept_both_ways_once(journal, other):
    game = Written(journal)
    game.peg(1, 2)
    restore(other, journal)
    game.win(1)
    game.journal, game.current = other, 1
    game.win(2)
    for receiver, giver in [(other, journal), (journal, other)] * 2:
        restore(receiver, giver)
    for board in (journal, other):
        assert sorted(own["winners"] for own in games_in(board)) == [[1], [2]]
        with board.reading() as db:
            (twin,) = (own["id"] for own in games_in(board) if own["id"] != game.uuid)
            found = [history.find(db, text).game.uuid for text in (game.uuid[:8], twin)]
        assert found == [game.uuid, twin]


def test_an_old_backup_goes_beneath_the_games_played_since():
    with (
        Journal.open(None, REPORTS, lambda: 1_800_000_000) as old,
        Journal.open(None, REPORTS, lambda: 1_900_000_000) as new,
    ):
        earlier, later = Written(old).win(), Written(new).win()
        Written(old).peg(1, 2)
        restore(new, old)
        assert [game["id"] for game in games_in(new)] == [later.uuid, earlier.uuid]
        assert new.latest().start.uuid == later.uuid


def test_access_to_the_page_neither_leaves_nor_arrives_in_a_file(journal, other):
    journal.append([Chosen("web.network", True)])
    backup = json.loads(backup_of(journal))
    assert backup["choices"] == {}
    restore(other, json.dumps(backup | {"choices": {"web.network": True, "web.port": 1}}).encode())
    assert other.choices() == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_an_export_saved_again_by_an_editor_imports_the_same(journal, playing, other, encoding):
    text = json.dumps(json.loads(backup_of(journal)), indent=2, ensure_ascii=False)
    restore(other, text.replace("\n", "\r\n").encode(encoding))
    assert backup_of(other) == backup_of(journal)


def test_accents_that_were_saved_apart_from_their_letters_import_the_same(journal, playing, other):
    restore(
        other,
        unicodedata.normalize(
            "NFD", json.dumps(as_released(backup_of(journal)), ensure_ascii=False)
        ).encode(),
    )
    assert backup_of(other) == backup_of(journal)


def test_accents_that_were_saved_apart_and_escaped_import_the_same(journal, playing, other):
    restore(other, backup_of(journal).replace(rb"\u00e9", rb"e\u0301"))
    assert backup_of(other) == backup_of(journal)


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_file_in_any_layout_is_read(journal, playing, other, sort_keys):
    export = json.loads(backup_of(journal))
    assert restore(other, json.dumps(export, indent=9, sort_keys=sort_keys).encode()).left_out == []
    assert json.loads(backup_of(other)) == export


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "neither a Pegboard backup nor a table"),
        (b"[1, 2]", "neither a Pegboard backup nor a table"),
        (b"Date,Ann Score,Bo Score\n", "no games under its header"),
        (b"Date,Score 1,Player 2,Score 2\n,121,Bo,90\n", "needs a header"),
        (b"PK\3\4", "save its games as CSV"),
        (b'{"games": []}', "not a Pegboard backup"),
        (b"id,ended,game\r\n", "needs a header"),
        (b"SQLite format 3\0", "pegboard export --data FOLDER"),
        (b'{"format":"pegboard","x":' + b"[" * 100_000, "broken export"),
        (b'{"format":"pegboard","version":4}', "newer Pegboard"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_is_no_backup_gets_one_line(journal, data, reason):
    with pytest.raises(PegboardError, match=reason) as refusal:
        restore(journal, data)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b'"Ann"', b'"Annabella Maria Louisa"', "shorten it to 20"),
        (b'"Ann"', b'"\\ud800"', "text is damaged"),
        (b'"rules":{', b'"rules":{"x":"\\ud800",', "text is damaged"),
        (b'"parent":0', b'"parent":2', "entry 1 does not follow"),
        (b'"winners":[2]', b'"winners":[3]', "entry 1"),
        (b'"skunk":2', b'"skunk":"two"', "entry 1"),
        (b'"skunk":2', b'"skunk":1', "checksum"),
        (b'"Ann"', b'"Anm"', "checksum"),
        (b'"struck":[]', b'"struck":[true]', "checksum"),
        (b'"sides":[1,2]', b'"sides":[1,3]', "seats do not match"),
        (b'"players":2', b'"players":"n/a"', "players"),
        (b'"cribbage"', b'"bridge"', "'bridge' is not a game"),
        (b'"at":1', b'"at":1000000000000', "time is out of range"),
        (b'"rules":{', b'"rules":\0', "text is damaged"),
        (b'"place":', b'"place":' + b"9" * 6000, "out of range"),
        (b'},"place"', b'}}"place"', "missing"),
        (b'{"start"', b']"start"', "text is damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_game_is_named_and_the_others_are_taken(journal, playing, other, old, new, reason):
    lines = backup_of(journal).split(b"\n")
    assert old in lines[2]
    lines[2] = lines[2].replace(old, new, 1)
    report = restore(other, b"\n".join(lines))
    (part,) = report.left_out
    assert (report.added, part.game, part.id) == (1, 2, games_in(journal)[0]["id"])
    assert reason in part.reason


def test_any_one_changed_byte_after_the_head_costs_a_backup_one_game_at_most(journal, playing):
    data, dice = backup_of(journal), random.Random(3)
    for at in dice.sample(range(data.index(b"\n"), len(data)), 80):
        spoilt = data[:at] + bytes([dice.choice(b'\0"{}[],:7\xe9')]) + data[at + 1 :]
        with Journal.open(None, REPORTS) as other:
            restore(other, spoilt)
            assert len(json.loads(backup_of(other))["games"]) >= 2, spoilt[at - 20 : at + 20]


@pytest.mark.parametrize(
    ("spoil", "added", "reason"),
    [
        (lambda data: data[:-40], 2, "cut short"),
        (lambda data: data[: data.rindex(b",\n")], 2, "cut short"),
        (lambda data: data.replace(b'"players":[', b'"players":"n/a","x":[', 1), 2, "list of names"),
        (lambda data: data.replace(b'"tallies":[', b'"tallies":?', 1), 2, "settings"),
    ],
)
def test_a_file_with_a_damaged_head_or_end_gives_its_sound_games(
    journal, playing, other, spoil, added, reason
):
    report = restore(other, spoil(backup_of(journal)))
    assert (report.added, len(games_in(other))) == (added, 2)
    assert reason in str(report.left_out[0])


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "large.json").open("wb") as file:
        file.truncate(opening.MAX_BYTES + 1)
    with (
        pytest.raises(PegboardError, match="larger than the limit"),
        opening.open_source(tmp_path / "large.json"),
    ):
        pass


def test_settings_that_the_board_could_not_start_with_are_left_out(journal, playing, other):
    report = restore(other, journal, rehearse=lambda saved, choices: choices and choices["missing"])
    assert ([part.kind for part in report.left_out], other.choices()) == (["settings"], {})
    assert [it.taken for it in report.differences if it.kind == "setting"] == [False, False]


def test_a_last_game_that_the_board_cannot_take_up_does_not_cost_the_others(journal, playing, other):
    report = restore(other, journal, rehearse=lambda saved, choices: saved.line[99] if saved else choices)
    assert (other.latest(), len(games_in(other)), report.resumed) == (None, 2, False)
    assert [part.id for part in report.left_out] == [playing.uuid]


@pytest.mark.parametrize("keys", ["P1 UNDO", "P1 2 P2 UNDO UNDO"])
def test_a_start_that_was_undone_does_not_keep_out_the_backups_game(journal, playing, keys):
    with Journal.open(None, REPORTS, lambda: 4_000_000_000) as new:
        with board_on(new) as press:
            press(keys)
        assert (restore(new, journal).resumed, new.latest()) == (True, journal.latest())


def test_withdrawn_and_abandoned_games_are_kept_and_not_counted(journal, other):
    journal.append([Moved(Written(journal).uuid, WITHDRAWN)])
    Written(journal).enter("abandon")
    Written(journal).win()
    assert [counts(restore(other, journal)) for _ in range(2)] == [Imported(added=1), Imported(unchanged=1)]
    assert backup_of(other) == backup_of(journal)


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";"), ("nl", ";")])
def test_the_csv_opens_in_excel_and_no_name_is_a_formula(journal, language, delimiter):
    for name in ("Zoé", 'a;b,"c"', "=1+1", "+33", "-x", "@x", "＝A1", "007", "1-2"):
        Written(journal, (name, "Bo")).win()
    with journal.reading() as db:
        data = b"".join(csv_chunks(db, language))
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.count(b"\r\n") == 10
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))[::-1]
    names = ["Zoé", 'a;b,"c"', "'=1+1", "'+33", "'-x", "'@x", "'＝A1", "'007", "'1-2"]
    assert [row["player_1"] for row in rows] == [row["winner"] for row in rows] == names
    assert (rows[0]["score_1"], rows[0]["score_2"], rows[0]["score_8"]) == ("121", "0", "")


def differences(report):
    return [(it.kind, it.subject, it.here, it.there, it.taken) for it in report.differences]


@pytest.mark.parametrize(("since", "shown"), [([7, 5], [5, 7]), ([0, 0], None)])
def test_a_tally_that_was_overwritten_or_removed_is_shown_both_ways_and_the_user_chooses(
    journal, since, shown
):
    players.set_tally(journal, ["Ann", "Bo"], [412, 398])
    old = backup_of(journal)
    players.set_tally(journal, ["bo", "Ann"], since)
    now = backup_of(journal)
    assert differences(restore(journal, old)) == [("tally", ["Ann", "Bo"], shown, [412, 398], False)]
    assert backup_of(journal) == now

    assert restore(journal, old, choose=lambda difference: True).tallies == 1

    assert [side["earlier"] for side in stats_of(journal)["head_to_head"][0]["sides"]] == [412, 398]
    assert differences(restore(journal, old)) == []


def test_names_and_strikes_that_have_changed_since_are_shown_and_can_be_taken_back(journal):
    played = [Written(journal).win() for _ in range(2)]
    old, before = backup_of(journal), games_in(journal)
    players.rename(journal, "Ann", "Anne")
    players.strike(journal, played[0].uuid)
    report = restore(journal, old)
    assert [(it.kind, it.here, it.there, it.games, it.taken) for it in report.differences] == [
        ("names", ("Anne", "Bo"), ("Ann", "Bo"), 2, False),
        ("struck", True, False, 1, False),
    ]
    assert (restore(journal, old, choose=lambda difference: True).updated, games_in(journal)) == (2, before)


def test_every_setting_that_would_change_is_listed_and_one_that_cannot_is_not_said_to(journal, other):
    club = {
        "cribbage.missed": "muggins",
        "cribbage.variant": "five-card",
        "game": "cribbage",
        "language": "nl",
    }
    journal.append([Chosen(*choice) for choice in club.items()])
    other.append([Chosen("language", "fr"), Chosen("cribbage.players", 3)])
    rehearse = rehearsal(changed(default_settings(), other.choices()), other.choices())
    assert differences(restore(other, journal, rehearse)) == [
        ("setting", "cribbage.missed", "lost", "muggins", True),
        ("setting", "cribbage.variant", "six-card", "five-card", False),
        ("setting", "language", "fr", "nl", False),
    ]


@pytest.mark.parametrize("share", [0.3, 0.5, 0.9])
def test_the_first_part_of_a_file_is_said_to_be_cut_short(journal, other, share):
    for _ in range(8):
        Written(journal).win()
    data = backup_of(journal)
    report = restore(other, data[: int(share * len(data))])
    assert (0 < report.added < 8, str(report.left_out[-1])) == (
        True,
        "the file is cut short: the rest is missing",
    )


@pytest.mark.parametrize(
    ("old", "new"), [(b"[40,41]", b"[40,47]"), (b"[40,41]", b"[40,4?]"), (b"[40,41]", b"[-4,41]")]
)
def test_one_bad_tally_costs_only_itself(journal, playing, other, old, new):
    players.set_tally(journal, ["Cy", "Di"], [3, 4])
    report = restore(other, backup_of(journal).replace(old, new))
    assert (report.added, report.tallies, "tally" in [part.kind for part in report.left_out]) == (2, 1, True)


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp1252"])
def test_a_backup_comes_through_a_windows_console_unharmed(journal, playing, other, code_page):
    restore(other, backup_of(journal).decode(code_page).replace("\n", "\r\n").encode("utf-16"))
    assert (backup_of(other), backup_of(journal).isascii()) == (backup_of(journal), True)


def test_tied_head_to_heads_keep_their_order_through_an_import(journal, other):
    for names in (["Ed", "Flo"], ["Cy", "Di"], ["Ann", "Bo"], ["Ed", "Flo"]):
        players.set_tally(journal, names, [2, 2])
    restore(other, journal)
    assert [meeting["sides"][0]["label"] for meeting in stats_of(other)["head_to_head"]] == [
        "Ann",
        "Cy",
        "Ed",
    ]
    assert stats_of(other) == stats_of(journal)


NAMES = ["Ann", "ann", "Zoé", "Bo", "Player 1", "Player 2", "joueur 2", "Zo├⌐", "'=x", "Ann & Bo"]


@pytest.mark.parametrize("seed", range(trials(12)))
def test_whatever_the_board_exports_after_any_edits_it_imports(tmp_path, other, seed):
    dice, played = random.Random(seed), []

    def seats():
        return [dice.choice(["", name]) for name in dice.sample(NAMES, 2)]

    edits = [
        lambda: played.append(Written(journal, tuple(seats())).win(dice.randint(1, 2)).uuid),
        lambda: players.rename(
            journal, *dice.sample(NAMES, 2), tally=dice.choice([None, "old", "new", "both"])
        ),
        lambda: players.set_tally(journal, dice.sample(NAMES, 2), [dice.randrange(3), dice.randrange(3)]),
        lambda: players.name_seats(journal, dice.choice(played), seats()),
        lambda: players.strike(journal, dice.choice(played), dice.random() < 0.5),
    ]
    with Journal.open(None, REPORTS) as journal:
        edits[0]()
        for step, edit in enumerate(dice.choices(edits, k=40)):
            with contextlib.suppress(players.RefusedEdit):
                edit()
            if step % 13 == 0:
                assert restore(other, journal).left_out == []
        assert (games_in(other), stats_of(other)) == (games_in(journal), stats_of(journal))
        with Journal.open(None, REPORTS) as empty:
            assert (restore(empty, journal).left_out, backup_of(empty)) == ([], backup_of(journal))
        for meeting in stats_of(journal)["head_to_head"]:
            assert len(meeting["sides"]) == 2


def test_a_backup_that_was_pasted_with_remarks_around_it_imports(journal, playing, other):
    text = unicodedata.normalize(
        "NFD", json.dumps(json.loads(backup_of(journal)), indent=1, ensure_ascii=False)
    )
    assert restore(other, f"// Our scores, in points\n```json\n{text}\n```\n".encode()).left_out == []
    assert backup_of(other) == backup_of(journal)
