"""Match each thermal frame with the RGB frames around its instant, whatever order they come in.

Every decision follows from stamps alone, so a live stream and its recording pair alike.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from aerofuse.frames import SECOND, Frame, Stream

MAX_GAP = 0.1  # seconds between partners; a slow RGB camera gets half its period, up to SLOW_GAP
SLOW_GAP = 0.5
PATIENCE = 0.25  # how long a thermal frame waits for RGB
SILENCE = 0.5  # thermal counts as dead after this long, or three of its periods
MAX_DELAY = 3.0  # the most that a clock offset adds to either wait
JUMP = 1.0  # a stamp this far back means that the clock or the bag started again
FAR = 0.05  # seconds between partners, beyond which motion alone does not carry a frame
SLOW = 0.15  # and the RGB period from which that is the rule
MAX_JITTER = 0.008
MAX_BUFFER = 128


class Timed(NamedTuple):
    time: int  # the stamp without its jitter
    frame: Frame


@dataclass(frozen=True)
class Pair:
    thermal: Frame | None
    rgb: Frame | None = None  # the nearest in time
    instant: int = 0  # the thermal frame's, on RGB's clock
    lead: float = 0.0  # seconds from `rgb` to that instant
    neighbour: Frame | None = None  # the next nearest, to track motion against
    span: float = 0.0  # seconds from `rgb` to `neighbour`

    @property
    def far(self) -> bool:
        return abs(self.lead) > FAR


class Metronome:
    """Takes the jitter out of a steady camera's stamps, with a running least-squares line."""

    MEMORY = 90

    def __init__(self) -> None:
        self.newest: int | None = None
        self.period = 0.0  # seconds
        self._ahead = 0.0  # of the line over the newest stamp
        self._count = 0

    def __call__(self, stamp: int) -> int:
        if self.newest is not None and stamp <= self.newest:
            return stamp
        elapsed = 0.0 if self.newest is None else (stamp - self.newest) / SECOND - self._ahead
        beats = max(1, round(elapsed / self.period)) if self.period > 0 else 1
        miss = elapsed - beats * self.period
        self.newest = stamp
        if self._count < 2 or abs(miss) > min(MAX_JITTER, 0.3 * self.period):
            self.period, self._ahead, self._count = elapsed, 0.0, min(self._count + 1, 2)
            return stamp
        n = self._count = min(self._count + 1, self.MEMORY)
        self.period += miss / beats * 6 / (n * (n + 1))
        self._ahead = miss * (2 * (2 * n - 1) / (n * (n + 1)) - 1)
        return stamp + round(self._ahead * SECOND)


