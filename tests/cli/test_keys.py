import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from pegboard.cli.keyfile import MAX_BYTES, lines_as_they_come, steps_in
from pegboard.cli.main import main
from pegboard.common.paths import default_data
from pegboard.common.records import Chosen
from pegboard.games.registry import REPORTS
from pegboard.store.journal import Journal

DEAL = "P1 2 P2 1 P1  # déjà vu\nOK 8 P2\n5 4 6 9 K\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.fixture
def keys(monkeypatch, capsys):
    """Runs the command on that input. Gives its exit code, its lines, and its error lines."""

    def run(text, *arguments):
        data = text.encode() if isinstance(text, str) else text
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main(["keys", *map(str, arguments)])
        out, err = capsys.readouterr()
        return (
            code,
            [json.loads(line) if "--json" in arguments else line for line in out.splitlines()],
            err.splitlines(),
        )

    return run


def test_the_result_shows_the_screen_and_the_scores(keys):
    code, lines, _ = keys(DEAL, "--set", "names=Ann,Bo")
    assert code == 0
    assert "It is 9" in "".join(lines)
    assert lines[-1] == "Scores: Ann: 1, Bo: 10"


def test_json_is_one_line_with_the_leds_read_back(keys):
    _, [state], _ = keys(DEAL, "--json")
    assert state["verdict"] == {"claimed": 8, "actual": 9}
    assert [len(lane) for lane in state["leds"]] == [123] * 3
    assert [hole for hole, colour in enumerate(state["leds"][1][:122]) if colour != "000000"] == [2, 10]
    assert keys(DEAL, "--json", "--set", "leds.order=brg")[1] == [state]


def test_each_gives_a_line_a_key_and_a_refusal_is_no_error(keys):
    code, states, _ = keys("p1 a 9 p3", "--json", "--each")
    assert (code, [bool(state["refused"]) for state in states]) == (0, [False, False, False, True])


def test_no_keys_give_the_start_screen(keys):
    assert [state["phase"] for state in keys("# nothing", "--json")[1]] == ["start"]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_line_end_and_case_reads_the_same(keys, tmp_path, encoding, line_end):
    data = DEAL.lower().replace("\n", line_end).encode(encoding)
    (tmp_path / "keys").write_bytes(data)
    assert keys(data, "--json") == keys("", tmp_path / "keys", "--json") == keys(DEAL, "--json")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_line_is_pressed_when_it_ends_however_its_bytes_arrive(encoding):
    stream = io.BytesIO("P1\r\n\r\nt 12\r\nnope".encode(encoding))
    pressed = steps_in(lines_as_they_come(lambda: stream.read(1), "it"), "it", settings=None, folder=None)
    assert next(pressed) == "P1"
    assert stream.tell() <= len("P1\r\n".encode(encoding))
    assert [next(pressed) for _ in range(3)] == ["0", "1", "2"]
    with pytest.raises(Exception, match="line 4: 'nope'"):
        next(pressed)


def test_another_program_can_hold_a_conversation_with_it():
    command = [sys.executable, "-m", "pegboard", "keys", "--json", "--each"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for key in ("P1", "2", "P2"):
            print(key, file=process.stdin, flush=True)
            state = json.loads(process.stdout.readline())
    assert (state["scores"], process.returncode) == ([0, 2], 0)


def test_a_bad_name_in_a_file_is_refused_by_line_before_any_key_is_stored(keys, tmp_path):
    (tmp_path / "keys").write_text("P1 2 P2\nUNOD\n")
    code, lines, [error] = keys("", tmp_path / "keys", "--each", "--data", tmp_path / "games")
    assert (code, lines) == (2, [])
    assert "line 2: 'UNOD' is not a key: did you mean UNDO?" in error
    assert not (tmp_path / "games").exists()


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        ("P4", [], "'P4' is not a key"),
        ("²", [], "is not a key"),
        (b"P1 \0\1\2", [], "not text"),
        ("1" * 2 * MAX_BYTES, [], "limit of 1,000,000"),
        ("", ["no-such-file"], "Cannot read no-such-file"),
        ("", ["--png", "no/such/folder.png"], "Cannot write"),
        ("", ["--set", "langauge=fr"], "did you mean language"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_input_gets_one_line(keys, text, arguments, words):
    code, lines, [error] = keys(text, *arguments)
    assert (code, lines) == (2, [])
    assert words in error


def test_a_file_past_the_limit_is_refused(keys, tmp_path):
    (tmp_path / "keys").write_text("1" * (MAX_BYTES + 1))
    assert "limit" in keys("", tmp_path / "keys")[2][0]


def test_with_data_it_carries_on_and_without_it_reads_and_keeps_nothing(keys):
    with Journal.open(default_data(), REPORTS) as journal:
        journal.append([Chosen("cribbage.players", 3)])
    keys("P1 2 P2", "--data", default_data())
    assert keys("P1 4 P1", "--json")[1][0]["scores"] == [4, 0]
    assert keys("3 P3", "--json", "--data", default_data())[1][0]["scores"] == [0, 2, 3]


@pytest.mark.parametrize("flag", ["--png", "--wav"])
@pytest.mark.parametrize("name", ["games.sqlite3", "games.copy", "games.latest"])
def test_no_output_replaces_a_file_of_the_games(keys, tmp_path, flag, name):
    (tmp_path / name).write_text("games")
    assert keys(DEAL, flag, tmp_path / name)[0] == 2
    assert (tmp_path / name).read_text() == "games"


def test_png_is_the_screens_own_pixels(keys, tmp_path):
    pictures = []
    for driver in ("ssd1309", "sh1106"):
        keys(DEAL, "--png", tmp_path / driver, "--set", f"display.driver={driver}")
        with Image.open(tmp_path / driver) as image:
            assert (image.format, image.size, image.getextrema()) == ("PNG", (128, 64), (0, 255))
            pictures.append(image.tobytes())
    assert pictures[0] == pictures[1]
