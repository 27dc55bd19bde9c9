"""The page on small screens and old browsers, and with long names."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from pegboard.common.names import MAX_LETTERS
from pegboard.web import files
from tests.support.browser import (
    LAPTOP,
    PHONE,
    SIDEWAYS,
    open_tab,
    out_of_sight,
    overflow,
)
from tests.support.served import short_game

pytestmark = pytest.mark.long

LONG_NAMES = [f"{'W' * (MAX_LETTERS - 1)}{letter}" for letter in "ABCDEFGH"]
SPILLING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent)"""
OLD_AND_LOCKED_DOWN = """
  localStorage.setItem("pegboard.tour", "seen"); // as release 1.0.0 left it
  Object.defineProperty(window, "sessionStorage", { get() { throw new Error("Denied") } });
  delete window.AudioContext;
"""


def test_the_whole_count_of_29_shows_on_a_low_laptop(visit, serve):
    board = serve("cribbage.players=3")
    board.press("P1 1 P1 OK 2 9 P2 5 5 5 5 J J OK")
    page = visit(board.url)
    page.set_viewport_size({"width": 1280, "height": 600})

    expect(page.locator(".verdict li").last).to_contain_text("29")
    assert out_of_sight(page, ".verdict li") == []


@pytest.mark.parametrize(("players", "device"), [(5, LAPTOP), (8, PHONE)])
def test_the_longest_names_fit_the_sheet_and_every_panel(visit, serve, players, device):
    board = serve("game=ascenseur", f"ascenseur.players={players}", "ascenseur.top=1", "ascenseur.order=up")
    board.choose({"names": LONG_NAMES[:players]})
    board.press("P1" + " 0 OK" * players + " 1 OK" + " 0 OK" * (players - 1))
    page = visit(board.url, device)

    def nothing_spills(ready):
        expect(page.locator(ready).first).to_be_visible()
        assert (page.evaluate(SPILLING, ".panel, .scrolls, th"), overflow(page)[0]) == ([], 0)

    nothing_spills(".sheet.on-end")
    expect(page.locator(".sheet thead th")).to_have_text(["Round", *LONG_NAMES[:players]])
    open_tab(page, "Statistics")
    nothing_spills(".tally")
    open_tab(page, "History")
    nothing_spills(".games a")
    page.locator(".games a").click()
    nothing_spills(".sheet.on-end")


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS])
def test_no_name_is_broken_within_a_word_beside_a_high_score(visit, serve, device):
    board = serve('names=["Wilhelmina", "Jean-François"]', "cribbage.head_start=[110,110]")
    board.press("P1")
    page = visit(board.url, device)
    page.evaluate("document.body.style.overflowWrap = 'normal'")

    for keys, sides in (("", "large"), ("MENU", "small")):
        board.press(keys)
        expect(page.locator(".play")).to_have_attribute("data-sides", sides)
        assert page.evaluate(SPILLING, ".half bdi") == []


def test_badges_leave_a_name_whole_beside_a_built_boards_track(visit, serve):
    board = serve("cribbage.check=challenge", 'names=["Margaret", "Bo"]', virtual=False)
    board.press(f"{short_game()} P1")
    page = visit(f"{board.url}#keypad", PHONE)

    expect(page.locator(".scores .badge")).to_have_count(3)
    assert len({name.bounding_box()["height"] for name in page.locator(".scores bdi").all()}) == 1


def test_the_sheet_has_a_line_for_a_moved_peg_and_says_who_is_out_live_and_in_history(visit, serve):
    board = serve("game=whist22", "whist22.players=3", "whist22.lives=2", "whist22.top=2")
    board.press("P1 0 OK 0 OK 0 OK 2 OK 0 OK 0 OK")
    board.menu("Move a peg", "Player 1", "Forward")
    board.press("1 OK")
    page = visit(board.url)
    lines = ["1 (2)0/0 22/0 ×0/0 2", "±+1 3"]

    expect(page.locator(".sheet tbody tr")).to_have_text(["2 (1)", *lines[::-1]])
    expect(page.locator(".scores .out")).to_have_count(1)
    board.menu("New game", "End it")
    board.press("OK")
    open_tab(page, "History")
    page.locator(".games a").click()
    expect(page.locator(".sheet tbody tr")).to_have_text(lines)


def test_an_old_and_locked_down_browser_plays_and_draws(visit, serve, tmp_path, monkeypatch):
    older = shutil.copytree(files.STATIC, tmp_path / "as an old browser reads it")
    for sheet in older.rglob("*.css"):
        sheet.write_bytes(re.sub(rb"color-mix|cq[wh]|container-type", b"unknown", sheet.read_bytes()))
    monkeypatch.setattr(files, "STATIC", older)
    board = serve(
        "cribbage.check=challenge",
        'leds.colours=["ff0000", "0000ff", "ffffff", "00ff00", "ffff00", "00ffff", "ff00ff", "888888"]',
    )
    board.press(short_game())
    page = visit(board.url)
    page.add_init_script(OLD_AND_LOCKED_DOWN)
    page.reload()

    expect(page.locator(".lane").first).to_have_css("stroke", "rgb(255, 0, 0)")
    expect(page.locator(".hint")).to_contain_text("Show me how")
    page.get_by_role("link", name="Big scores").click()
    page.keyboard.type("ioo")
    expect(page.locator(".score")).to_have_text(["0", "2"])
    assert page.locator(".score").first.bounding_box()["height"] > 60
    open_tab(page, "History")
    page.locator(".games a").click()
    expect(page.locator(".chart .series").first).to_have_css("stroke", "rgb(255, 0, 0)")
