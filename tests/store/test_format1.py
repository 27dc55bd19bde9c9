"""What Pegboard 1.0 stored must open whole for ever."""

import json
import shutil

import msgspec
import pytest

from pegboard.cli.main import main
from pegboard.common.records import EntryRecord, GameRecord, as_json
from pegboard.games.registry import GAMES, REPORTS
from pegboard.store import history
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from tests.support.outside import ROOT
from tests.support.stored import as_released, backup_of, board_on, games_in, player, stats_of

FIXTURES = ROOT / "tests" / "fixtures" / "format1"
EXPORT = json.loads((FIXTURES / "export.json").read_bytes())


@pytest.fixture(params=["database", "export"])
def journal(request, tmp_path):
    if request.param == "database":
        shutil.copyfile(FIXTURES / FILE, tmp_path / FILE)
    else:
        assert main(["import", str(FIXTURES / "export.json"), "--data", str(tmp_path)]) == 0
    with Journal.open(tmp_path, REPORTS) as opened:
        assert (opened.saving, bool(opened.take_warning())) == (True, False)
        yield opened


def test_every_kind_of_entry_in_the_fixtures_is_still_known():
    held = {step["entry"]["kind"] for game in EXPORT["games"] for step in game["steps"] if "entry" in step}
    assert len(held) == 18
    assert held <= {kind for game in REPORTS.values() for kind in game.schema.kinds}


def test_nothing_is_lost(journal):
    assert as_released(backup_of(journal), 1) == EXPORT


def test_history_is_as_it_was_played(journal):
    assert [(g["game"], g["names"], g["scores"], g["winners"], g["struck"]) for g in games_in(journal)] == [
        ("whist22", ["Ann", "Zoé", "Wim"], [1, 0, 0], [1], False),
        ("ascenseur", ["Ann", "Zoé", "Wim"], [8, 20, 20], [2, 3], False),
        ("cribbage", ["Ann", "Zoé"], [4, 3], [1], True),
        ("cribbage", ["Wim", "Ann", "", "Zoé"], [8, 12], [2], False),
        ("cribbage", ["Ann", "Zoé"], [61, 43], [1], False),
    ]
    assert games_in(journal)[-1]["ended"] == "2026-03-01T19:12:40Z"


def test_the_statistics_have_the_tally_the_miscounts_and_the_mended_bid(journal):
    assert [side["total"] for side in stats_of(journal)["head_to_head"][0]["sides"]] == [213, 198]
    claims = player(journal, "Zoé")["claims"]
    assert (claims["points_missed"], claims["points_overclaimed"]) == (3, 2)
    assert player(journal, "Wim", "ascenseur")["bids"] == {
        "count": 3,
        "made": 2,
        "over": 0,
        "under": 1,
        "rate": 2 / 3,
    }
    assert [player(journal, name, "whist22")["bids"]["count"] for name in ("Ann", "Zoé", "Wim")] == [2, 1, 2]


def test_a_score_sheet_has_the_mend_and_leaves_out_a_player_who_is_out(journal):
    whist, ascenseur = (game["id"] for game in games_in(journal)[:2])
    with journal.reading() as db:
        assert as_json(*history.one_game(db, REPORTS, ascenseur))["sheet"][0]["bids"] == [1, 1, 1]
        assert as_json(*history.one_game(db, REPORTS, whist))["sheet"][1]["bids"] == [1, None, 1]


def test_the_game_in_progress_resumes_with_its_back_pegs_and_its_undo(journal, caplog):
    with board_on(journal) as press:
        assert {"scores": [10, 4], "back_pegs": [2, 3], "phase": "show", "turn": 2}.items() <= press().items()
        assert press("UNDO UNDO UNDO")["scores"] == [2, 3]
    assert caplog.records == []


@pytest.mark.parametrize("game", EXPORT["games"], ids=lambda game: game["start"]["uuid"][:8])
def test_every_game_can_be_replayed_to_its_stored_scores(game):
    """By today's rules alone. A resume would force the stored scores, and so hide a wrong scorer."""
    start = msgspec.convert(game["start"], GameRecord)
    codec = GAMES[start.game].codec
    rules = msgspec.convert(start.rules, codec.rules)
    sessions = {0: codec.begin(rules, start.dealer - 1, start.match_points, start.names, start.uuid)}
    assert sessions[0].start.scores == start.scores
    for record in (msgspec.convert(step["entry"], EntryRecord) for step in game["steps"] if "entry" in step):
        entry = codec.entry_of(record)
        sessions[record.number], again = codec.enter(
            sessions[record.parent], record.number, entry, record.replaces
        )
        assert again == record


@pytest.mark.parametrize("number", range(len(EXPORT["games"])))
def test_every_game_can_be_resumed(tmp_path, caplog, number):
    game = EXPORT["games"][number]
    steps = [step for step in game["steps"] if step.get("entry", {}).get("kind") not in ("close", "abandon")]
    steps = [step for step in steps if step["current"] > 0]
    alone = EXPORT | {"latest": game["start"]["uuid"], "games": [game | {"steps": steps}]}
    (tmp_path / "one.json").write_text(json.dumps(alone))
    assert main(["import", str(tmp_path / "one.json"), "--data", str(tmp_path)]) == 0
    with Journal.open(tmp_path, REPORTS) as journal, board_on(journal) as press:
        assert press()["scores"] == (steps[-1]["entry"] if steps else game["start"])["scores"]
    assert caplog.records == []


def test_the_commands_report_every_game(journal, tmp_path, capsys):
    for arguments in (["stats"], *(["history", game["id"]] for game in games_in(journal))):
        assert main([*arguments, "--data", str(tmp_path)]) == 0
    said = " ".join(capsys.readouterr().out.split())
    for words in (
        "Ann 213, Zoé 198",
        "Wim 3 2 67% 0 1 20.0 (1)",
        "1 5 1 (1/2) out (2/0) 2 (2/2)",
        "Entry Wim & Player 3",
    ):
        assert words in said
