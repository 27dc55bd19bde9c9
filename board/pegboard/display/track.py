"""The track's frames: pegs at rest, a peg running, and the winner's lap of honour."""

from functools import lru_cache

from pegboard.common.layout import HOLES, LAMP, LAST_HOLE
from pegboard.common.signals import DARK, Frame
from pegboard.common.value import Value
from pegboard.settings.hardware import Leds
from pegboard.table.screen.track import Runner, Track

FRAME_SECONDS = 1 / 30
HOLE_SECONDS = 0.07
LONGEST_RUN_SECONDS = 0.85
HONOUR_SECONDS = 2.5

_BRIGHTNESS = {1: 0.14, 2: 0.26, 3: 0.45, 4: 0.7, 5: 1.0}
_FRONT, _LAMP, _BACK, _FAINT = 1.0, 0.6, 0.18, 0.06
_COMET = (1.0, 0.5, 0.25, 0.12, 0.06)
_GREY = "a0a0a0"


def hole_of(score: int) -> int:
    """Past the last hole a peg starts again at the first."""
    return (score - 1) % LAST_HOLE + 1 if score > 0 else 0


class _Run(Value):
    start: int
    end: int
    began: float

    @property
    def ends(self) -> float:
        return self.began + min(HOLE_SECONDS * (self.end - self.start - 1), LONGEST_RUN_SECONDS)

    def hole_at(self, now: float) -> int:
        if now >= self.ends:
            return self.end
        return (
            self.start + 1 + int((self.end - self.start - 1) * (now - self.began) / (self.ends - self.began))
        )


class TrackShow:
    """Follows the view's track through time."""

    def __init__(self) -> None:
        self._track: Track | None = None
        self._leds = Leds()
        self._runs: dict[int, _Run] = {}
        self._honour_from: float | None = None
        self.next_frame: float | None = None
        """When the frame will next change by itself."""

    def aim(self, track: Track, leds: Leds, now: float) -> None:
        """Head for this track. The first one is shown at rest: a restart replays nothing."""
        before, self._track, self._leds = self._track, track, leds
        if before is None:
            return
        was = {runner.colour: runner for runner in before.runners}
        runs = {}
        for runner in track.runners:
            old = was.get(runner.colour, runner)
            if old.lane == runner.lane and runner.front > old.front:
                runs[runner.colour] = _Run(old.front, runner.front, now)
            elif (run := self._runs.get(runner.colour)) and run.end == runner.front:
                runs[runner.colour] = run
        self._runs = runs
        if track.honour != before.honour:
            pegs_rest = max([now, *(run.ends for run in runs.values())])
            self._honour_from = pegs_rest if track.honour else None

    def frame(self, now: float) -> Frame:
        track = self._track or Track()
        self._runs = {colour: run for colour, run in self._runs.items() if now < run.ends}
        if self._honour_from is not None and now >= self._honour_from + HONOUR_SECONDS:
            self._honour_from = None
        self.next_frame = now + FRAME_SECONDS if self._runs or self._honour_from is not None else None

        lanes = [*map(bytearray, DARK)]
        for mark in track.marks:
            self._paint(lanes[mark.lane], mark.hole, mark.colour, _FAINT)
        for lane in track.lamps:
            self._paint(lanes[lane], LAMP, lane, _LAMP)
        for runner in track.runners:
            self._paint_pegs(lanes[runner.lane], runner, now)
        if self._honour_from is not None and now >= self._honour_from:
            self._paint_honour(lanes, track.honour, (now - self._honour_from) / HONOUR_SECONDS)
        return tuple(map(bytes, lanes))

    def _paint_pegs(self, lane: bytearray, runner: Runner, now: float) -> None:
        run = self._runs.get(runner.colour)
        front = run.hole_at(now) if run else runner.front
        # A faint hole at the start for each lap that is done.
        for lap in range(max(front - 1, 0) // LAST_HOLE):
            self._paint(lane, lap, runner.colour, _FAINT)
        if runner.back is not None:
            self._paint(lane, hole_of(runner.back), runner.colour, _BACK)
        self._paint(lane, hole_of(front), runner.colour, _FRONT)

    def _paint_honour(self, lanes: list[bytearray], colours: tuple[int, ...], progress: float) -> None:
        head = int(progress * (HOLES + len(_COMET)))
        for index, lane in enumerate(lanes):
            for behind, level in enumerate(_COMET):
                if 0 <= head - behind < HOLES:
                    self._paint(lane, head - behind, colours[index % len(colours)], level)

    def _paint(self, lane: bytearray, led: int, colour: int | None, level: float) -> None:
        full = _GREY if colour is None else self._leds.colours[colour]
        lane[3 * led : 3 * led + 3] = _dimmed(full, level * _BRIGHTNESS[self._leds.brightness])


@lru_cache(maxsize=64)
def _dimmed(colour: str, scale: float) -> bytes:
    return bytes(round(channel * scale) for channel in bytes.fromhex(colour))
