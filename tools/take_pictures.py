"""Take the pictures of the page in docs/images, and make its wood: `python -m tools.take_pictures`."""

import io
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from pegboard.common.keys import RANK_KEYS, Key
from pegboard.games.registry import REPORTS
from pegboard.mock.rig import MockRig
from pegboard.service.config import default_settings
from pegboard.service.daemon import Daemon
from pegboard.settings.change import changed
from pegboard.store.journal import Journal
from pegboard.web.files import STATIC
from pegboard.web.server import WebServer
from pegboard_engine.cards import DECK

IMAGES = Path(__file__).parent.parent / "docs" / "images"
QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
)
CARDS = {str(card): (RANK_KEYS[card.rank], card.suit) for card in DECK}
LAPTOP, PHONE, WOOD, GAP = (1320, 680), (360, 640), (1200, 700), 24

ON_TRUST = {"cribbage.check": "challenge", "cribbage.head_start": [46, 56]}
PEGGED = "P1 2 P2 6 P1 8 P2"
CHECKED = f"{PEGGED} CHECK 1 5D 3H 4C KS KD"
ALONE = {"cribbage.opponent": "easy", "cribbage.seed": 1, "cribbage.head_start": [38, 31]}
LAID = "P2 2S QS OK 7H OK"


@contextmanager
def board_after(keys: str, rules: dict[str, object]) -> Iterator[str]:
    settings = changed(default_settings(), {"names": ["Ann", "Bo"], "web.port": 0, **rules})
    with Journal.open(None, REPORTS) as journal, closing(Daemon(settings, journal, MockRig)) as daemon:
        url = WebServer(daemon).url
        loop = threading.Thread(target=daemon.run, daemon=True)
        loop.start()
        for key in keys.split():
            daemon.press(*CARDS.get(key) or (Key(key), None)).result()
        try:
            yield url
        finally:
            daemon.stop()
            loop.join()


def take(page: Page, url: str, size: tuple[int, int], ready: str) -> Image.Image:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(url)
    expect(page.locator(ready).first).to_be_visible(timeout=20_000)
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + GAP), 0))
    return sheet


def main() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        sys.exit("Cannot take pictures without Chromium: install it.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
        page = browser.new_page(device_scale_factor=1.25, locale="en-GB")
        # The grain's filters would cost a phone a second at each visit.
        wood = take(page, Path(__file__).with_name("wood.svg").as_uri(), WOOD, "svg")
        wood.resize(WOOD).save(STATIC / "wood.webp", quality=70)
        with board_after(CHECKED, dict(ON_TRUST)) as url:
            board = take(page, f"{url}#keypad", LAPTOP, '.peg[data-lane="2"][data-hole="66"]')
        phones = []
        for keys, rules in ((PEGGED, ON_TRUST), (CHECKED, ON_TRUST), (LAID, ALONE)):
            with board_after(keys, dict(rules)) as url:
                phones.append(take(page, f"{url}#scoreboard", PHONE, ".front"))
    for name, picture in {"board.png": board, "phone.png": side_by_side(phones)}.items():
        picture.save(IMAGES / name, optimize=True)
        print(IMAGES / name)


if __name__ == "__main__":
    main()
