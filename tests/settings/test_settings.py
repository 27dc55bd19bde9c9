import pytest

from pegboard.common.errors import PegboardError
from pegboard.service.config import default_settings, load_settings
from pegboard.settings.change import flattened

FILE = (
    'language = "fr"\nnames = ["Zoë", "Bo"]\n[cribbage]\nplayers = 3\ncheck = "cards"\n[sound]\non = false\n'
)


@pytest.fixture
def config(tmp_path):
    def write(content):
        path = tmp_path / "config.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_each_source_overrides_the_one_before(config):
    chosen = {"cribbage.players": 4, "cribbage.check": "challenge"}
    values = flattened(load_settings(config(FILE), ["cribbage.players=2"], chosen))

    assert [values[name] for name in ("game", "language", "cribbage.check", "cribbage.players")] == [
        "cribbage",
        "fr",
        "challenge",
        2,
    ]


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("utf-16-be"),
        FILE.encode("utf-32"),
        FILE.encode("cp1252"),
        FILE.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.replace("ë", "e\N{COMBINING DIAERESIS}").encode(),
        FILE.upper().replace("ZOË", "Zoë").replace("BO", "Bo").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(config, saved):
    read = flattened(load_settings(config(saved)))
    assert read == flattened(load_settings(config(FILE))) != flattened(default_settings())


@pytest.mark.parametrize(
    ("flag", "name", "value"),
    [
        ("game=whist22", "game", "whist22"),
        ("Cribbage.Game_Points=[1,2,4]", "cribbage.game_points", (1, 2, 4)),
        ("ascenseur.repeat_turn=True", "ascenseur.repeat_turn", True),
        ('names=["Ann","Bo"]', "names", ("Ann", "Bo")),
        ("names=[Ann, Bo]", "names", ("Ann", "Bo")),
        ("leds.port=/dev/ttyACM1", "leds.port", "/dev/ttyACM1"),
    ],
)
def test_a_flag_is_read_as_toml_or_else_as_a_bare_string(flag, name, value):
    assert flattened(load_settings(flags=[flag]))[name] == value


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("cribbage.playrs=3", ["cribbage.playrs", "cribbage.players"]),
        ("players=3", ["cribbage.players"]),
        ("game=ascenseur players=3", ["ascenseur.players"]),
        ("missed=lost", ["cribbage.missed"]),
        ("cribbage.check=hand", ["cribbage.check", '"hands"']),
        ("game=wist", ['"whist22"']),
        ("language=de", ["en, fr, nl"]),
        ("cribbage.players=two", ["cribbage.players", "whole number"]),
        ("cribbage.players=true", ["cribbage.players"]),
        ("cribbage.players=5", ["cribbage.players = 5", "2 to 4"]),
        ("cribbage.players=3 cribbage.variant=five-card", ["cribbage.players", "cribbage.variant"]),
        ("cribbage.target=61 cribbage.head_start=[61,0]", ["cribbage.head_start", "cribbage.target"]),
        ("cribbage.head_start=[0,0,5]", ["cribbage.head_start", "cribbage.players"]),
        ("cribbage.game_points=[1,2]", ["three numbers"]),
        ("cribbage.target=0", ["1 to 999"]),
        ("ascenseur.players=9", ["2 to 8"]),
        ("ascenseur.top=14", ["ascenseur.top", "1 to 13"]),
        ("whist22.players=5 whist22.top=5", ["whist22.top", "1 to 4"]),
        ("whist22.lives=0", ["whist22.lives"]),
        ("leds.brightness=9", ["1 to 5"]),
        ("leds.colours=[1]", ["colour such as"]),
        ("names=Bartholomew-Alexander", ["21 letters", "to 20"]),
        ("names=Ann,ann", ["twice"]),
        ("pins.buzzer=17", ["pins.buzzer", "pins.buttons"]),
        ("language", ["NAME=VALUE"]),
        ("cribbage=3", ["cribbage"]),
    ],
)
def test_a_bad_setting_is_named_with_its_cure(flags, named):
    with pytest.raises(PegboardError) as error:
        load_settings(flags=flags.split())
    assert [text for text in named if text not in str(error.value)] == []
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("players = = 3", "line 1"),
        (b"\x89PNG\0\0\0", "not a text file"),
        ("#" * 70_000, "limit"),
        ("a=" + "[" * 9000, "deep"),
    ],
    ids=["broken", "binary", "huge", "nested"],
)
def test_a_file_that_is_not_settings_is_refused(config, content, cause):
    with pytest.raises(PegboardError, match=cause):
        load_settings(config(content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(PegboardError, match=r"nowhere\.toml"):
        load_settings(tmp_path / "nowhere.toml")


def test_an_old_choice_that_no_longer_fits_does_not_stop_the_board(config):
    settings = load_settings(
        config(FILE), chosen={"cribbage.variant": "five-card", "language": "nl", "gone": 1}
    )
    assert (settings.rules["cribbage"].variant, settings.language) == ("six-card", "nl")


def test_a_dotted_name_written_inside_a_table_is_told_where_it_goes(config):
    with pytest.raises(PegboardError, match=r"upside_down under \[display\]"):
        load_settings(config("[web]\ndisplay.upside_down = true"))


@pytest.mark.parametrize(
    ("flag", "meant"),
    [
        ("language=xx", None),
        ("language=de", None),
        ("language=French", '"fr"'),
        ("language=nl_BE", '"nl"'),
        ("game=poker", None),
        ("game=crib", '"cribbage"'),
        ("cribbage.check=never", None),
        ("cribbage.variant=seven-card", None),
        ("cribbage.variant=fivecard", '"five-card"'),
        ("cribbage.banana=1", None),
        ("banana=1", None),
        ("cribage.playrs=3", "cribbage.players"),
        ("whist.top=3", "whist22.top"),
        ("lang=fr", "language"),
    ],
)
def test_only_what_is_near_is_suggested(flag, meant):
    with pytest.raises(PegboardError) as error:
        load_settings(flags=[flag])
    assert (str(error.value).partition("did you mean ")[2].partition("?")[0] or None) == meant


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a." * 30_000 + "a = 1", "line 1 has a name with far too many dots"),
        ("\n[" + '"a".' * 15_000 + "a]", "line 2 has a name with far too many dots"),
        ("language = {" + "a." * 30_000 + "a = 1}", "too many dots"),
        ("language = 0x" + "f" * 6000, "too many digits"),
        ("cribbage.target = " + "9" * 6000, "too many digits"),
        ("cribbage.head_start = [0b" + "1" * 30_000 + "]", "too many digits"),
        ("cribbage.target = " + "9" * 50, "far too large"),
        ("game = " + "[" * 200 + "]" * 200, "nested too deep"),
        ('language = "fr"\nLanguage = "nl"', "twice"),
    ],
    ids=lambda value: value[:24],
)
def test_an_outsize_file_gets_a_short_error(config, content, cause):
    path = config(content)
    with pytest.raises(PegboardError, match=cause) as error:
        load_settings(path)
    assert len(str(error.value).replace(str(path), "")) < 200


def test_an_outsize_flag_gets_a_short_error():
    with pytest.raises(PegboardError, match=r"cribbage.target = .{60} is not right"):
        load_settings(flags=["cribbage.target=0x" + "f" * 6000])


def test_dots_and_digits_in_a_comment_are_no_fault(config):
    assert load_settings(config(f"# {'.' * 99} {'1' * 200}\n{FILE}")) == load_settings(config(FILE))
