"""What the three nodes share: parameters, the working loop and diagnostics."""

import json
import logging
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from aerofuse.errors import InputError
from aerofuse.frames import SECOND, Registered
from aerofuse_ros.inbox import Inbox
from aerofuse_ros.process import RosLog, warm_heap

log = logging.getLogger(__name__)

T = TypeVar("T")

#: A node may lag its camera by this many seconds and catch up without loss. Past that, it skips to
#: the newest frame until it next has nothing to do.
PATIENCE = 1.0
#: After this many seconds without an image, frames stop waiting for their partners.
SILENCE = 1.0
DIAGNOSTICS_PERIOD = 1.0


class FrameNode(Node):
    """Reads what has come, publishes what is ready, and says once a second how that goes."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        logging.getLogger().addHandler(RosLog(self))
        self._chosen: dict[str, Any] = {}
        self.inputs: list[Any] = []  # each `ImageInput` enters itself
        self.reliable = self.parameter(
            "reliable", False, "Subscribe reliably. A best-effort camera then gives nothing."
        )
        self.inbox = Inbox(self, self.reliable)
        self.transport = self.parameter(
            "transport", "auto", "Which image topics to take.", ("auto", "raw", "compressed")
        )
        self.jpeg_quality = self.parameter(
            "jpeg_quality", 85, "Of the compressed outputs, from 1 to 100.", range(1, 101)
        )
        self._drop_frames = self.parameter(
            "drop_frames", True, "Under overload, skip to the newest frame."
        )
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._hints: list[str] = []

    def ready(self, flush: bool, newest: bool) -> Iterator[Registered]:
        raise NotImplementedError

    def publish(self, frame: Registered) -> None:
        raise NotImplementedError

    def report(self) -> dict[str, Any]:
        raise NotImplementedError

    def parameter(self, name: str, default: T, description: str, allowed: Any = None) -> T:
        limits = f"One of {', '.join(allowed)}." if isinstance(allowed, tuple) else ""
        descriptor = ParameterDescriptor(
            description=description, additional_constraints=limits, read_only=True
        )
        value: T = self.declare_parameter(name, default, descriptor).value
        if allowed and value not in allowed:
            raise InputError(f"The parameter {name} cannot be {value!r}. {limits or description}")
        self._chosen[name] = value
        return value

    def model_parameters(self) -> tuple[Path | None, str]:
        model = self.parameter("model", "", "A model bundle. Without one, the starter is used.")
        runtime = self.parameter("runtime", "auto", "auto, tensorrt, onnxruntime or openvino.")
        return Path(model).expanduser() if model else None, runtime

    def work(self) -> None:
        warm_heap()
        log.info("Ready. Listening to %s.", " and ".join(source.topic for source in self.inputs))
        frame, behind, reported = None, False, time.monotonic()
        while True:
            # One frame a turn, so that each choice of frame knows of all that has come.
            self.inbox.read(timeout=0 if frame else 0.1)
            now = time.monotonic()
            silent = now - max(source.heard for source in self.inputs) > SILENCE
            if frame := next(self.ready(silent, behind), None):
                behind |= self._drop_frames and self._lag(frame) > PATIENCE
                self.publish(frame)
            else:
                behind = False
            if now - reported >= DIAGNOSTICS_PERIOD:
                reported = now
                self._diagnose()

    def _lag(self, frame: Registered) -> float:
        """Seconds from a frame to the latest of its camera. The inputs are RGB, then thermal."""
        return (self.inputs[0 if frame.thermal is None else -1].stamp - frame.stamp) / SECOND

    def _diagnose(self) -> None:
        report: dict[str, Any] = self.report() | {"parameters": self._chosen}
        for source in self.inputs:
            report[f"{source.stream}_rate_hz"] = source.rate()
            report[f"{source.stream}_lost"] = source.lost
            report["bad_frames"] += source.damaged
        hints = [hint for source in self.inputs if (hint := source.hint())]
        for hint in hints:
            if hint not in self._hints:
                log.warning("%s", hint)
        self._hints = hints

        problems = " ".join(filter(None, [*hints, report.get("problem")]))
        level = DiagnosticStatus.WARN if problems else DiagnosticStatus.OK
        status = DiagnosticStatus(
            level=DiagnosticStatus.ERROR if len(hints) == len(self.inputs) else level,
            name=self.get_fully_qualified_name(),
            message=problems or "OK",
            hardware_id="aerofuse",
            values=[
                KeyValue(key=key, value=value if isinstance(value, str) else json.dumps(value))
                for key, value in report.items()
            ],
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(array)