class Pairer:
    def __init__(
        self,
        streams: Collection[Stream] = ("rgb", "thermal"),
        stills: bool = False,
        steady: bool = True,
    ):
        """Without `steady`, the stamps are taken as they are, with any jitter."""
        self.offset = 0.0  # seconds to add to a thermal stamp
        self.stills = stills  # then only frames of the same instant are partners
        self.dropped = 0  # late, repeated or overtaken frames that would have given an output
        self._streams, self._steady = streams, steady
        self._queues: dict[Stream, list[Timed]] = {"rgb": [], "thermal": []}
        self._clocks: dict[Stream, Metronome] = {"rgb": Metronome(), "thermal": Metronome()}
        self._released: dict[Stream, int | None] = {"rgb": None, "thermal": None}
        self._heard: int | None = None  # RGB's time when the last thermal frame came
        self._unanswered = 0  # RGB frames since then
        self._rgb_between = False  # whether any came between the last two thermal frames
        self._unpaired = 0  # thermal frames in a row that found no partner

    def add(self, frame: Frame) -> Timed | None:
        """Queue a frame. Gives it back with its time, unless it is late or repeated."""
        stream, queue = frame.stream, self._queues[frame.stream]
        newest = self._clocks[stream].newest
        if newest is not None and newest - frame.stamp > JUMP * SECOND:
            self._restart(stream)
        released = self._released[stream]
        late = released is not None and frame.stamp <= released
        if late or any(frame.stamp == other.frame.stamp for other in queue):
            self.dropped += 1
            return None
        time = self._clocks[stream](frame.stamp)
        timed = Timed(time if self._steady and not self.stills else frame.stamp, frame)
        insort(queue, timed, key=_time)
        if stream == "thermal":
            self._rgb_between = self._unanswered > 0
            self._heard, self._unanswered = self._clocks["rgb"].newest, 0
            self.dropped += len(queue[:-MAX_BUFFER])
        else:
            self._heard = frame.stamp if self._heard is None else self._heard
            self._unanswered += 1
        del queue[:-MAX_BUFFER]
        return timed

    def discard(self, frame: Frame) -> None:
        """Forget a frame that turned out to be broken."""
        queue = self._queues[frame.stream]
        queue[:] = [timed for timed in queue if timed.frame is not frame]

    def peek(self, flush: bool = False, newest: bool = False) -> Pair | None:
        """The next pair that can be decided. It stays first in line until `release`."""
        rgb, thermal = self._queues["rgb"], self._queues["thermal"]
        if thermal:
            while newest and len(thermal) > 1 and self._decided(thermal[1], flush):
                self.release(Pair(thermal[0].frame))
                self.dropped += 1
            return self._pair(thermal[0]) if self._decided(thermal[0], flush) else None
        if not rgb or not self._thermal_is_dead(flush):
            self._forget_rgb()
            return None
        if self._clocks["thermal"].newest is not None:
            # Frames up to here were thermal's partners, and have had their answer.
            answered = self._clocks["thermal"].newest + round((self.offset + MAX_GAP) * SECOND)
            del rgb[: min(bisect_left(rgb, answered, key=_time), len(rgb) - 1)]
        if newest:
            self.dropped += len(rgb) - 1
            del rgb[:-1]
        return Pair(None, rgb[0].frame, rgb[0].time)

    def release(self, pair: Pair) -> None:
        frame = pair.thermal or pair.rgb
        assert frame is not None
        self.discard(frame)
        self._released[frame.stream] = frame.stamp
        if pair.thermal:
            self._unpaired = 0 if pair.rgb else self._unpaired + 1
            self._forget_rgb()

    @property
    def both_alive(self) -> bool:
        return self._heard is not None and self._rgb_between and not self._thermal_is_dead(False)

    @property
    def skew(self) -> float:
        """How far RGB's stamps run ahead of thermal's beyond the offset, in seconds."""
        thermal = self._clocks["thermal"].newest
        if thermal is None or self._heard is None:
            return 0.0
        return (self._heard - thermal) / SECOND - self.offset

    def _decided(self, thermal: Timed, flush: bool) -> bool:
        if flush or "rgb" not in self._streams:
            return True
        rgb, clock = self._queues["rgb"], self._clocks["thermal"]
        instant = thermal.time + round(self.offset * SECOND)
        if rgb and rgb[-1].time >= instant - (MAX_JITTER * SECOND if self.stills else 0):
            return True
        if self._unpaired >= 5 and (not rgb or instant - rgb[-1].time > 2 * SECOND):
            return not self.stills or thermal.frame.stamp != clock.newest  # RGB is dead
        assert clock.newest is not None
        delay = min(max(self.offset, 0), MAX_DELAY) + min(self._clocks["rgb"].period, 2 * SLOW_GAP)
        return (clock.newest - thermal.frame.stamp) / SECOND > PATIENCE + delay

    def _pair(self, thermal: Timed) -> Pair:
        rgb = self._queues["rgb"]
        instant = thermal.time + round(self.offset * SECOND)
        first = max(min(bisect_left(rgb, instant, key=_time) - 1, len(rgb) - 2), 0)
        around = sorted(rgb[first : first + 2], key=lambda timed: abs(timed.time - instant))
        if not around or abs(around[0].time - instant) > self._max_gap() * SECOND:
            return Pair(thermal.frame)
        nearest, other = around[0], around[-1]
        if self.stills:
            return Pair(thermal.frame, nearest.frame, instant)
        lead, span = (instant - nearest.time) / SECOND, (other.time - nearest.time) / SECOND
        neighbour = other.frame if span else None
        return Pair(thermal.frame, nearest.frame, instant, lead, neighbour, span)

    def _max_gap(self) -> float:
        if self.stills:
            periods = [clock.period for clock in self._clocks.values() if clock.period]
            return min([MAX_GAP, *(0.6 * period for period in periods)])
        rgb = self._queues["rgb"]
        # The shortest step, since a long one is more often an outage than a slow camera.
        steps = [(b.time - a.time) / SECOND for a, b in pairwise(rgb)]
        return min(max(MAX_GAP, 0.55 * min(steps, default=0)), SLOW_GAP)

    def _thermal_is_dead(self, flush: bool) -> bool:
        clock, now = self._clocks["thermal"], self._clocks["rgb"].newest
        if "thermal" not in self._streams or (flush and clock.newest is None):
            return True
        if now is None or self._heard is None or self._unanswered <= 3:
            return False
        limit = max(SILENCE, 3 * min(clock.period, 10)) if clock.period else 4 * SILENCE
        return (now - self._heard) / SECOND > limit

    def _forget_rgb(self) -> None:
        """Drop RGB frames that no thermal frame can still want, sparing a changing offset."""
        rgb, released = self._queues["rgb"], self._released["thermal"]
        if released is not None:
            oldest = released + round((self.offset - MAX_GAP) * SECOND)
            del rgb[: max(bisect_left(rgb, oldest, key=_time) - 2, 0)]

    def _restart(self, stream: Stream) -> None:
        self.dropped += len(self._queues[stream]) if stream == "thermal" else 0
        self._queues[stream].clear()
        self._clocks[stream], self._released[stream], self._heard = Metronome(), None, None


def _time(timed: Timed) -> int:
    return timed.time
