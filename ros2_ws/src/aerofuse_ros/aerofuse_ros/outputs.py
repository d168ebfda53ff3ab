"""Publishers. Each does its work only while someone listens."""

import logging
import struct
from collections.abc import Callable
from functools import cache
from typing import Any

import cv2
import numpy as np
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.qos_overriding_options import QoSOverridingOptions
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from aerofuse import messages
from aerofuse.arrays import Array
from aerofuse.camera import Camera
from aerofuse.frames import SECOND, Registered
from aerofuse.overlay import overlay
from aerofuse.segmenter import Segmentation
from aerofuse.taxonomy import Taxonomy
from aerofuse_ros.node import FrameNode

log = logging.getLogger(__name__)

DEPTH = 10
GREY = {"uint8": "mono8", "uint16": "mono16", "float32": "32FC1"}


def image_message(image: Array, stamp: int, frame_id: str, bgr: bool = False) -> bytes:
    """A serialised Image, for which the pixels are copied once."""
    encoding = GREY[image.dtype.name] if image.ndim == 2 else "bgr8" if bgr else "rgb8"
    image = np.ascontiguousarray(image)
    layout = {"encoding": encoding, "is_bigendian": 0, "step": image[0].nbytes}
    size = {"height": image.shape[0], "width": image.shape[1]}
    return _with_data(messages.IMAGE, image, stamp, frame_id, **size, **layout)


def compressed_message(image: Array, stamp: int, frame_id: str, quality: int | None) -> bytes:
    """A serialised CompressedImage as image_transport writes it: JPEG, or PNG without a quality."""
    codec, options = ("jpeg", [cv2.IMWRITE_JPEG_QUALITY, quality]) if quality else ("png", [])
    description = f"mono8; {codec} compressed mono8"
    if image.ndim == 3:
        image, description = (
            cv2.cvtColor(image, cv2.COLOR_RGB2BGR),
            f"rgb8; {codec} compressed bgr8",
        )
    data = cv2.imencode(f".{codec}", image, options)[1]
    return _with_data(messages.COMPRESSED_IMAGE, data, stamp, frame_id, format=description)


def camera_message(camera: Camera, stamp: int, frame_id: str) -> CameraInfo:
    info = CameraInfo(width=camera.width, height=camera.height, distortion_model=camera.model)
    info.header.stamp.sec, info.header.stamp.nanosec = divmod(stamp, SECOND)
    info.header.frame_id = frame_id
    info.d = list(camera.coefficients)
    info.k, info.r = camera.matrix.ravel(), np.eye(3).ravel()
    info.p = (camera.matrix @ np.eye(3, 4)).ravel()
    return info


def _with_data(kind: str, data: Array, stamp: int, frame_id: str, **fields: Any) -> bytes:
    """Serialise a message without its last field, `data`, and join that on."""
    store = messages.typestore()
    time = store.types["builtin_interfaces/msg/Time"](*divmod(stamp, SECOND))
    header = store.types["std_msgs/msg/Header"](time, frame_id)
    empty = store.types[kind](header=header, data=np.empty(0, np.uint8), **fields)
    head = store.serialize_cdr(empty, kind, little_endian=True)[:-4]
    return b"".join((head, struct.pack("<I", data.nbytes), data.data))


def _publisher(node: Node, message_type: type, topic: str) -> Any:
    overrides = QoSOverridingOptions.with_default_policies()
    return node.create_publisher(message_type, topic, DEPTH, qos_overriding_options=overrides)


class ImageOutput:
    """A topic and its `/compressed` twin."""

    def __init__(self, node: FrameNode, topic: str, lossless: bool = False) -> None:
        self._raw = _publisher(node, Image, topic)
        self._compressed = _publisher(node, CompressedImage, f"{self._raw.topic_name}/compressed")
        self._quality = None if lossless else node.jpeg_quality

    @property
    def wanted(self) -> bool:
        return bool(self._raw.get_subscription_count() or self._compressed.get_subscription_count())

    def publish(self, frame: Registered, make: Callable[[], Array]) -> None:
        image, header = cache(make), (frame.stamp, frame.frame_id)
        if self._raw.get_subscription_count():
            self._raw.publish(image_message(image(), *header))
        if self._compressed.get_subscription_count():
            self._compressed.publish(compressed_message(image(), *header, self._quality))


class PairOutputs:
    """`registered/*`. A camera that is missing is sent as black, so that exact joins go on."""

    def __init__(self, node: FrameNode) -> None:
        self._rgb = ImageOutput(node, "registered/rgb")
        self._thermal = ImageOutput(node, "registered/thermal")
        self._info = _publisher(node, CameraInfo, "registered/camera_info")

    def publish(self, frame: Registered) -> None:
        width, height = frame.size
        self._rgb.publish(frame, lambda: _or_black(frame.rgb, height, width, 3))
        self._thermal.publish(frame, lambda: _or_black(frame.thermal, height, width))
        if frame.camera and self._info.get_subscription_count():
            self._info.publish(camera_message(frame.camera, frame.stamp, frame.frame_id))


def _or_black(image: Array | None, *shape: int) -> Array:
    return np.zeros(shape, np.uint8) if image is None else image


class MaskOutputs:
    """`segmentation/*`."""

    def __init__(self, node: FrameNode, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._mask = ImageOutput(node, "segmentation/mask", lossless=True)
        self._confidence = ImageOutput(node, "segmentation/confidence")
        self._overlay = ImageOutput(node, "segmentation/overlay")
        _latch_labels(node, taxonomy)

    @property
    def wanted(self) -> bool:
        return self._mask.wanted or self._confidence.wanted or self._overlay.wanted

    def publish(self, frame: Registered, result: Segmentation) -> None:
        self._mask.publish(frame, lambda: result.mask)
        self._confidence.publish(frame, lambda: result.confidence)
        self._overlay.publish(frame, lambda: overlay(frame, result.mask, self._taxonomy))


def _latch_labels(node: Node, taxonomy: Taxonomy) -> None:
    try:
        from vision_msgs.msg import LabelInfo, VisionClass
    except ImportError:
        log.info("vision_msgs is not installed, so the class names are on /diagnostics only.")
        return
    latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    labels = LabelInfo(
        class_map=[VisionClass(class_id=one.id, class_name=one.name) for one in taxonomy.classes]
    )
    labels.header.stamp = node.get_clock().now().to_msg()
    node.create_publisher(LabelInfo, "segmentation/labels", latched).publish(labels)
