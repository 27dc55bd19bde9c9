"""The scoring view."""

import os

import pytest
from playwright.sync_api import expect

from pegboard.games.cribbage.opponent.prompts import BoardsTurn
from tests.support.browser import (
    DEVICES,
    LAPTOP,
    PHONE,
    SIDEWAYS,
    click,
    expect_scores,
    out_of_sight,
    overflow,
    resize,
    serious_findings,
)
from tests.support.play import Board
from tests.support.seeing import laid, play
from tests.support.waiting import eventually

NAMES = 'names=["Ann", "Bo"]'
PLAYED = "4H@.3,.2 7H@.3,.8 6C@.36,.2 7S@.36,.8 2D@.42,.8 9S@.42,.2 8C@.48,.8 KD@.48,.2"
CRIB = "JC@.7,.8 3S@.76,.8 3D@.82,.8 9H@.88,.8"
DOUBTED = f"P1; SEE 5D@.5,.5; {laid(PLAYED, '5D@.5,.5')} P1 P2 8 P2 8 P1; SEE 5D@.5,.5 {PLAYED} {CRIB}"


def pick(page, *codes):
    for code in codes:
        page.locator(f"#pick-{code}").click()
        expect(page.locator(f'.told [data-card^="{code[0]}"]').first).to_be_visible()


@pytest.mark.firefox
def test_a_phone_asks_one_question_and_then_pegs_as_on_wood_and_checks_a_hand(visit, serve):
    board = serve(NAMES, "cribbage.target=31")
    page = visit(board.url, PHONE)
    expect(page.locator(".way > :last-child b")).to_have_text(
        ["Real cards", "Play the board", "Another game"]
    )
    assert out_of_sight(page) == []
    page.get_by_role("button", name="Real cards").click()
    click(page, "Ann")

    click(page, "+2 Bo")
    expect_scores(page, 0, 2)
    page.get_by_role("button", name="+1 Ann").click(click_count=3)
    expect_scores(page, 3, 2)
    click(page, "Undo")
    expect_scores(page, 2, 2)
    assert board.state["back_pegs"] == [0, 0]
    click(page, "Turn")
    expect(page.locator(".side").first).to_have_css("rotate", "180deg")
    click(page, "More Bo")
    click(page, "12")
    expect_scores(page, 2, 14)
    assert (out_of_sight(page), serious_findings(page)) == ([], [])

    page.get_by_text("Entries", exact=True).click()
    expect(page.locator(".entries li").first).to_contain_text("Bo pegged 12")

    click(page, "Check this hand")
    click(page, "a hand")
    pick(page, "5D", "4H", "6H", "9H")
    assert out_of_sight(page) == []
    pick(page, "KH")
    # The suits are known, so the flush is counted without a question.
    expect(page.get_by_role("heading", name="1 short")).to_be_visible()
    expect(page.locator(".counted li").last.get_by_role("img")).to_have_text(["4♥︎", "6♥︎", "9♥︎", "K♥︎"])
    assert out_of_sight(page) == []
    go_on, tools = (page.locator(part).bounding_box() for part in (".ways .strong", ".tools"))
    assert tools["y"] - go_on["y"] - go_on["height"] < 15
    click(page, "go on")

    board.press("2 0 P2")
    expect(page.get_by_role("heading", name="Bo wins")).to_be_visible()
    click(page, "next game")
    click(page, "Bo")
    expect(page.locator(".side .badge")).to_have_text(["match 0", "deals", "match 1"])


