"""The WebSocket, as a page uses it."""

import asyncio
import base64

import aiohttp
import pytest

from pegboard.web import limits, live
from tests.support.served import DEAL, PATIENCE


def talk(board, conversation):
    """Run `conversation(connect)`, where each `await connect()` is a page's new line to the board."""

    async def run():
        async with aiohttp.ClientSession() as session, asyncio.timeout(PATIENCE):
            return await conversation(lambda: session.ws_connect(board.url + "page/live"))

    return asyncio.run(run())


async def next_update(line):
    return (await line.receive_json())["update"]


async def follow_until(line, reached):
    known = {}
    while not known or not reached(known):
        known |= await next_update(line)
        await line.send_str("seen")
    return known


def test_taps_sent_all_at_once_are_pressed_in_order_and_counted(board):
    async def conversation(connect):
        line = await connect()
        await next_update(line)
        for key in [*DEAL.split(), "seen"]:
            await line.send_str(key)
        return await line.receive_json()

    answer = talk(board, conversation)

    assert answer["taps"] == len(DEAL.split())
    assert answer["update"]["table"]["state"]["scores"] == [14, 10]


def test_a_tap_is_told_whole_and_without_the_rules_unless_they_change(board):
    async def conversation(connect):
        line = await connect()
        await follow_until(line, lambda known: "options" in known)
        await line.send_str("P1 6 P2")
        tapped = await follow_until(line, lambda known: "table" in known)
        await asyncio.to_thread(board.choose, {"cribbage.target": 61})
        return tapped, await follow_until(line, lambda known: "options" in known)

    tapped, chosen = talk(board, conversation)

    assert tapped["table"]["state"]["scores"] == [0, 6]
    assert "options" not in tapped
    assert [it["value"] for it in chosen["options"] if it["name"] == "cribbage.target"] == [61]


def test_the_page_gets_the_devices_own_pixels_and_leds(board):
    board.press("P1 6 P2")

    def peg_rests(known):
        lit = base64.b64decode(known["frame"][1])[3 * 6 : 3 * 7]
        return any(lit) and base64.b64decode(known["picture"]["bits"]) == board.daemon.shown().picture.bits

    async def conversation(connect):
        return await follow_until(await connect(), peg_rests)

    known = talk(board, conversation)

    assert tuple(map(base64.b64decode, known["frame"])) == board.daemon.shown().frame


def test_a_stalled_page_holds_nobody_up_and_then_skips_to_the_newest(board):
    async def conversation(connect):
        stalled, lively = await connect(), await connect()
        await next_update(stalled)
        await asyncio.to_thread(board.press, DEAL)
        await follow_until(lively, lambda known: known["table"]["state"]["scores"] == [14, 10])
        await stalled.send_str("seen")
        return await next_update(stalled)

    update = talk(board, conversation)

    assert update["table"]["state"]["scores"] == [14, 10]
    assert "setup" not in update


def test_a_page_that_stays_stalled_is_hung_up_on(board, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 0.05)

    async def conversation(connect):
        return len([message async for message in await connect()])

    assert talk(board, conversation) == 1


def test_a_quiet_board_still_says_that_it_is_there(board, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT", 0.01)

    async def conversation(connect):
        line = await connect()
        while update := await next_update(line):
            await line.send_str("seen")
        return update

    assert talk(board, conversation) == {}


@pytest.mark.parametrize(("virtual", "said"), [(False, "P1"), (True, "P9"), (True, "P1" * 100)])
def test_a_real_board_takes_no_keys_and_no_board_takes_nonsense(serve, virtual, said):
    board = serve(virtual=virtual)

    async def conversation(connect):
        line = await connect()
        await next_update(line)
        await line.send_str(said)
        return (await line.receive()).type

    assert talk(board, conversation) is aiohttp.WSMsgType.CLOSED
    assert board.state["phase"] == "start"
