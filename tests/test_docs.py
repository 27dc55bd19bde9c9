"""What the docs show is run, so that they stay true."""

import doctest
import re
import shlex
import tomllib
from contextlib import closing

import pytest

from pegboard.cli.main import COMMANDS, main
from pegboard.service.config import default_settings, load_settings
from pegboard.settings.change import flattened
from pegboard.settings.sources import from_flags
from tests.support.outside import ROOT
from tests.support.play import BareTable, Board
from tests.support.seeing import play

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Their output depends on nothing stored.
PLAIN_COMMANDS = ("score", "peg", "trick", "discard", "odds")


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(kind):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(re.findall(rf"(?ms)^```{kind}\n(.*?)^```", text_of(page)), 1)
    ]


def examples():
    found = (
        re.findall(r"(?m)^\$ pegboard (.*)\n((?:(?!\$ ).*\n)*)", block.values[0])
        for block in blocks("console")
    )
    return [example for block in found for example in block if example[0].split()[0] in PLAIN_COMMANDS]


@pytest.mark.parametrize("block", blocks("keys"))
def test_each_line_of_keys_leads_to_the_screen_that_it_quotes(block):
    lines = block.splitlines()
    flags = lines.pop(0).removeprefix("#").split() if block.startswith("#") else []
    with closing(Board(**from_flags(flags))) as board:
        for line in lines:
            keys, comment = line.split("#", 1)
            assert play(board, keys).refused is None
            assert board.says(re.search(r'"(.*)"$', comment)[1]), f"{line} shows {board.screen}"


@pytest.mark.parametrize(("command", "output"), examples())
def test_each_command_prints_what_is_shown(capsys, command, output):
    main(shlex.split(command))
    assert capsys.readouterr().out.strip() == output.strip()


@pytest.mark.parametrize("block", blocks("python"))
def test_each_python_example_gives_what_is_shown(block):
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    )
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("toml"))
def test_each_settings_file_loads(tmp_path, block):
    (tmp_path / "config.toml").write_text(block, encoding="utf-8")
    assert flattened(load_settings(tmp_path / "config.toml")) != flattened(default_settings())


def test_the_settings_page_has_every_setting_with_its_default():
    rows = dict(re.findall(r"(?m)^\| `([a-z0-9_.]+)` \|(.*?)\|", text_of(ROOT / "docs" / "settings.md")))
    defaults = flattened(default_settings())

    assert rows.keys() == defaults.keys()
    for name, shown in rows.items():
        if shown.strip():
            value = tomllib.loads(f"value = {shown.strip(' `')}")["value"]
            assert (tuple(value) if isinstance(value, list) else value) == defaults[name]


def test_the_commands_page_has_every_command_and_every_field_of_the_state():
    fields = BareTable().state.keys()
    assert fields == BareTable(game="whist22").state.keys()
    page = text_of(ROOT / "docs" / "commands.md")
    assert [name for name in (*COMMANDS, *fields) if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []
