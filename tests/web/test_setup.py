"""The Set-up tab, and the language of a new board."""

import pytest
from playwright.sync_api import expect

from pegboard.common.names import MAX_LETTERS
from tests.support.browser import PHONE, click, expect_scores, forgive, open_tab, serious_findings


def field(page, label):
    return page.get_by_label(label, exact=True)


def rules(board, game="cribbage"):
    return board.daemon.snapshot().settings.rules[game]


@pytest.mark.firefox
def test_rules_are_folded_by_game_and_none_is_changed_by_looking_or_without_a_word(visit, serve):
    board = serve("ascenseur.top=10", "ascenseur.bonus=5")
    page = visit(board.url + "#setup", PHONE)
    expect(page.locator("label:visible")).to_have_text(
        ["Player 1", "Player 2", "Language", "Game", "Players", "Checking"]
    )
    page.get_by_text("Rules of Cribbage").click()
    sets = field(page, "Set of rules")
    expect(sets).not_to_contain_text("Wizard")

    before = rules(board)
    sets.focus()
    for typed in ("ArrowDown", "ArrowDown", "Tab"):
        page.keyboard.press(typed)
    expect(sets).to_have_value("Home")
    field(page, "Play to").select_option("Another number…")
    page.keyboard.press("Escape")
    expect(field(page, "Play to")).to_be_focused()
    expect(field(page, "Play to")).to_have_value("121, five-card 61")
    assert rules(board) == before

    field(page, "P2 starts on").select_option("10")
    expect(page.get_by_text("Saved.")).to_be_visible()
    field(page, "Players").select_option("3")
    expect(field(page, "Player 3")).to_be_visible()
    assert board.state["scores"] == [0, 10, 0]
    sets.select_option("Pub")
    expect(page.get_by_role("alertdialog")).to_contain_text("It replaces: P1 starts on")
    assert serious_findings(page) == []
    click(page, "Use this set")
    expect(field(page, "Dealt")).to_have_value("Five-card")
    expect(field(page, "Player 3")).to_have_count(0)

    field(page, "Game").select_option("Ascenseur")
    expect(sets).to_contain_text("Wizard")
    field(page, "Players").select_option("6")
    expect(page.get_by_text("This also changed: Most cards (All)")).to_be_visible()
    sets.select_option("Home")
    click(page, "Use this set")
    expect(sets).to_have_value("Home")
    assert (rules(board, "ascenseur").bonus, rules(board).variant) == (10, "five-card")


@pytest.mark.long
def test_typed_names_stay_with_their_game_through_refusals_a_new_language_and_another_tab(visit, serve):
    board = serve('names=["Ann", "Bo"]')
    board.press("P1")
    page = visit(board.url + "#setup", PHONE)
    expect(page.get_by_label("This game")).to_be_checked()

    page.get_by_role("radio", name="The next game").check()
    field(page, "Player 1").fill("Cy")
    page.get_by_label("This game").check()
    expect(field(page, "Player 1")).to_have_value("Ann")

    field(page, "Language").focus()
    for arrow, label in (("ArrowDown", "Langue"), ("ArrowUp", "Language")):
        page.keyboard.press(arrow)
        page.keyboard.press("Enter")
        expect(field(page, label)).to_be_focused()
    field(page, "Game").select_option("Whist 22")
    expect(field(page, "Player 1")).to_have_value("Cy")
    expect(page.get_by_text("Not saved yet.")).to_be_visible()
    field(page, "Lives").select_option("Another number…")
    page.keyboard.type("999\n")
    expect(page.locator(".failed")).to_contain_text("Choose 1 to")
    page.get_by_role("spinbutton", name="Lives: the number").fill("3")
    page.keyboard.press("Enter")
    expect(field(page, "Lives")).to_have_value("3")

    for players, name, cause in ((5, "cy", "twice"), (3, "M" * (MAX_LETTERS + 1), f"{MAX_LETTERS} letters")):
        field(page, "Player 2").fill(name)
        click(page, "Save the names")
        expect(page.locator(".failed")).to_contain_text(cause)
        field(page, "Players").select_option(str(players))
        expect(page.locator("input[list]")).to_have_count(players)
        expect(field(page, "Player 2")).to_have_value(name)
    forgive(page, "400")
    field(page, "Player 2").fill("Di")
    page.get_by_text("This device", exact=True).click()
    page.get_by_label("Typing presses").select_option("Off")
    open_tab(page, "Board")
    page.keyboard.type("5i")
    click(page, "+2 Bo")
    expect_scores(page, 0, 2)
    open_tab(page, "Set-up")
    click(page, "Save the names")

    expect(page.locator("form .done")).to_be_visible()
    page.get_by_label("This game").check()
    expect(page.locator("input[list]")).to_have_count(2)
    expect(field(page, "Player 1")).to_have_value("Ann")
    assert (board.daemon.snapshot().settings.names[:2], rules(board, "whist22").lives) == (("Cy", "Di"), 3)


def test_a_board_takes_the_browsers_language_until_one_is_chosen(serve):
    def language_after(board, *languages):
        assert board.ask("/page/language", {"languages": languages}).status == 200
        return board.daemon.snapshot().settings.language

    board, built = serve(), serve(virtual=False)
    assert language_after(board, "de-DE", "fr-BE", "en") == "fr"
    assert language_after(board, "de") == "fr"
    assert language_after(board, "nl") == "nl"
    assert board.journal.choices() == {}
    board.choose({"language": "en"})
    assert language_after(board, "fr") == language_after(serve("language=en"), "fr") == "en"
    built.press("P1")
    assert language_after(built, "fr") == "en"


@pytest.mark.long
def test_a_french_browser_is_met_in_french(visit, board):
    with visit("about:blank").context.browser.new_context(locale="fr-BE") as context:
        page = context.new_page()
        page.goto(board.url)
        expect(page.get_by_role("heading", name="À quoi jouez-vous")).to_be_visible()


def test_a_rule_that_the_board_cannot_play_by_is_named_in_the_players_words(serve):
    board = serve("language=fr")
    board.ask("/page/choose", {"cribbage.lowball": True})

    error = board.ask("/page/start", {"game": "cribbage", "alone": True}).json["error"]

    assert error.replace("\xa0", " ") == "Incompatible. Choisissez autre chose, ou changez : Qui perd gagne."
