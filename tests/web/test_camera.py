"""Pictures that come by the page: who may send one, its limits, photographs, frames and aiming."""

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from pegboard.service import camera_link
from pegboard.web import camera
from tests.support.browser import (
    PHONE,
    SIDEWAYS,
    click,
    click_keys,
    expect_scores,
    forgive,
    overflow,
    resize,
)
from tests.support.drawn_table import encoded, table
from tests.support.filmed import wait_for
from tests.support.served import HOME

PICTURE = {"Content_Type": "application/octet-stream"}
ROUTES = {"frame": b"x", "photograph": b"x", "stop": {}, "aim": {}, "use": {}, "secure": {}, "preview": None}


@pytest.mark.usefixtures("home")
def test_only_a_page_that_is_let_in_may_send_or_see_a_picture(board):
    board.paired_cookie()
    for route, body in ROUTES.items():
        assert board.ask(f"/page/camera/{route}", body, at=HOME).status == 403
        assert board.ask(f"/page/camera/{route}", body, Origin="http://localhost:1").status == 403
    assert (
        "Content-Type" in board.ask("/page/camera/photograph", b"x", Content_Type="text/plain").json["error"]
    )


def test_a_picture_past_the_limit_is_refused_before_it_is_sent(board):
    for route, most in camera.MOST_BYTES.items():
        answer = board.ask(f"/page/camera/{route}", b"", Content_Length=str(most + 1), **PICTURE)
        assert (answer.status, f"{most >> 20} MB" in answer.json["error"]) == (413, True)


def test_a_picture_of_no_stated_length_is_cut_off_at_the_limit(board, monkeypatch):
    monkeypatch.setitem(camera.MOST_BYTES, camera.PHOTOGRAPH, 8)
    body = b"10\r\n0123456789abcdef\r\n0\r\n\r\n"
    assert board.ask("/page/camera/photograph", body, Transfer_Encoding="chunked", **PICTURE).status == 413


def test_a_board_with_a_camera_in_its_settings_takes_no_frames(serve):
    assert serve("camera.source=missing.mjpeg").ask("/page/camera/frame", b"x", **PICTURE).status == 409


def test_aiming_changes_only_the_region_and_the_deck_and_is_remembered(board):
    assert board.ask("/page/camera/aim", {"source": "usb"}).status == 400
    assert (
        "at least 10 more than Left"
        in board.ask("/page/camera/aim", {"region": [50, 0, 55, 100]}).json["error"]
    )
    assert board.ask("/page/camera/aim", {"region": [10, 0, 60, 90], "deck": "nl"}).status == 200
    board.stop()
    board.start()
    settings = board.daemon.snapshot().settings
    assert (settings.camera.region, settings.deck) == ((10, 0, 60, 90), "nl")


def test_a_webcam_that_falls_silent_is_lost_and_one_that_is_stopped_is_not(board, monkeypatch):
    def frames_until_seen(state):
        return board.ask("/page/camera/frame", frame, **PICTURE).status == 200 and state["seen"] == ["5D"]

    frame = encoded(table("5D"))
    board.press("P1")
    wait_for(board, frames_until_seen)
    board.ask("/page/camera/stop", {})
    assert "No camera" not in str(wait_for(board, lambda state: not state["seen"])["screen"])
    wait_for(board, frames_until_seen)
    monkeypatch.setattr(camera_link, "BROWSER_SILENT_AFTER", 0)
    assert "No camera" in str(wait_for(board, lambda state: not state["seen"])["screen"])


def test_only_the_camera_that_was_started_last_is_heard(serve):
    board = serve(virtual=False)

    def frame(sender):
        return board.ask(f"/page/camera/frame?page={sender}", encoded(table("")), **PICTURE).status

    def sight_becomes(sight):
        wait_for(board, lambda _state: board.daemon.sight == sight)

    assert frame("laptop") == 200
    sight_becomes("looking")
    assert [frame("phone"), frame("phone&first=true"), frame("laptop"), frame("phone")] == [
        409,
        200,
        409,
        200,
    ]
    board.ask("/page/camera/stop", {"page": "laptop"})
    assert frame("laptop") == 409

    board.ask("/page/camera/stop", {"page": "phone", "lost": True})
    sight_becomes("lost")
    assert frame("phone") == 200
    sight_becomes("looking")


