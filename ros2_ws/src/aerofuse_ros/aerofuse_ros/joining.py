"""Put the two images of a registered pair together again, by their common stamp."""

import logging
import time
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from aerofuse.errors import BadFrame
from aerofuse.frames import Frame, Registered, Stream
from aerofuse.registration.registrar import COUNTS, LOGGED_FAULTS
from aerofuse.thermal import ThermalScaler

log = logging.getLogger(__name__)

STREAMS: set[Stream] = {"rgb", "thermal"}
WAIT = 0.5  # seconds, for the second image of a pair


class Joiner:
    """An image whose partner is black, lost or never sent goes on alone."""

    def __init__(self) -> None:
        self._waiting: dict[int, tuple[float, dict[Stream, Frame]]] = {}
        self._answered: deque[int] = deque(maxlen=16)
        self._absent: set[Stream] = set()  # not worth waiting for, until they are heard again
        self._scale = ThermalScaler()
        self._counts = Counter(dict.fromkeys((*COUNTS, "dropped"), 0))

    def add(self, frame: Frame) -> None:
        self._counts[f"{frame.stream}_frames"] += 1
        self._absent.discard(frame.stream)
        if frame.stamp not in self._answered:
            _, halves = self._waiting.setdefault(frame.stamp, (time.monotonic(), {}))
            halves[frame.stream] = frame

    def ready(self, flush: bool = False, newest: bool = False) -> Iterator[Registered]:
        decided = self._decided(flush)
        for stamp in decided:
            _, halves = self._waiting.pop(stamp)
            self._answered.append(stamp)
            self._absent = STREAMS.difference(halves, *(h for _, h in self._waiting.values()))
            if newest and stamp != decided[-1]:
                self._counts["dropped"] += 1
            elif registered := self._join(halves):
                mode = registered.mode
                self._counts[mode if mode == "fused" else f"{mode}_only"] += 1
                yield registered

    def report(self) -> dict[str, Any]:
        return dict(self._counts)

    def _decided(self, flush: bool) -> list[int]:
        """The stamps up to the last pair that need not wait: each topic keeps its order."""
        count = 0
        for place, (arrived, halves) in enumerate(self._waiting.values(), 1):
            missing = STREAMS - halves.keys()
            if missing <= self._absent or flush or time.monotonic() - arrived > WAIT:
                count = place
        return list(self._waiting)[:count]

    def _join(self, halves: dict[Stream, Frame]) -> Registered | None:
        seen = {stream: frame for stream, frame in halves.items() if self._shows_something(frame)}
        rgb, thermal = seen.get("rgb"), seen.get("thermal")
        if rgb and thermal and rgb.size != thermal.size:
            self._skip("The two images of a pair differ in size. Feed this node from registration.")
            rgb = None
        if not (lead := thermal or rgb):
            return None
        colours = heat = None
        if rgb:
            colours = cv2.cvtColor(rgb.image, cv2.COLOR_BGR2RGB) if rgb.bgr else rgb.image
        if thermal:
            heat = thermal.image if thermal.image.dtype == np.uint8 else self._scale(thermal.image)
        return Registered(lead.stamp, str(lead.stamp), lead.frame_id, colours, heat)

    def _shows_something(self, frame: Frame) -> bool:
        try:
            return bool(frame.image.max())
        except BadFrame as error:
            self._skip(str(error))
            return False

    def _skip(self, reason: str) -> None:
        self._counts["bad_frames"] += 1
        if self._counts["bad_frames"] <= LOGGED_FAULTS:
            log.warning("Skipped an image. %s", reason)