def test_a_trick_game_has_a_sheet_and_a_stepper(visit, serve):
    board = serve("ascenseur.players=8")
    page = visit(board.url, PHONE)
    page.get_by_role("button", name="Another game").click()
    click(page, "Ascenseur")
    click(page, "Player 1")

    click(page, "One more")
    click(page, "One more")
    click(page, "OK")
    expect(page.locator(".round tbody tr").nth(1).get_by_role("cell")).to_have_text(["1", "", "0"])
    assert (out_of_sight(page), serious_findings(page)) == ([], [])
    expect(page.locator(".camera")).to_be_hidden()
    board.press("1 OK " + "0 OK " * 6 + "1 OK " + "0 OK " * 7)

    expect_scores(page, 10, 11, -1, 10, 10, 10, 10, 10)
    expect(page.locator(".round .seat")).to_have_text(list("12345678"))
    first_round = page.locator(".sheet tbody tr").last
    expect(first_round.get_by_role("rowheader")).to_have_text("1 (1)")
    expect(first_round.get_by_role("cell")).to_have_text(["0/0 10", "1/1 11", "0/1 -1", *["0/0 10"] * 5])
    assert page.locator(".sheet").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    assert overflow(page)[0] == 0


@pytest.mark.long
def test_a_doubt_shows_with_its_cards_in_every_view_and_moves_no_button(visit, serve, tmp_path):
    play(Board(tmp_path / "board-0", check="challenge"), DOUBTED).close()
    board = serve()
    assert board.state["doubt"] == {"lane": 2, "pegged": 9, "due": 10}
    page = visit(board.url + "#keypad")
    cards = page.locator(".stage .shown .card")

    def shows_it():
        expect(cards).to_have_text(["5♦︎", "4♥︎", "6♣︎", "9♠︎", "K♦︎"])
        expect(page.get_by_role("heading", name="Bo pegged 9")).to_be_in_viewport()

    shows_it()
    page.get_by_role("link", name="Big scores").click()
    for device in (LAPTOP, SIDEWAYS, PHONE):
        resize(page, device)
        shows_it()
        assert out_of_sight(page) == []
    assert serious_findings(page) == []
    place = page.get_by_role("button", name="+2 Bo").bounding_box()
    click(page, "make it 10")
    expect_scores(page, 9, 10)
    assert page.get_by_role("button", name="+2 Bo").bounding_box() == pytest.approx(place, abs=1)


@pytest.mark.long
def test_real_cards_are_scored_by_keyboard_and_by_ear_to_the_win(visit, serve):
    board = serve(NAMES, "cribbage.check=hands", "cribbage.target=16")
    page = visit(board.url + "#scoreboard")
    page.get_by_role("button", name="Real cards").press("Enter")
    steps = {
        "Ann": "Ann deals",
        "+2 Bo": "Bo pegged 2",
        "+3 Ann": "Ann pegged 3",
        "count the hands": "Bo's hand?",
        "8": "Bo claims 8",
        "5 of diamonds": "5 of diamonds",
        "4 of hearts": "4 of hearts",
        "6 of clubs": "6 of clubs",
        "9 of spades": "9 of spades",
        "king of diamonds": "1 short. It is 9",
        "go on": "Ann's hand?",
        "16": "Ann claims 16",
        "5 of hearts": "5 of hearts",
        "jack of diamonds": "jack of diamonds",
        "5 of clubs": "5 of clubs",
        "2 of clubs": "Ann wins",
    }
    for name, words in steps.items():
        page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(page.locator("#said")).to_contain_text(words, ignore_case=True)
        expect(page.locator(".play :focus")).to_have_count(1)
    # The starter's suit was kept from the first hand, so nobs needed no question.
    assert board.state["verdict"] == {"claimed": 16, "actual": 15}


def test_the_second_click_of_a_double_one_pegs_nothing_that_has_come_under_it(visit, serve):
    board = serve(NAMES, "cribbage.check=challenge", "cribbage.target=16")
    board.press("P1")
    page = visit(board.url, PHONE)

    def twice(name, *scores):
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        page.mouse.move(box["x"] + 10, box["y"] + 10)
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect_scores(page, *scores)

    twice("More Bo", 0, 0)
    twice("14", 0, 14)
    click(page, "More Bo")
    twice("Cancel", 0, 14)
    twice("+2 Bo", 0, 16)
    click(page, "next game")
    eventually(lambda: board.state["phase"] == "start")
    assert board.ask("/page/history").json["games"][0]["scores"] == [0, 16]


