"""The browser's speech, with a stand-in for its voices."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import click_keys, open_tab

VOICES = """() => {
  window.spoken = [];
  window.voices = [
    { name: "cloud", lang: "en-GB", localService: false, default: true },
    { name: "French", lang: "fr-FR", localService: true },
    { name: "Bulles", lang: "en-GB", localService: true, default: true,
      voiceURI: "com.apple.speech.synthesis.voice.Bubbles" },
    { name: "lacking", lang: "en-GB", localService: true, default: true },
    { name: "far", lang: "en_AU", localService: true, default: true },
    { name: "here", lang: "eng-GB-f000", localService: true, default: true },
  ];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  Object.defineProperty(speechSynthesis, "speaking", { value: true });
  Object.assign(speechSynthesis, {
    getVoices: () => voices,
    // As Safari does, it fails without a word until it has spoken from a tap.
    speak({ text, voice, onerror }) {
      window.allowed ||= window.event?.isTrusted && window.event.type !== "message";
      if (voice.name === "lacking") onerror({ error: "language-unavailable" });
      else if (allowed && text) spoken.push(`${voice.name}: ${text}`);
    },
    cancel: () => spoken.at(-1)?.includes(":") && spoken.push("cut"),
  });
}"""
NAMES = 'names=["Ann", "<b>Bo"]'


def listening(visit, board):
    page = visit(board.url)
    expect(page.locator("body")).to_have_attribute("data-line", "open")
    page.evaluate(VOICES)
    return page


def spoken_after(words, *pages):
    for page in pages:
        expect(page.locator("#said")).to_contain_text(words)
    return [page.evaluate("spoken.splice(0).filter((text) => text !== 'cut')") for page in pages]


@pytest.mark.long
def test_one_device_speaks_unless_another_is_asked_and_only_in_a_local_voice(serve, visit):
    board = serve(NAMES)
    first, second = listening(visit, board), listening(visit, board)

    click_keys(first, "P1 2 P2")
    assert spoken_after("<b>Bo pegged 2.", first, second) == [["here:  b Bo pegged 2."], []]
    click_keys(second, "1 P1")
    assert spoken_after("Ann pegged 1.", first, second) == [[], ["here: Ann pegged 1."]]

    open_tab(first, "Set-up")
    first.get_by_text("This device", exact=True).click()
    expect(first.get_by_label("This device's voice").locator("option")).to_have_text(
        ["here", "far", "Bulles"]
    )
    first.get_by_label("Speak on this device").select_option("Always")
    click_keys(second, "3")
    first.wait_for_function("() => spoken.length === 2")
    assert first.evaluate("spoken.splice(0)") == ["here: This device will speak.", "cut"]
    click_keys(second, "P1")
    assert spoken_after("Ann pegged 3.", first, second) == [["here: Ann pegged 3."]] * 2

    first.get_by_label("This device's voice").select_option("far")
    assert first.evaluate("spoken.splice(0)") == ["far: This device will speak."]

    second.evaluate("voices.splice(2)")
    click_keys(second, "4 P1")
    assert spoken_after("Ann pegged 4.", second) == [[]]
    open_tab(second, "Set-up")
    second.get_by_text("This device", exact=True).click()
    expect(second.get_by_text("no voice of its own")).to_be_visible()


@pytest.mark.long
def test_a_phone_beside_a_real_board_is_silent_but_tells_a_screen_reader_and_sets_the_voice(serve, visit):
    board = serve(NAMES, virtual=False)
    page = listening(visit, board)
    open_tab(page, "Set-up")
    page.get_by_text("Voice and large print").click()
    page.get_by_label("Voice", exact=True).select_option("Everything")
    expect(page.get_by_text("Saved.")).to_be_visible()

    board.press("P1")

    assert spoken_after(board.daemon.snapshot().step.told(), page) == [[]]
    expect(page.locator("#said")).to_contain_text("Ann deals")
    expect(page.locator("#said")).to_have_attribute("aria-live", "polite")
    board.daemon.fault_changed("track", True)
    expect(page.locator("#said p")).to_have_count(2)

    page.get_by_text("This device", exact=True).click()
    page.get_by_label("Speak on this device").select_option("Always")
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-line", "open")
    page.evaluate(VOICES)
    board.press("2 P1")
    page.get_by_role("button", name="Tap here to let this device speak").click()
    board.press("3 P1")
    expect(page.locator("#said")).to_contain_text("Ann pegged 3")
    assert any("Ann pegged 3" in text for text in page.evaluate("spoken"))
