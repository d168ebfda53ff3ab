"""The whole onboard job. The nodes, `run` and the demo all drive this object."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from pathlib import Path

from aerofuse.frames import Frame, Registered, Stream
from aerofuse.registration.registrar import Registrar
from aerofuse.rig import Rig
from aerofuse.segmenter import Segmentation, Segmenter


class Pipeline:
    """Frames of either camera go in as they come. Masks come out as soon as they can."""

    def __init__(
        self,
        rig: Rig | None = None,
        model: Path | None = None,
        streams: Collection[Stream] = ("rgb", "thermal"),
        runtime: str = "auto",
        background: bool = True,
    ) -> None:
        self.registrar = Registrar(rig, streams, background)
        self.segmenter = Segmenter(model, runtime)

    def add(self, frame: Frame) -> None:
        self.registrar.add(frame)

    def results(
        self, flush: bool = False, newest: bool = False
    ) -> Iterator[tuple[Registered, Segmentation]]:
        """`flush` stops waiting for partners. `newest` skips to the last frame that is ready."""
        for registered in self.registrar.ready(flush, newest):
            yield registered, self.segmenter(registered)
