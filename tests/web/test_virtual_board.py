"""The picture of the hardware, and its tour."""

import io
import re
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from pegboard.common.i18n import speaking
from pegboard.common.keys import Key
from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.display.sound import tune_for
from pegboard.service import core
from pegboard.settings.schema import Sound
from pegboard.table.screen.cue import Cue
from pegboard.web.words import words
from tests.support.browser import (
    PHONE,
    SIDEWAYS,
    click,
    click_keys,
    expect_scores,
    forgive,
    key,
    out_of_sight,
    overflow,
    resize,
    serious_findings,
)

NOTE_TONES = """() => {
  window.tones = [];
  const set = AudioParam.prototype.setValueAtTime;
  AudioParam.prototype.setValueAtTime = function (hertz, time) {
    tones.push(hertz);
    return set.call(this, hertz, time);
  };
}"""
PIXELS = """() => {
  const canvas = document.querySelector(".screen canvas"), scale = canvas.width / 128;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return Array.from({ length: 128 * 64 }, (_, n) => data[4 * scale * ((n >> 7) * canvas.width + (n & 127))]);
}"""


def screen_text(page):
    return page.get_by_role("status", name="The board's screen")


def peg(page, lane, hole):
    return page.locator(f'.peg[data-lane="{lane}"][data-hole="{hole}"]')


@pytest.mark.long
def test_a_deal_is_played_on_pegboard_play(visit, tmp_path):
    command = [sys.executable, "-m", "pegboard", "play", "--port", "0", "--no-browser", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            page = visit(re.search(r"http://\S+", process.stdout.readline())[0])

            click_keys(page, "P1 2 P2 1 P1 OK 8 P2 5 4 6 9 K")
            expect(screen_text(page)).to_contain_text("1 short")
            expect(page.locator(".verdict > .hand .card")).to_have_text(["5", "4", "6", "9", "K"])
            click_keys(page, "1 0 P1 7 7 8 2 5 P1 J 2 2 9 J OK")

            expect_scores(page, 14, 10)
            for lane, hole in ((1, 14), (1, 9), (2, 10), (2, 2)):
                expect(peg(page, lane, hole)).to_be_visible()
            expect(page.locator(".peg")).to_have_count(4)
            assert serious_findings(page) == []
            assert page.errors == []
        finally:
            process.terminate()
        # It stops quietly, though the page is still open.
        assert process.communicate(timeout=20)[1] == ""
        page.goto("about:blank")
        page.errors.clear()


def follow_the_tour(page, walk):
    """Each step is the key that is pointed at, or a slip after `!` that leaves the tour behind."""
    for step in walk.split():
        if not step.startswith("!"):
            expect(page.locator(".key.next")).to_have_attribute("data-key", step)
        before = page.locator(".hint").inner_html()
        click_keys(page, step.lstrip("!"))
        page.wait_for_function("(was) => document.querySelector('.hint').innerHTML !== was", arg=before)


def test_a_laptop_opens_the_hardware_whose_tour_pegs_as_on_wood_and_outlasts_slips(visit, board):
    page = visit(board.url)
    hint = page.locator(".hint")
    expect(key(page, "OK")).to_be_visible()
    assert set(re.findall(r'button "(\w+)"', page.locator(".wood").aria_snapshot())) == set(Key) - {"P3"}
    assert serious_findings(page) == []
    page.evaluate(NOTE_TONES)

    follow_the_tour(page, "P1 P2")
    follow_the_tour(page, "!P1 !UNDO")
    click_keys(page, "K")
    refusal = [hertz for hertz, _milliseconds in tune_for(Cue.REFUSED, Sound()) if hertz]
    assert refusal
    page.wait_for_function("(tune) => String(tones.slice(-tune.length)) === String(tune)", arg=refusal)
    follow_the_tour(page, "P2 P1 OK 8 P2")
    words = hint.locator("p strong").element_handle()
    follow_the_tour(page, "5 4")
    assert words.evaluate("(it) => it.isConnected"), "A screen reader would hear the step again"
    follow_the_tour(page, "!7 !UNDO 6 9 K")

    expect(hint).to_contain_text("worth 9")
    expect(screen_text(page)).to_contain_text("1 short")
    for width, height in ((1024, 600), (1280, 600), (1366, 650), (1440, 790), (1920, 950)):
        page.set_viewport_size({"width": width, "height": height})
        assert overflow(page) == (0, 0), (width, height)


@pytest.mark.long
def test_the_tour_on_trust_fits_a_phone_outlasts_a_reload_and_leaves_a_player_alone(visit, serve):
    board = serve("cribbage.check=challenge", 'names=["Wwwwwwwwwwww", "Mmmmmmmmmmmm"]')
    page = visit(board.url, PHONE)
    hint = page.locator(".hint")
    page.get_by_role("link", name="Keypad").click()
    expect(hint).to_contain_text("Player 1 deals")
    board.menu("New game", "Game", "Whist 22")
    expect(page.locator(".key.next")).to_have_count(0)
    board.choose({"game": "cribbage"})

    follow_the_tour(page, "P1 P2 P2")
    page.reload()
    follow_the_tour(page, "P1 8 P2 CHECK 1 5 4 6 9 K")
    board.press("OK")
    expect(hint).to_contain_text("worth 9")
    for action in ("Close", "Show me how"):
        for device in (SIDEWAYS, PHONE):
            resize(page, device)
            assert out_of_sight(page, ".key, .screen, .hint :is(button, a)") == []
            assert min(key(page, "OK").bounding_box()[side] for side in ("width", "height")) >= 40
        click(page, action)
    expect(hint).to_contain_text("If you doubt a count, press CHECK")
    expect(page.locator(".key.next")).to_have_count(0)
    board.menu("Checking", "Hands")
    board.press("OK 2 P1")
    expect(hint).to_contain_text("Key the points")
    board.press("OK")
    expect(hint).to_contain_text("what the hand is worth")
    assert serious_findings(page) == []
    for width in (320, 375, 641, 820):
        page.set_viewport_size({"width": width, "height": 700})
        assert overflow(page)[0] == 0, width


@pytest.mark.firefox
def test_the_keyboard_is_the_pad_in_any_language_and_leaves_enter_to_the_focus(visit, board):
    page = visit(board.url)
    expect(key(page, "OK")).to_be_visible()

    page.keyboard.type("i2o1i\n8o5469k10i77825ij229j\n")
    expect_scores(page, 14, 10)
    expect(page.locator(".hint")).to_contain_text("Play on")
    expect(page.locator(".key.next")).to_have_count(0)

    board.press("OK" + " 1 P1 1 P2" * 12)
    for typed, scores in (("Backspace", (26, 21)), ("ArrowUp", (26, 22))):
        page.locator(".entries li").first.click()
        page.keyboard.press(typed)
        expect_scores(page, *scores)
    key(page, "UNDO").focus()
    for _held in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(screen_text(page)).to_contain_text("Took back")
    click_keys(page, "3 P1")
    page.keyboard.press("Enter")
    expect(page.locator(".entries li").first).to_contain_text("On to the hands")
    assert board.state["scores"] == [29, 21]

    board.choose({"language": "fr"})
    with speaking("fr"):
        french = words()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("nav a")).to_have_text(
        [french[f"tab|{tab}"] for tab in ("Board", "Set-up", "Coach", "History", "Statistics")]
    )
    expect(page.locator(".court")).to_have_text(["V", "D", "R"])
    expect(key(page, "J")).to_have_accessible_name("V")
    page.keyboard.type("8i5469r")
    expect(page.locator(".verdict > .hand .card")).to_have_text(["5", "4", "6", "9", "R"])


