"""The steps from no network to a paired phone, and from there to a network."""

import logging
import re
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, Literal, Protocol

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.table.prompts.prompt import Outcome, Prompt, Request, Stay
from pegboard.wifi import screens
from pegboard.wifi.radio import Cause, Network, Radio, WifiError
from pegboard.wifi.screens import Step
from pegboard_engine.game import Game

log = logging.getLogger(__name__)

IDLE_SECONDS = 15 * 60.0
ASK_SECONDS = 120.0
# No two of these look alike on the screen.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Pad(Protocol):
    def offer(self, prompt: Prompt[Game], now: float) -> None: ...

    def offering(self, prompt: Prompt[Game]) -> bool: ...

    def withdraw(self, prompt: Prompt[Game], now: float) -> None: ...


class Status(Value):
    """What the page is told. It holds no password."""

    doing: Literal["", "scanning", "starting", "asking", "joining"] = ""
    hotspot: bool = False
    networks: tuple[Network, ...] = ()
    wanted: str = ""
    """The network last asked for."""
    outcome: Cause | Literal["", "joined", "declined"] = ""

    def described(self) -> object:
        return {
            "doing": self.doing,
            "hotspot": self.hotspot,
            "networks": [{"name": it.name, "open": it.open} for it in self.networks],
            "news": self._news().format(network=self.wanted),
            "failed": self.outcome not in ("", "joined"),
        }

    def _news(self) -> str:
        match self.doing or self.outcome:
            case "":
                return ""
            case "scanning" | "starting":
                return _("Looking for networks…")
            case "asking":
                return _("Now press OK on the board, to join {network}.")
            case "joining":
                return _("Joining {network}. Watch the board's screen.")
            case "joined":
                return _("The board has joined {network}.")
            case "declined":
                return _("Nobody pressed OK on the board, so nothing has changed.")
            case cause:
                return ". ".join(screens.cause_and_cure(cause))


