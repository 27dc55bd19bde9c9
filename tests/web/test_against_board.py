"""The card table, by touch and by ear."""

import re

import pytest
from playwright.sync_api import expect

from pegboard.games.cribbage.opponent.prompts import BoardsTurn
from tests.support.browser import PHONE, click, open_tab, out_of_sight, serious_findings

PAD_WORDS = r"\b([Kk]ey|your button|OK|UNDO|CHECK|GO|MENU|Up:|Down:|is the ace)\b"
TWO_SEVENS = "cribbage.seed=191"


@pytest.fixture(autouse=True)
def board_moves_when_told(monkeypatch):
    monkeypatch.setattr(BoardsTurn, "pause", 3600)


def test_two_taps_start_a_game_and_each_tap_takes_the_card_that_was_meant(visit, serve):
    board = serve(TWO_SEVENS)
    page = visit(board.url, PHONE)
    page.get_by_role("button", name="Play the board").click()
    click(page, "Board")
    hand = page.get_by_role("group", name="Your cards").get_by_role("button")
    expect(hand).to_have_count(6)
    dealt = board.state["hand"]
    assert {"7H", "7S"} < set(dealt[2:])
    expect(page.locator(".camera")).to_be_hidden()

    open_tab(page, "Coach")
    expect(page.locator(".coach .own .card")).to_have_count(6)
    expect(page.get_by_label("Their crib")).to_be_checked()
    open_tab(page, "Board")

    hand.first.dblclick(delay=150)
    expect(hand).to_have_count(5)
    hand.first.press("Enter")
    expect(hand).to_have_count(4)
    expect(hand.first).to_be_focused()
    board.press("OK")
    expect(page.locator(".ask")).to_contain_text("Your turn")
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(
        "() => { moved = []; Element.prototype.animate = function () { moved.push(this.dataset.card) } }"
    )
    page.get_by_role("button", name="7 of spades").click()

    expect(page.locator(".pile").get_by_role("img")).to_have_accessible_name("7 of spades")
    expect(page.locator(".pile .total b")).to_have_text("7")
    assert board.state["hand"] == [card for card in dealt[2:] if card != "7S"]
    assert "7S" in page.evaluate("moved")
    assert (out_of_sight(page), serious_findings(page)) == ([], [])


@pytest.mark.long
@pytest.mark.firefox
def test_a_whole_game_by_ear_with_the_enter_key_alone(visit, serve):
    board = serve("cribbage.opponent=easy", "cribbage.seed=1", "cribbage.target=31")
    page = visit(board.url + "#scoreboard")
    heard = []

    def hear(act):
        before = board.daemon.snapshot().speech.number
        said = page.locator("#said").evaluate_handle("(region) => region.firstChild")
        act()
        page.wait_for_function("(was) => document.getElementById('said').firstChild !== was", arg=said)
        assert board.daemon.snapshot().speech.number > before
        expect(page.locator("#said")).to_have_text(board.daemon.snapshot().told(by_touch=True)["announced"])
        heard.append(page.locator("#said").text_content())

    page.get_by_role("button", name="Play the board").press("Enter")
    expect(page.get_by_role("heading", name="Who deals first?")).to_be_focused()
    page.keyboard.press("Tab")
    hear(lambda: page.keyboard.press("Enter"))
    while "wins" not in heard[-1]:
        assert board.state["refused"] is None
        if page.locator(".ask", has_text="The board's turn").count():
            hear(lambda: board.press("OK"))
            continue
        focus = page.locator(".stage button:focus:not([aria-disabled])")
        if "own-" in focus.get_attribute("id"):
            # Whatever can be played has been named, since the board last moved.
            assert focus.get_attribute("aria-label") in " ".join(heard[-2:])
        hear(lambda: page.keyboard.press("Enter"))

    told = " ".join(heard)
    for words in ("Throw two cards", "Board laid", "Points in your hand?", "Fifteen two"):
        assert words in told
    assert not re.search(PAD_WORDS, told)
    assert board.state["phase"] == "over"