@pytest.mark.long
def test_the_pegs_and_the_panels_pixels_shine_dim_and_sleep_as_the_boards_do(visit, serve, monkeypatch):
    board = serve("cribbage.check=challenge")
    board.press("P1 8 P2 8 P2")
    page = visit(board.url)
    expect(peg(page, 2, 16)).to_be_visible()

    def light(lane, hole):
        box = page.locator(".hole").nth(122 * (lane - 1) + hole).bounding_box()
        picture = Image.open(io.BytesIO(page.screenshot(clip=box))).convert("L")
        return sum(picture.tobytes()) / (picture.width * picture.height)

    for brightness in (1, 5):
        was = peg(page, 2, 16).inner_html()
        board.choose({"leds.brightness": brightness})
        page.wait_for_function("(was) => !document.querySelector('.track').innerHTML.includes(was)", arg=was)
        assert light(2, 16) > 1.5 * light(2, 8) > 3 * light(2, 3)
    forgive(page, "inline style")  # Playwright's own, for a screenshot in Firefox

    def shown_after(timer, reached):
        monkeypatch.setattr(core, timer, 0)
        page.wait_for_function(
            f"() => {{ const level = Math.max(...({PIXELS})()); return {reached}; }}", polling=200
        )
        return page.evaluate(PIXELS)

    bright = page.evaluate(PIXELS)
    panel = Image.frombytes("1", (WIDTH, HEIGHT), board.daemon.shown().picture.bits).convert("L").tobytes()
    dimmed = shown_after("DIM_AFTER", "level > 60 && level < 150")
    shown_after("DARK_AFTER_IN_GAME", "level === 0")

    assert max(bright) > 200
    assert list(map(bool, bright)) == list(map(bool, dimmed)) == list(map(bool, panel))
    expect(page.locator(".peg")).to_have_count(0)
    expect(page.get_by_text("The board is asleep")).to_be_visible()
    monkeypatch.undo()
    page.get_by_role("link", name="Big scores").click()
    click(page, "+2 Player 1")
    expect_scores(page, 2, 16)
