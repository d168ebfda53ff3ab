"""Subscriptions. They take serialised messages, whose pixels are then read where they lie."""

import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.qos import ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, Imu, Range

from aerofuse import files, messages
from aerofuse.camera import Camera
from aerofuse.errors import BadFrame, InputError
from aerofuse.frames import Frame, Stream
from aerofuse.registration.registrar import Registrar
from aerofuse.rig import Rig
from aerofuse_ros.node import FrameNode

log = logging.getLogger(__name__)

TYPES = {messages.IMAGE: Image, messages.COMPRESSED_IMAGE: CompressedImage}
SILENT_AFTER = 3.0  # seconds
#: How many messages may wait while the network runs.
WAITING_FRAMES = {"rgb": 32, "thermal": 256}
WAITING_READINGS = 500


class ImageInput:
    """One camera's topic, raw or compressed. Where both come, the raw one is kept."""

    def __init__(
        self, node: FrameNode, stream: Stream, topic: str, deliver: Callable[[Frame], None]
    ) -> None:
        self.stream, self.topic = stream, node.resolve_topic_name(topic)
        self.heard = time.monotonic()
        self.damaged = self.lost = 0
        self._sequence: dict[str, int] = {}
        self._node, self._deliver = node, deliver
        self.stamp = 0  # the latest frame's
        self._was_zero = False
        self._count, self._rated = 0, (0, self.heard)
        base = self.topic.removesuffix("/compressed")
        topics = {messages.IMAGE: base, messages.COMPRESSED_IMAGE: f"{base}/compressed"}
        if node.transport == "compressed" or base != self.topic:
            self.topic = topics[messages.COMPRESSED_IMAGE]
            del topics[messages.IMAGE]
        elif node.transport == "raw":
            del topics[messages.COMPRESSED_IMAGE]
        depth = WAITING_FRAMES[stream] * (2 if node.reliable else 1)
        self._subscriptions = {
            kind: node.inbox.subscribe(TYPES[kind], name, partial(self._receive, kind), depth)
            for kind, name in topics.items()
        }
        node.inputs.append(self)

    def rate(self) -> float:
        """Frames a second since the last call."""
        (count, then), self._rated = self._rated, (self._count, time.monotonic())
        return round((self._rated[0] - count) / (self._rated[1] - then), 1)

    def hint(self) -> str:
        """Why the topic may be silent, if it is."""
        if time.monotonic() - self.heard < SILENT_AFTER:
            return ""
        offers = [
            (offer, kind)
            for kind, subscription in self._subscriptions.items()
            for offer in self._node.get_publishers_info_by_topic(subscription.topic_name)
        ]
        policies = {offer.qos_profile.reliability for offer, _ in offers}
        if not offers:
            cause = "Nothing publishes it. Start the driver, or remap the topic."
        elif all(offer.topic_type != kind for offer, kind in offers):
            cause = f"It carries {offers[0][0].topic_type}. Remap it to an image topic."
        elif self._node.reliable and ReliabilityPolicy.RELIABLE not in policies:
            cause = "Its publisher is best effort. Set reliable:=false."
        else:
            cause = "It has a publisher. If that is sending, give it our Fast DDS profile."
        return f"No images on {self.topic}. {cause}"

    def _receive(self, kind: str, data: bytes, info: dict[str, Any]) -> None:
        if kind not in self._subscriptions:
            return
        if kind == messages.IMAGE and len(self._subscriptions) > 1:
            # A driver compresses only for as long as someone listens.
            self._node.inbox.unsubscribe(self._subscriptions.pop(messages.COMPRESSED_IMAGE))
        self.heard = time.monotonic()
        self._count += 1
        if sequence := info.get("publication_sequence_number"):  # Humble does not tell
            self._count_lost(kind, sequence)
        try:
            frame = messages.to_frame(self.stream, messages.deserialize(data, kind), self.topic)
        except BadFrame:
            self.damaged += 1
            return
        unstamped, self._was_zero = self._was_zero and not frame.stamp, not frame.stamp
        self.stamp = frame.stamp = info["source_timestamp"] if unstamped else frame.stamp
        self._deliver(frame)

    def _count_lost(self, kind: str, sequence: int) -> None:
        gap = sequence - self._sequence.get(kind, sequence) - 1
        self._sequence[kind] = sequence
        if gap > 0 and self._node.count_publishers(self._subscriptions[kind].topic_name) == 1:
            self.lost += gap


class Cameras:
    """The parameters and the topics that feed a registrar."""

    def __init__(self, node: FrameNode) -> None:
        self._node = node
        rig = node.parameter("rig", "", "A rig file. Without one, it is found in flight.")
        save = node.parameter("save_rig", "", "A new file for the rig, once that is complete.")
        streams = node.parameter(
            "streams", "both", "The cameras that there are.", ("both", "rgb", "thermal")
        )
        self.rig = Rig.load(Path(rig).expanduser()) if rig else None
        both: tuple[Stream, ...] = ("rgb", "thermal")
        self.streams = tuple(stream for stream in both if streams in (stream, "both"))
        self._save = Path(save).expanduser() if save else None
        if self._save:
            files.require_new(self._save)
        self._known: dict[Stream, Camera | str | None] = {}

    def feed(self, registrar: Registrar) -> None:
        self._registrar = registrar
        for stream in self.streams:
            if not getattr(self.rig, stream, None) or len(self.streams) == 1:
                note = partial(self._note_camera, stream)
                self._listen(CameraInfo, messages.CAMERA_INFO, f"{stream}/camera_info", note, 1)
        aids = [(Range, messages.RANGE, "range")]
        if self.rig and self.rig.mount:  # they say nothing of a camera on a gimbal
            aids += [(Imu, messages.IMU, "imu"), (Odometry, messages.ODOMETRY, "odom")]
        for message_type, kind, topic in aids:
            navigate = partial(messages.navigate, registrar.navigation, kind)
            self._listen(message_type, kind, topic, navigate, WAITING_READINGS)
        for stream in self.streams:
            ImageInput(self._node, stream, f"{stream}/image_raw", registrar.add)

    def report(self) -> dict[str, Any]:
        """The registrar's report. Saves the rig too, when the time has come."""
        rig = self._registrar.rig
        if self._save and rig:
            path, self._save = self._save, None
            try:
                rig.save(path)
                log.info("Saved the rig as %s.", path)
            except OSError as error:
                log.warning("Could not save the rig: %s. Check save_rig.", error)
        return self._registrar.report()

    def _listen(
        self, message_type: type, kind: str, topic: str, use: Callable[[Any], None], limit: int
    ) -> None:
        def read(data: bytes, info: dict[str, Any]) -> None:
            try:
                use(messages.deserialize(data, kind))
            except BadFrame as error:
                self._node.get_logger().warning(f"{topic}: {error}", once=True)

        self._node.inbox.subscribe(message_type, topic, read, limit, wakes=False)

    def _note_camera(self, stream: Stream, info: Any) -> None:
        """The latest counts, whatever its stamp."""
        found: Camera | str | None
        try:
            found = messages.to_camera(info, f"{stream}/camera_info")
        except InputError as error:
            found = str(error)
        if found != self._known.get(stream):
            self._known[stream] = found
            if isinstance(found, Camera):
                self._registrar.set_camera(stream, found)
            elif found:
                log.warning("%s", found)