@pytest.mark.long
def test_both_ways_to_show_cards_are_in_sight_with_the_screen(board, visit):
    page = visit(board.url)
    for part in ("#webcam", "#photograph", ".screen"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.get_by_role("link", name="Big scores").click()
    for device in (PHONE, SIDEWAYS):
        resize(page, device)
        click(page, "Camera")
        for part in ("#webcam", "#photograph", ".stage"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.long
def test_a_large_photograph_is_shrunk_and_turned_and_its_cards_stay_in_sight(board, visit):
    page = visit(board.url)
    board.press("P1 1 P1 OK 9 P2 5")
    upright = Image.Exif()
    upright[ExifTags.Base.Orientation] = 6
    # Twice as large as the board takes a progressive JPEG.
    large = table("5D 4H 6C 9S KD").resize((4608, 2592)).transpose(Image.Transpose.ROTATE_90)
    file = {
        "name": "a.jpg",
        "mimeType": "image/jpeg",
        "buffer": encoded(large, progressive=True, exif=upright),
    }
    page.evaluate(
        """() => {
            const { send } = XMLHttpRequest.prototype;
            XMLHttpRequest.prototype.send = function (body) { send.call(this, (window.sent = body)) };
        }"""
    )

    page.locator(".camera input").set_input_files(file)

    expect(page.locator(".verdict li")).to_have_count(4, timeout=60_000)
    expect(page.locator(".in-view")).to_be_in_viewport(ratio=1)
    assert page.evaluate("createImageBitmap(sent).then((it) => [it.width, it.height])") == [2048, 1152]


@pytest.mark.long
def test_a_region_that_is_refused_gets_plain_words_and_leaves_no_trace(board, visit):
    page = visit(f"{board.url}#camera/aim")
    page.get_by_label("Left").fill("90")
    page.get_by_label("Right").fill("10")
    click(page, "Save")
    expect(page.locator("form .outcome")).to_contain_text("Make Right at least 10 more than Left")

    click(page, "Use the whole picture")

    expect(page.locator(".outcome:not(:empty)")).to_have_text("Saved.")
    assert [edge.input_value() for edge in page.locator("form input").all()] == ["0", "0", "100", "100"]
    forgive(page, "400")


@pytest.mark.long
def test_the_first_tour_ends_when_a_camera_sees_other_cards_than_its_own(board, visit):
    page = visit(board.url)
    click_keys(page, "P1")
    expect(page.locator(".hint kbd")).to_have_count(2)

    board.ask("/page/camera/photograph", encoded(table("7D")), **PICTURE)

    expect(page.locator(".hint kbd")).to_have_count(0)


@pytest.mark.usefixtures("home")
@pytest.mark.long
def test_a_paired_phone_checks_hands_by_photograph(serve, visit):
    board = serve(virtual=False)
    page = visit(board.daemon.pair(), PHONE)

    def photograph(picture):
        with page.expect_file_chooser() as chooser:
            click(page, "Send a photograph")
        chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": picture})

    board.press("P1 1 P1 OK 5 P2 5")
    photograph(encoded(table("5D JD 2C 2S 9H")))
    expect(page.locator(".counted")).to_be_visible(timeout=60_000)
    expect(page.locator(".shown .card")).to_have_count(5)
    expect(page.locator(".shown .card").nth(1)).to_have_accessible_name("jack of diamonds")
    expect_scores(page, 1, 5)
    assert overflow(page)[0] == 0

    # The next deal brings two of the same cards.
    board.press("0 P1 GO 0 P1 GO 1 P1 OK 6 P1 K")
    photograph(encoded(table("KS 2C 2S 5H QD")))
    expect_scores(page, 8, 5)

    photograph(b"not a picture")
    expect(page.locator(".camera .outcome")).to_contain_text("not a JPEG, PNG or WebP")
    page.errors.clear()


def test_a_camera_that_comes_back_tells_none_of_the_cards_that_went_meanwhile(board):
    def film(cards):
        frame, seen = encoded(table(cards)), set()

        def is_told(state):
            seen.update(state["seen"])
            board.ask("/page/camera/frame", frame, **PICTURE)
            return state["seen"] == cards.split()

        wait_for(board, is_told)
        board.ask("/page/camera/stop", {"lost": True})
        wait_for(board, lambda state: not state["seen"])
        return seen

    assert [film("5D"), film("7H"), film("7H")] == [{"5D"}, {"7H"}, {"7H"}]


def test_a_camera_that_is_lost_during_a_verdict_is_warned_of_then_and_after_it(board):
    board.press("P1 1 P1 OK 9 P2 5 4 6 9 K")
    board.daemon.fault_changed("camera", True)
    assert wait_for(board, lambda state: "No camera" in str(state["screen"]))["verdict"]
    board.press("OK")
    assert "No camera" in str(board.state["screen"])
    board.press("4")
    assert "No camera" not in str(board.state["screen"])
