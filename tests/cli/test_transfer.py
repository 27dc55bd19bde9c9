import json
import os
import random
import subprocess
import sys

import pytest

from pegboard.cli.main import main
from pegboard.games.registry import REPORTS
from pegboard.service.config import load_settings
from pegboard.service.mock_board import MockBoard
from pegboard.store import players
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.second_copy import COPY
from pegboard.store.transfer import taken
from tests.support.outside import ROOT
from tests.support.stored import board_on, full_disk, games_in
from tests.support.trials import trials

FORMAT_1 = ROOT / "tests" / "fixtures" / "format1" / "export.json"


@pytest.fixture
def run(capsysbinary):
    def command(*arguments, code=0):
        assert main([str(argument) for argument in arguments]) == code
        out, err = capsysbinary.readouterr()
        if code:
            assert err.count(b"\n") == 1
        return (err if code else out).decode()

    return command


@pytest.fixture
def backup(tmp_path, run):
    with (
        Journal.open(tmp_path / "old", REPORTS) as journal,
        board_on(journal, {"names": ["Zoé", "Bo"]}) as press,
    ):
        press("P1 6 P2")
        press.end_early()
        press("OK P2 2 P1 3 P2")
        run("export", "--data", tmp_path / "old", "--output", tmp_path / "backup.json")
    return tmp_path / "backup.json"


def test_a_backup_made_during_a_game_resumes_it_on_a_new_board(run, backup, tmp_path):
    said = run("import", backup, "--data", tmp_path / "new")
    assert said.splitlines() == [
        "Added 1 game.",
        "The game in progress will be there when the board starts.",
        "New players: Zoé, Bo",
    ]
    assert run("export", "--data", tmp_path / "new") == backup.read_text(encoding="utf-8")
    again = json.loads(run("import", backup, "--json", "--data", tmp_path / "new"))
    assert (again["added"], again["unchanged"]) == (0, 1)
    with Journal.open(tmp_path / "new", REPORTS) as journal, board_on(journal) as press:
        assert [press()["scores"], press("UNDO")["scores"]] == [[2, 3], [2, 0]]


def test_an_export_of_no_games_imports(run, tmp_path):
    run("export", "--data", tmp_path / "none", "-o", tmp_path / "empty.json")
    assert run("import", tmp_path / "empty.json", "--data", tmp_path / "new") == "Added 0 games.\n"


def test_a_name_ending_in_csv_gives_a_table_which_imports_as_results(run, backup, tmp_path):
    table = tmp_path / "games.CSV"
    run("export", "--data", tmp_path / "old", "-o", table)
    assert table.read_bytes().decode() == run("export", "--format", "CSV", "--data", tmp_path / "old")
    assert "Added 1 game." in run("import", table, "--data", tmp_path / "new")
    assert run("export", "--format", "csv", "--data", tmp_path / "new") == table.read_bytes().decode()


def test_an_export_that_fails_leaves_the_last_good_one(run, backup, tmp_path):
    before = backup.read_bytes()
    with full_disk():
        assert "Cannot write" in run("export", "--data", tmp_path / "old", "-o", backup, code=2)
    assert backup.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"old", "backup.json"}


def test_an_export_from_a_damaged_database_is_whole_and_says_so(run, backup, tmp_path, caplog):
    database = tmp_path / "old" / FILE
    database.write_bytes(database.read_bytes().replace(b'"peg"', b'"qeg"'))
    assert run("export", "--data", tmp_path / "old").encode() == backup.read_bytes()
    assert f"{FILE} is damaged" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has files with no name")
def test_a_killed_export_leaves_nothing_and_clears_up_after_older_ones(tmp_path):
    (tmp_path / ".backup.json.123.part").touch()
    code = (
        "import os, pathlib, sys; from pegboard.store.transfer.output import replace_whole\n"
        "replace_whole(pathlib.Path(sys.argv[1]), (os._exit(9) if n else bytes(99_999) for n in range(2)))"
    )
    assert subprocess.call([sys.executable, "-c", code, tmp_path / "backup.json"]) == 9
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("board", ["none", "new", "earlier", "as a table"])
def test_a_backup_is_only_replaced_by_one_that_lacks_its_games_when_forced(run, backup, tmp_path, board):
    folder = tmp_path / ("old" if board == "as a table" else "other")
    if board == "new":
        Journal.open(folder, REPORTS).close()
    elif board == "earlier":
        run("import", backup, "--data", folder)
        with Journal.open(tmp_path / "old", REPORTS) as journal, board_on(journal) as press:
            press("2 P1")
        run("export", "--data", tmp_path / "old", "-o", backup)
    folder.mkdir(exist_ok=True)
    before = backup.read_bytes()
    command = "export", "--data", folder, "-o", backup, "--format", "csv" if board == "as a table" else "json"
    assert "--force" in run(*command, code=2)
    assert backup.read_bytes() == before
    run(*command, "--force")
    assert backup.read_bytes() != before


