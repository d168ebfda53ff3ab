"""ROS 1 and ROS 2 bags, read without ROS."""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from rosbags import rosbag1, rosbag2

from aerofuse import messages
from aerofuse.arrays import Array
from aerofuse.camera import Camera
from aerofuse.errors import BadFrame, InputError
from aerofuse.frames import Frame, Stream
from aerofuse.sources.source import Source, stream_named

log = logging.getLogger(__name__)

#: Image topics with these words in their names come from no camera of ours.
DERIVED = ("depth", "disparity", "segmentation/")


def is_bag(path: Path) -> bool:
    if path.is_dir():
        return (path / "metadata.yaml").is_file() and not any(path.glob("*.[jJ][pP]*[gG]"))
    return path.suffix.lower() in (".bag", ".db3", ".mcap")


class Bag(Source):
    def __init__(self, path: Path, named: Mapping[Stream, str]) -> None:
        self.paths = (path,)
        self._path = path
        self._ros1 = path.is_file() and path.suffix.lower() == ".bag"
        with self._open() as reader:
            topics = {name: topic for name, topic in reader.topics.items() if topic.msgcount}
            self._kinds: dict[str, str] = {name: topic.msgtype for name, topic in topics.items()}
            chosen = {s: self._resolve(name) for s, name in named.items()} or self._choose(reader)
            chosen = dict(sorted(chosen.items()))
            if len(set(chosen.values())) < len(chosen):
                raise self._refusal("cannot give both cameras from one topic")
            self._streams = {topic: stream for stream, topic in chosen.items()}
            self._unstamped = {topic for topic in self._streams if self._stuck(reader, topic)}
            cameras = {stream: self._camera(reader, topic) for stream, topic in chosen.items()}
        self.streams, self.topics = tuple(chosen), tuple(chosen.values())
        self.cameras = {stream: camera for stream, camera in cameras.items() if camera}
        self.length = topics[chosen[self.streams[-1]]].msgcount
        aids = map(self._of_kind, (messages.RANGE, messages.IMU, messages.ODOMETRY))
        self._aids = [found[0] for found in aids if len(found) == 1]
        log.info("Reading %s.", " and ".join(f"{s} from {topic}" for s, topic in chosen.items()))

    def frames(self, navigation: messages.Navigation | None = None) -> Iterator[Frame]:
        for topic, recorded, data in self._records([*self._streams, *self._aids]):
            if topic in self._streams:
                yield self._frame(topic, recorded, data)
            elif navigation is not None:
                with suppress(BadFrame):
                    messages.navigate(navigation, self._kinds[topic], self._message(topic, data))

    def _frame(self, topic: str, recorded: int, data: bytes) -> Frame:
        stream = self._streams[topic]
        try:
            frame = messages.to_frame(stream, self._message(topic, data), topic)
        except BadFrame as error:
            return Frame(stream, recorded, partial(_fail, f"{self._path}, {topic}: {error}"))
        if topic in self._unstamped:
            frame.stamp = recorded
        return frame

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            with (rosbag1.Reader if self._ros1 else rosbag2.Reader)(self._path) as reader:
                yield reader
        except InputError:
            raise
        except Exception as error:  # damage surfaces as the errors of SQLite, zstd, lz4 and others
            repair = "rosbag reindex" if self._ros1 else "ros2 bag reindex or mcap recover"
            raise InputError(
                f"{self._path} is damaged or is not a bag ({error}). "
                f"Copy it again, or repair it with {repair}."
            ) from error

    def _records(self, topics: Collection[str]) -> Iterator[tuple[str, int, bytes]]:
        with self._open() as reader:
            wanted = [link for link in reader.connections if link.topic in topics]
            for link, recorded, data in reader.messages(wanted):
                yield link.topic, recorded, data

    def _message(self, topic: str, data: bytes) -> Any:
        return messages.deserialize(data, self._kinds[topic], self._ros1)

    def _first(self, reader: Any, topic: str, count: int) -> Iterator[Any]:
        """Those among a topic's first messages that are whole."""
        for _, _, data in islice(reader.messages(reader.topics[topic].connections), count):
            with suppress(BadFrame):
                yield self._message(topic, data)

    def _of_kind(self, *kinds: str) -> list[str]:
        return sorted(topic for topic, kind in self._kinds.items() if kind in kinds)

    @property
    def _image_topics(self) -> list[str]:
        return self._of_kind(messages.IMAGE, messages.COMPRESSED_IMAGE)

    def _resolve(self, name: str) -> str:
        for wanted in (name.strip("/"), f"{name.strip('/')}/compressed"):
            for topic in self._image_topics:
                if topic.strip("/") == wanted:
                    return topic
        raise self._refusal(f"has no images on {name}")

    def _choose(self, reader: Any) -> dict[Stream, str]:
        """The topics of the two cameras, by their names or else by their pixels."""
        topics = self._image_topics
        topics = [t for t in topics if t.removesuffix("/compressed") not in set(topics) - {t}]
        named = {t: stream_named(t) for t in topics if not any(w in t.lower() for w in DERIVED)}
        found: dict[Stream, list[str]] = {}
        for topic, stream in named.items():
            if stream is None:
                image = self._sample(reader, topic)
                grey_rgb = image.itemsize == 1 and "thermal" in named.values()
                stream = "rgb" if image.ndim == 3 or grey_rgb else "thermal"
            found.setdefault(stream, []).append(topic)
        if not found:
            raise self._refusal("has no camera images")
        for stream, choices in found.items():
            if len(choices) > 1:
                raise self._refusal(f"has {len(choices)} topics that could be the {stream} camera")
        return {stream: choices[0] for stream, choices in found.items()}

    def _sample(self, reader: Any, topic: str) -> Array:
        reason = "damaged messages."
        for message in self._first(reader, topic, 10):
            try:
                return messages.pixels(message)
            except BadFrame as error:
                reason = str(error)
        raise self._refusal(f"has no readable image on {topic}: {reason.rstrip('.')}")

    def _stuck(self, reader: Any, topic: str) -> bool:
        stamps = [messages.stamp_of(message) for message in self._first(reader, topic, 4)]
        if stuck := len(stamps) > 1 and len(set(stamps)) == 1:
            log.warning("The stamps on %s do not advance. Using the times of recording.", topic)
        return stuck

    def _camera(self, reader: Any, topic: str) -> Camera | None:
        space, _, _ = topic.removesuffix("/compressed").rpartition("/")
        beside = f"{space}/camera_info"
        if self._kinds.get(beside) == messages.CAMERA_INFO:
            for info in self._first(reader, beside, 1):
                try:
                    return messages.to_camera(info, beside)
                except InputError as error:
                    log.warning("%s", error)
        return None

    def _refusal(self, cause: str) -> InputError:
        if not self._image_topics:
            return InputError(f"{self._path} has no image topics. Record the cameras' topics.")
        return InputError(
            f"{self._path} {cause}. Name the topics with --rgb and --thermal, from these: "
            + ", ".join(self._image_topics)
        )


def _fail(reason: str) -> Array:
    raise BadFrame(reason)