def test_a_quick_second_tap_counts_on_another_card_and_on_undo(visit, serve):
    board = serve(NAMES, "cribbage.check=hands")
    board.press("P1 1 P1 OK 9 P2")
    page = visit(board.url, PHONE)

    def double(*targets):
        """A phone may take two quick taps for a double one, even a finger's width apart."""
        for count, target in enumerate(targets, 1):
            page.locator(target).hover()
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)

    double("#pick-5D", "#pick-4D")
    expect(page.locator(".told [data-card]")).to_have_count(2)
    double("#undo", "#undo")
    expect(page.locator(".told [data-card]")).to_have_count(0)


def test_a_screen_reader_hears_of_the_buttons_or_the_keys_that_the_view_has(visit, serve):
    board = serve(NAMES, "cribbage.check=challenge")
    board.press("P1")
    page = visit(board.url, PHONE)
    steps = {
        "+2 Bo": "Bo pegged 2. Tap your side to peg.",
        "Check this hand": "Bo claims 2. A hand. A crib. A card in the play. What was it for?",
        "a hand": "Pick the starter.",
        "Menu": "Menu. Entries.",
        "New game": "New game. Abandon this game.",
        "Abandon this game": "Abandon it? Nobody wins, and the game is not counted. Buttons: yes, no.",
    }
    for name, words in steps.items():
        click(page, name)
        expect(page.locator("#said")).to_have_text(words)

    page.get_by_role("link", name="Keypad").click()
    click(page, "OK")
    expect(page.locator("#said")).to_contain_text("Dealer: your button")


@pytest.mark.long
def test_beside_a_built_board_a_tablet_is_read_at_two_metres(serve, visit):
    board = serve(
        "cribbage.players=4", "cribbage.target=150", 'names=["Ann", "<b>Bo", "Cy", "Di"]', virtual=False
    )
    board.press("P1 9 P1")
    page = visit(f"{board.url}#scoreboard")
    page.set_viewport_size({"width": 1024, "height": 768})
    expect_scores(page, 9, 0)

    size = "all => Math.min(...all.map((it) => parseFloat(getComputedStyle(it).fontSize)))"
    # On a ten-inch tablet, 50 pixels make a capital 7 mm high: at two metres, over twice an eye test's line.
    assert page.locator(".play :is(bdi, .news)").evaluate_all(size) >= 50
    assert page.locator(".score").evaluate_all(size) >= 100
    assert page.locator(".holes").first.get_attribute("d").count("M") == 151
    board.press("9 P2 " * 17)
    expect(page.get_by_role("heading", name="<b>Bo+Di win")).to_be_visible()
    expect(page.locator(".side .badge").nth(1)).to_have_text("win")
    assert (out_of_sight(page), serious_findings(page)) == ([], [])


SIX = "cribbage.players=6", "cribbage.teams=3"
GAMES = {
    "six": (*SIX, "cribbage.check=challenge", "cribbage.target=9", "language=fr"),
    "hands": ("cribbage.check=hands", "cribbage.players=4", "cribbage.missed=muggins", "cribbage.target=15"),
    "lowball": ("cribbage.check=cards", "cribbage.lowball=true", "cribbage.target=5", "language=nl"),
    "the board": ("cribbage.opponent=easy", "cribbage.seed=1", "cribbage.target=18"),
    "ascenseur": ("game=ascenseur", "ascenseur.players=3", "ascenseur.top=2", "ascenseur.order=up"),
    "whist22": ("game=whist22", "whist22.players=3", "whist22.lives=1", "whist22.top=2"),
}
CHECKED_ELSEWHERE = ("points", "number", "felt")
EVERY_SIZE = os.environ.get("PEGBOARD_SIZES") == "all"


