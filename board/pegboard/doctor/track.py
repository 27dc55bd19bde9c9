"""The check of the Pico and of each lane, which also learns the strips' colour order."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from pegboard.common.alongside import alongside
from pegboard.common.findings import Finding
from pegboard.common.i18n import _
from pegboard.common.layout import HOLES, LANES, LEDS
from pegboard.common.signals import DARK
from pegboard.common.value import replace
from pegboard.devices.link import PING_EVERY, TrackLink
from pegboard.devices.sensing import ok, pico_answers
from pegboard.devices.trouble import Trouble
from pegboard.doctor.checkup import Builder, Checkup, Unanswered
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
            try:
                yield _check_lane(checkup.builder, link, lane, orders)
            except Unanswered as skipped:
                yield skipped.finding()
    if not orders:
        return
    seen = list(orders.values())
    usual = max(seen, key=seen.count)
    odd = [lane for lane, order in orders.items() if order != usual or not order]
    for lane in odd:
        yield Trouble("lane-colours", lane=lane + 1).finding()
    if not odd:
        checkup.learnt["leds.order"] = usual
        yield ok(_("The strips take their colours as {order}.").format(order=usual.upper()))


def _check_lane(builder: Builder, link: TrackLink, lane: int, orders: dict[int, str]) -> Finding:
    facts = {"lane": lane + 1, "pin": DATA_PINS[lane], "leds": LEDS}
    with _lit(link, lane, _BANDS):
        lit = builder.sees_lane()
        if lit is None:
            return Trouble("lane-dark", **facts).finding()
        if lit != lane:
            return Trouble("lane-swapped", found=lit + 1, **facts).finding()
        with suppress(Unanswered):
            orders[lane] = builder.sees_colours()
    with _lit(link, lane, _WHOLE):
        if not builder.sees_whole_lane():
            return Trouble("lane-short", **facts).finding()
    return ok(_("Lane {lane} lights from its start to its lamp.").format(lane=lane + 1))


@contextmanager
def _lit(link: TrackLink, lane: int, colours: bytes) -> Iterator[None]:
    """Keep a lane lit for as long as the builder looks at it."""
    frame = (*DARK[:lane], colours.ljust(3 * LEDS, b"\0"), *DARK[lane + 1 :])

    def keep_alive(done: threading.Event) -> None:
        while not done.wait(PING_EVERY):
            with suppress(Trouble):
                link.send(frame)

    link.send(frame)
    try:
        with alongside(keep_alive, "track"):
            yield
    finally:
        with suppress(Trouble):
            link.send(DARK)
