"""Get a working rig out of what was given: a whole one, part of one, or none."""

from __future__ import annotations

import logging
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from aerofuse.camera import Camera
from aerofuse.errors import BadFrame, InputError, Unaligned
from aerofuse.frames import SECOND, Frame, Stream
from aerofuse.registration.alignment import Aligner
from aerofuse.registration.clock import ClockMatcher
from aerofuse.registration.flight_calibration import FlightCalibration, calibrate_footage
from aerofuse.registration.footage import Footage
from aerofuse.registration.geometry import Geometry
from aerofuse.registration.navigation import Navigation
from aerofuse.rig import Rig
from aerofuse.thermal import ThermalScaler
from aerofuse.warp import Pyramid

log = logging.getLogger(__name__)

LOOSE_CLOCK = 0.004  # seconds; while the offset is less sure than this, every frame is tracked
LONGEST_REST = 60  # seconds between tries, for footage that will not align


class RigKeeper:
    def __init__(self, rig: Rig | None, navigation: Navigation, background: bool) -> None:
        self.aligner: Aligner | None = None
        self._given, self._navigation, self._background = rig, navigation, background
        self._cameras: dict[Stream, Camera] = {}
        self._fitted: set[Stream] = set()  # cameras that have sent a frame of the rig's size
        self._footage: Footage | None = None
        self._solving: Future[FlightCalibration] | None = None
        self._problem = "There is no rig yet, so masks come from thermal alone."
        self._tries, self._tried = 0, 0
        self._clock, self._clock_tried, self._scale = ClockMatcher(), 0, ThermalScaler()
        self._adopt_given()

    @property
    def timing(self) -> tuple[float, bool]:
        """The clock offset to pair by, and whether the frames are stills."""
        if self.aligner:
            return self.aligner.drift.offset, self.aligner.geometry.rig.stills
        given = self._given or Rig()
        return given.clock_offset or 0.0, given.stills

    @property
    def wants_frames(self) -> bool:
        """Whether `study` has a use for every frame."""
        return not self.aligner or (
            not self.timing[1] and self.aligner.drift.clock_sigma > LOOSE_CLOCK
        )

    def camera(self, stream: Stream) -> Camera | None:
        if self.aligner:
            return self.aligner.geometry.rgb if stream == "rgb" else self.aligner.geometry.thermal
        return self._cameras.get(stream)

    def set_camera(self, stream: Stream, camera: Camera) -> None:
        self._cameras[stream] = camera
        if not self.aligner:
            self._adopt_given()

    def check_size(self, frame: Frame) -> None:
        """A rig for another size is an error. A stray frame of another size is only a bad frame."""
        size = frame.size
        if self.aligner and (camera := self.camera(frame.stream)):
            try:
                camera.require(size, frame.stream)
            except InputError as error:
                if frame.stream in self._fitted:
                    raise BadFrame(str(error)) from error
                raise
            self._fitted.add(frame.stream)

    def study(self, time: int, frame: Frame) -> None:
        """Learn what is still missing from a frame: the rig, or else the clock offset."""
        if not self.aligner:
            self._collect(frame)
            return
        try:
            image = frame.pyramid if frame.stream == "rgb" else Pyramid(self._scale(frame.image))
        except BadFrame:
            return  # it is counted when its turn comes
        self._clock.add(frame.stream, time, image)
        if frame.stream == "thermal" and abs(time - self._clock_tried) > SECOND / 2:
            self._clock_tried, around = time, self.aligner.drift.offset
            if self._clock.moving and (found := self._clock.estimate(around)):
                self.aligner.drift.learn_clock(found)
                self._clock = ClockMatcher()  # the same motion must not count twice

    def report(self) -> dict[str, Any]:
        aligner = self.aligner
        if aligner is None:
            state = "failed" if self._tries else "searching"
            empty = dict.fromkeys(("alignment_score", "alignment_error_px", "clock_offset_ms"))
            return {
                "alignment": state,
                **empty,
                "motion": "none",
                "knocks": 0,
                "problem": self._problem,
            }
        timed = not self.timing[1] and aligner.drift.clock_sigma < 0.05
        problem = ""
        if aligner.state == "lost":
            problem = (
                "The cameras' edges no longer agree, so masks come from thermal alone. "
                "Check the mount and the zoom."
            )
        elif aligner.frozen:
            problem = "Thermal repeats one image, so masks come from RGB alone."
        elif aligner.holding:
            problem = "The clock offset is not known yet, so masks come from thermal alone."
        return {
            "alignment": aligner.state,
            "alignment_score": round(aligner.score, 2),
            "alignment_error_px": aligner.error_px and round(aligner.error_px, 2),
            "clock_offset_ms": round(1000 * aligner.drift.offset, 1) if timed else None,
            "motion": aligner.motion_source,
            "knocks": aligner.drift.knocks,
            "problem": problem,
        }

    def _adopt_given(self) -> None:
        rig = self._given
        if rig and rig.origin.method != "nominal":
            rgb = rig.rgb or self._cameras.get("rgb")
            thermal = rig.thermal or self._cameras.get("thermal")
            if rgb and thermal:
                self._adopt(rig.replace(rgb=rgb, thermal=thermal))

    def _adopt(self, rig: Rig) -> None:
        self.aligner, self._footage = Aligner(Geometry(rig, self._navigation)), None

    def _collect(self, frame: Frame) -> None:
        if self._solving is None:
            if self._footage is None:
                rest = min(2**self._tries - 1, LONGEST_REST) * SECOND
                if frame.stream != "thermal" or abs(frame.stamp - self._tried) < rest:
                    return
                offset, stills = self.timing
                self._footage = Footage(stills, offset, live=True)
            self._footage.add(frame)
            if frame.stream == "thermal":
                self._tried = frame.stamp
            if not self._footage.full:
                return
            pool = ThreadPoolExecutor(1, "aerofuse-align")
            self._solving = pool.submit(
                calibrate_footage, self._footage, self._given, dict(self._cameras)
            )
            pool.shutdown(wait=False)
        if wait([self._solving], 0 if self._background else None).done:
            solved, self._solving, self._footage = self._solving, None, None
            try:
                rig = solved.result().rig
            except Unaligned as refusal:
                self._tries += 1
                self._problem = f"Masks come from thermal alone. {refusal}"
                log.log(logging.WARNING if self._tries == 1 else logging.DEBUG, self._problem)
            else:
                log.info(
                    "Aligned the cameras, with confidence %s.", rig.origin.details["confidence"]
                )
                self._adopt(rig)
