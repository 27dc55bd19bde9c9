"""The check of the Pico and of each lane, which also learns the strips' colour order."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from pegboard.common.findings import Finding
from pegboard.common.i18n import _
from pegboard.common.layout import HOLES, LANES, LEDS
from pegboard.common.signals import DARK
from pegboard.common.value import replace
from pegboard.devices.link import PING_EVERY, TrackLink
from pegboard.devices.sensing import fault, ok, pico_answers
from pegboard.devices.trouble import Trouble
from pegboard.doctor.checkup import Checkup, unanswered
from pegboard_firmware.config import DATA_PINS

BAND = 5
# Each band lights one byte of its LEDs, so the colours seen spell the strip's order.
_BANDS = b"".join(bytes(60 * (byte == band) for byte in range(3)) * BAND for band in range(3))
_WHOLE = bytes([5] * 3 * HOLES + [160] * 3)


def check_track(checkup: Checkup) -> Iterator[Finding]:
    orders: dict[int, str] = {}
    with closing(TrackLink(checkup.hardware, replace(checkup.settings.leds, order="rgb"))) as link:
        link.connect()
        yield pico_answers(link)
        for lane in range(LANES):
            yield _check_lane(checkup, link, lane, orders)
    if not orders:
        return
    seen = list(orders.values())
    usual = max(seen, key=seen.count)
    odd = [lane for lane, order in orders.items() if order != usual or not order]
    for lane in odd:
        yield fault(Trouble("lane-colours", lane=lane + 1))
    if not odd:
        checkup.learnt["leds.order"] = usual
        yield ok(_("The strips take their colours as {order}.").format(order=usual.upper()))


def _check_lane(checkup: Checkup, link: TrackLink, lane: int, orders: dict[int, str]) -> Finding:
    facts = {"lane": lane + 1, "pin": DATA_PINS[lane], "leds": LEDS}
    with _lit(link, lane, _BANDS):
        lit = checkup.builder.sees_lanes()
        if lit is None:
            return unanswered()
        if not lit:
            return fault(Trouble("lane-dark", **facts))
        if lit != [lane]:
            return fault(Trouble("lane-swapped", found=next(n + 1 for n in lit if n != lane), **facts))
        if (order := checkup.builder.sees_colours()) is not None:
            orders[lane] = order
    with _lit(link, lane, _WHOLE):
        whole = checkup.builder.sees_whole_lane()
    if whole is None:
        return unanswered()
    if not whole:
        return fault(Trouble("lane-short", **facts))
    return ok(_("Lane {lane} lights from its start to its lamp.").format(lane=lane + 1))


@contextmanager
def _lit(link: TrackLink, lane: int, colours: bytes) -> Iterator[None]:
    """Keep a lane lit for as long as the builder looks at it."""
    frame = (*DARK[:lane], colours.ljust(3 * LEDS, b"\0"), *DARK[lane + 1 :])
    done = threading.Event()

    def keep_alive() -> None:
        while not done.wait(PING_EVERY):
            with suppress(Trouble):
                link.send(frame)

    link.send(frame)
    pinger = threading.Thread(target=keep_alive, daemon=True)
    pinger.start()
    try:
        yield
    finally:
        done.set()
        pinger.join()
        with suppress(Trouble):
            link.send(DARK)