class Wifi:
    """Only the core's thread may call it. The radio has a thread of its own, which answers through `post`."""

    def __init__(
        self,
        pad: Pad,
        pair: Callable[[], str | None],
        post: Callable[[Callable[[], None]], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.status = Status()
        self._pad, self._pair, self._post, self._clock = pad, pair, post, clock
        self._step: Step | None = None
        self._idle_at = self._ask_ends = 0.0
        self._hotspot = _new_hotspot()
        self._jobs = SimpleQueue[tuple[Callable[[Radio], None], Callable[[Cause | None], None]]]()
        threading.Thread(target=self._work, name="wifi", daemon=True).start()

    def pairing(self) -> Step:
        """The page for Pair a phone. With no network, it starts the hotspot."""
        if self.status.doing in ("starting", "joining") and self._step:
            return self._step
        if (address := self._pair()) is None:
            return self._start()
        if self.status.hotspot:
            return self._keep(self._joining_code())
        own = Step(screens.own_wifi_question, {Key.OK: lambda: Stay(self._start())})
        return Step(partial(screens.pairing_code, address, on_hotspot=False), {Key.DOWN: lambda: Stay(own)})

    def scan(self) -> None:
        if not (self.status.doing or self.status.hotspot):
            self._set(doing="scanning", outcome="")
            self._jobs.put((Radio.scan, self._scanned))

    def ask_to_join(self, name: str, password: str) -> None:
        """Put the question on the pad. Raises a PegboardError for what could never work."""
        if self.status.doing not in ("", "asking"):
            raise PegboardError(_("The Wi-Fi is busy. Try again in a moment."))
        unlisted = Network(name.encode(), "wpa-psk" if password else "none", hidden=True)
        network = next((seen for seen in self.status.networks if seen.name == name), unlisted)
        password = _checked(network, password)
        self._set(doing="asking", wanted=network.name, outcome="")
        self._ask_ends = self._clock() + ASK_SECONDS
        keys = {Key.OK: partial(self._join, network, password)}
        self._show(Step(partial(screens.question, network.name), keys))

    def turn(self, visited: bool) -> None:
        """Call this every second or so, with whether any phone has the page open."""
        now = self._clock()
        if self.status.doing == "asking" and (now >= self._ask_ends or not self._showing):
            self._set(doing="", outcome="declined")
            self._show(None)
        if visited or self.status.doing:
            self._idle_at = now + IDLE_SECONDS
        elif self.status.hotspot and now >= self._idle_at:
            self._stop()

    def forget_phones(self) -> None:
        self._hotspot = _new_hotspot()
        if self.status.hotspot:
            self._stop()

    # The hotspot

    def _start(self) -> Step:
        self._set(doing="starting", outcome="")
        self._jobs.put((self._host, self._started))
        return self._keep(Step(screens.starting))

    def _host(self, radio: Radio) -> None:
        radio.start_hotspot(*self._hotspot)

    def _started(self, cause: Cause | None) -> None:
        self._set(doing="")
        # A player who has gone back to the game is left in peace.
        if self._showing:
            self._show(Step(partial(screens.failed, cause)) if cause else self._joining_code())

    def _joining_code(self) -> Step:
        def pairing_code() -> Outcome[Game]:
            if (address := self._pair()) is None:
                return Stay(self._start())
            return Stay(self._keep(Step(partial(screens.pairing_code, address, on_hotspot=True))))

        self._idle_at = self._clock() + IDLE_SECONDS
        words = Step(partial(screens.joining_words, *self._hotspot), {Key.OK: pairing_code})
        keys = {Key.OK: pairing_code, Key.DOWN: lambda: Stay(self._keep(words))}
        return Step(partial(screens.joining_code, *self._hotspot), keys)

    def _stop(self) -> None:
        log.info("The hotspot has stopped.")
        self._set(hotspot=False)
        self._jobs.put((Radio.hang_up, lambda _cause: None))
        self._show(None)

    # Joining

    def _scanned(self, cause: Cause | None) -> None:
        if self.status.doing == "scanning":
            self._set(doing="", outcome=cause or "")

    def _join(self, network: Network, password: str) -> Outcome[Game]:
        from_hotspot = self.status.hotspot

        def join(radio: Radio) -> None:
            earlier = None if from_hotspot else radio.profile_in_use()
            try:
                radio.join(network, password)
            except WifiError:
                with suppress(WifiError):
                    if from_hotspot:
                        self._host(radio)
                    elif earlier:
                        radio.go_back_to(earlier)
                raise

        self._set(doing="joining", hotspot=False)
        self._jobs.put((join, self._join_ended))
        return Stay(self._keep(Step(partial(screens.joining, network.name))))

    def _join_ended(self, cause: Cause | None) -> None:
        def pair_again() -> Outcome[Game]:
            return Stay(self.pairing()) if self.status.hotspot or not cause else Request.BACK

        self._set(doing="", outcome=cause or "joined")
        if self._showing:
            worded = partial(screens.failed, cause) if cause else partial(screens.joined, self.status.wanted)
            self._show(Step(worded, {Key.OK: pair_again}))

    # The pad

    @property
    def _showing(self) -> bool:
        return self._step is not None and self._pad.offering(self._step)

    def _keep(self, step: Step) -> Step:
        """Note a step that a key is about to show."""
        self._step = step
        return step

    def _show(self, step: Step | None) -> None:
        if self._step:
            self._pad.withdraw(self._step, self._clock())
        self._step = step
        if step:
            self._pad.offer(step, self._clock())

    def _set(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def _work(self) -> None:
        """The radio's thread. It does each job, then posts its callback with the cause of any failure."""
        radio = Radio()
        while True:
            job, then = self._jobs.get()
            cause: Cause | None = None
            try:
                job(radio)
            except WifiError as error:
                cause = error.cause
            except Exception as error:
                log.error("The Wi-Fi failed unexpectedly: %s", type(error).__name__)
                cause = "failed"
            if not radio.hosting:
                radio.hang_up()
            self._post(partial(self._set, hotspot=radio.hosting, networks=radio.networks))
            self._post(partial(then, cause))


def _new_hotspot() -> tuple[str, str]:
    """A new name too, or a phone would go on trying the password that it remembers."""
    password = "".join(secrets.choice(_LETTERS) for _letter in range(12))
    return f"Pegboard-{secrets.randbelow(10_000):04}", password


def _checked(network: Network, password: str) -> str:
    """The password to use. Spaces at its ends count, as they may be part of it."""
    if not 1 <= len(network.ssid) <= 32:
        raise PegboardError(_("A Wi-Fi network's name has 1 to 32 letters."))
    if network.security == "unsupported":
        raise PegboardError(_("That network needs a user name, or is too old to be safe. Choose another."))
    if network.open:
        return ""
    fits = 8 <= len(password.encode()) <= 63 or re.fullmatch("[0-9a-fA-F]{64}", password)
    if not (fits or (password and network.security == "sae")) or not password.isprintable():
        raise PegboardError(_("A Wi-Fi password has 8 to 63 characters. Type it again."))
    return password