@pytest.mark.skipif(sys.platform == "win32", reason="The board is not reached by ssh there")
def test_only_an_export_that_leaves_the_card_counts_as_the_last_backup(backup, tmp_path):
    assert taken.last(tmp_path / "old") is None
    command = [sys.executable, "-m", "pegboard", "export", "--data", tmp_path / "old"]
    over_ssh = {name: value for name, value in os.environ.items() if name != "SSH_TTY"} | {
        "SSH_CONNECTION": "1"
    }
    subprocess.check_output(command, env=over_ssh)
    assert taken.last(tmp_path / "old").games == 1


@pytest.mark.parametrize(
    ("output", "words"),
    [
        (f"old/{FILE}", "own database"),
        (f"old/{COPY}", "second copy"),
        ("no/x.json", "Cannot write"),
        (".", "Cannot write"),
    ],
)
def test_a_bad_place_for_an_export_is_refused(run, backup, tmp_path, output, words):
    assert words in run("export", "--data", tmp_path / "old", "-o", tmp_path / output, code=2)


def test_import_says_how_to_stop_a_running_board(run, backup, tmp_path):
    with Journal.open(tmp_path / "new", REPORTS):
        assert "stop it first" in run("import", backup, "--data", tmp_path / "new", code=2)


def test_a_missing_file_is_named(run, tmp_path):
    assert "nothing.json" in run("import", tmp_path / "nothing.json", code=2)


def places_in(value):
    for key, inner in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(inner, list | dict):
            yield from places_in(inner)


@pytest.mark.parametrize("seed", range(trials(60)))
def test_an_altered_export_leaves_a_board_that_starts_and_reports(tmp_path, capsys, seed):
    dice, export = random.Random(seed), json.loads(FORMAT_1.read_bytes())
    game = dice.choice(export["games"])
    if seed % 2:
        del game["steps"][dice.randrange(len(game["steps"]) + 1) :]
    uuid = game["start"]["uuid"]
    export |= {"games": [game], "latest": uuid}
    holder, key = dice.choice(list(places_in(dice.choice([export, game["start"], export["choices"]]))))
    holder[key] = dice.choice(
        [None, 0, -1, 1, 2, 3, 9, 200, 10**30, 1.5, "", "x", True, [], {}, [0], [9, 9, 9]]
    )
    (tmp_path / "altered.json").write_text(json.dumps(export))
    data = ["--data", str(tmp_path / "new")]
    code = main(["import", str(tmp_path / "altered.json"), *data])
    with Journal.open(tmp_path / "new", REPORTS) as journal:
        assert (code, bool(journal.take_warning())) in ((0, False), (2, False))
        MockBoard(load_settings(chosen=journal.choices()), journal).close()
    assert [main([command, *data]) for command in ("history", "stats", "export")] == [0, 0, 0]
    assert main(["history", uuid, *data]) in (0, 2)


def test_a_dry_run_shows_every_change_and_makes_none_and_prefer_takes_the_backups(run, tmp_path):
    data = "--data", tmp_path / "new"
    with Journal.open(tmp_path / "new", REPORTS) as journal:
        players.set_tally(journal, ["Ann", "Zoé"], [1, 2])
        said = run("import", FORMAT_1, "--dry-run", *data).splitlines()
        assert games_in(journal) == []
    assert "Tally of Ann and Zoé: kept 1–2. The backup has 212–198." in said
    assert "Lives (Whist 22): changed from 10 to 2." in said
    assert run("import", FORMAT_1, *data).splitlines() == said[1:]
    assert "changed from 1–2 to 212–198" in run("import", FORMAT_1, "--prefer", "backup", *data)


def test_a_table_with_a_wrong_row_or_doubtful_dates_says_what_to_do(run, tmp_path):
    table, data = tmp_path / "games.csv", ("--data", tmp_path / "new")
    table.write_text("Date,Ann Score,Bo Score\n1/2/2020,121,90\n1/2/2020,121,x\n")
    assert "--dates dmy or --dates mdy" in run("import", table, *data, code=2)
    assert not (tmp_path / "new").exists()
    assert "row 3: x is not a score" in run("import", table, "--dates", "dmy", *data, code=2)
    assert "2020-02-01 Cribbage Ann 121, Bo 90" in " ".join(run("history", *data).split())


def test_keys_that_could_not_be_saved_end_with_an_error(tmp_path, capsys):
    (tmp_path / "keys.txt").write_text("P1 2 P2")
    with full_disk():
        code = main(["keys", str(tmp_path / "keys.txt"), "--data", str(tmp_path / "new")])
    assert (code, "could not all be saved" in capsys.readouterr().err) == (2, True)


def test_a_wrong_row_is_named_in_the_boards_language(tmp_path, capsys):
    (table := tmp_path / "games.csv").write_text("Ann Score,Bo Score\n121,90\n121,x\n")
    assert main(["import", str(table), "--data", str(tmp_path / "new"), "--set", "language=nl"]) == 2
    assert "Weggelaten: Rij 3: x is geen score" in capsys.readouterr().out