def what_to_tap(board, taps):
    """What a player might tap next. Nothing, while it is the board's turn."""
    scene, state = board.daemon.snapshot().scenes()["scene"], board.state
    takes = (scene["touch"] or {}).get("takes")
    if state["refused"]:
        return ["#way-GO"] if state["game"] == "cribbage" else ["#oneMore", "#enter"]
    if any(card["playable"] for card in (scene["cards"] or {}).get("hand", ())):
        return [".own button:not([aria-disabled])"]
    if takes == "card":
        return [f"#pick-{'5T4J6Q7K893'[taps % 11]}{'SHCD'[taps // 11 % 4]}"]
    if takes == "points" and not scene["title"] and (len(state["scores"]) > 2 or taps % 4 < 2):
        return [".amounts button:nth-child(3)"]
    if scene["typed"] is not None and takes != "points":
        return ["#number-4" if takes else "#enter"]
    return ["#way-OK, #way-GO"] if scene["hints"] else []


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES if EVERY_SIZE else ["six", "lowball", "whist22"])
def test_each_game_is_tapped_to_its_end_with_all_of_it_in_view(visit, serve, game, monkeypatch):
    """Those that no other test plays out, on a phone. PEGBOARD_SIZES=all tries every game at every size."""
    monkeypatch.setattr(BoardsTurn, "pause", 3600)
    board = serve('names=["Wilhelmina", "Jean-François", "Bo"]', *GAMES[game])
    board.press("1 OK")
    device = (PHONE, SIDEWAYS)[list(GAMES).index(game) % 2]
    page, checked = visit(board.url + "#scoreboard", device), set(CHECKED_ELSEWHERE)
    expect(page.locator("body")).to_have_attribute("data-line", "open")

    for taps in range(200):
        for size in DEVICES if EVERY_SIZE else ():
            resize(page, size)
            assert out_of_sight(page) == [], size
        assert out_of_sight(page) == []
        if (kind := page.locator(".stage").get_attribute("data-kind")) not in checked:
            checked.add(kind)
            assert serious_findings(page) == []
        if board.state["phase"] == "over":
            won = page.locator(".play :is(.side, tbody tr)").evaluate_all(
                "all => all.flatMap((it, side) => it.querySelector('.wins') ? side + 1 : [])"
            )
            assert won == board.state["winners"]
            return
        said = page.locator("#said").evaluate_handle("(region) => region.firstChild")
        for target in (targets := what_to_tap(board, taps)):
            page.locator(target).first.click()
        if not targets:
            board.press("OK")
        page.wait_for_function("(was) => document.getElementById('said').firstChild !== was", arg=said)
    pytest.fail("The game did not end")


def test_a_refusal_calls_undo_what_its_button_is_called(visit, serve):
    board = serve(NAMES, "language=fr", "game=ascenseur", "ascenseur.players=2", "ascenseur.top=1")
    board.press("P1 1 OK 1 OK 1 OK")
    page = visit(board.url + "#scoreboard", PHONE)
    expect(page.locator("body")).to_have_attribute("data-line", "open")

    page.locator("#oneMore").click()
    page.locator("#enter").click()

    expect(page.locator("#undo")).to_have_text("Annuler")
    expect(page.locator(".refused")).to_contain_text("Annuler.")
    expect(page.locator("#said")).to_contain_text("Annuler.")
    assert board.state["refused"].endswith("UNDO.")


def test_a_mend_starts_from_the_points_that_were_pegged(visit, serve):
    board = serve(NAMES, "cribbage.check=challenge")
    board.press("P1 1 2 P2 MENU OK OK OK")
    page = visit(board.url + "#scoreboard", PHONE)
    expect(page.locator("#stepped")).to_have_value("12")

    page.locator("#oneMore").click()
    page.locator("#enter").click()

    expect_scores(page, 0, 13)
