"""Image files: which camera took each, and their frames."""

import heapq
import logging
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from aerofuse import images
from aerofuse.errors import BadFrame, InputError
from aerofuse.frames import Frame, Stream
from aerofuse.messages import Navigation
from aerofuse.sources.matching import Timeline, timeline
from aerofuse.sources.source import Source, stream_named

log = logging.getLogger(__name__)

#: The letter after a DJI photo's number: thermal, radiometric, visible, wide, zoom, screen.
LENS = re.compile(r"\d_([TRVWZS])(?:_|$)", re.IGNORECASE)
READERS = {"rgb": images.read_bgr, "thermal": images.read_thermal}


class ImageFiles(Source):
    def __init__(
        self, found: Mapping[Stream, list[Path]], paths: tuple[Path, ...], as_given: bool = False
    ) -> None:
        """`as_given` makes one pair of two files, whatever their names."""
        self.streams, self.paths = tuple(sorted(found)), paths
        for files in found.values():
            _require_distinct(files)
        if as_given:
            self._timeline = Timeline({stream: [(0, found[stream][0])] for stream in found}, True)
        else:
            self._timeline = timeline(found)
        self.stills = self._timeline.stills
        self.length = len(found[self.streams[-1]])

    def frames(self, navigation: Navigation | None = None) -> Iterator[Frame]:
        return heapq.merge(*map(self._read, self.streams), key=lambda frame: frame.stamp)

    def _read(self, stream: Stream) -> Iterator[Frame]:
        for stamp, path in self._timeline.files[stream]:
            decode = partial(READERS[stream], path)
            yield Frame(stream, stamp, decode, name=path.stem, bgr=stream == "rgb")


def stream_of(stem: str) -> Stream | None:
    """The camera that a file's name tells of."""
    if lens := _lens(stem):
        return "thermal" if lens in "TR" else "rgb"
    return stream_named(stem)


def select(stream: Stream, files: list[Path]) -> list[Path]:
    """One camera's files, from a folder that may hold the other's too."""
    told = {path: stream_of(path.stem) for path in files}
    if set(told.values()) - {stream, None}:
        ours = [path for path in files if told[path] == stream]
        files = ours or [path for path in files if told[path] is None] or files
    if stream == "thermal":
        # Some cameras save a false-colour JPEG beside each TIFF, under the same name.
        raw = {path.with_suffix("") for path in files if _suffix(path).startswith("tif")}
        return [p for p in files if not (_suffix(p).startswith("jp") and p.with_suffix("") in raw)]
    # One lens serves a whole run. A zoom lens changes its view, so it comes last.
    for lens in "VWZ":
        if through := [path for path in files if _lens(path.stem) == lens]:
            return through
    return files


def find_pairs(folder: Path) -> dict[Stream, list[Path]]:
    """Sort the images in and below a folder, by their own names or else by their folders'."""
    told: dict[Stream | None, list[Path]] = {"rgb": [], "thermal": [], None: []}
    for path in sorted(folder.rglob("*")):
        parents = path.relative_to(folder).parts[:-1]
        if images.is_image(path) and not any(part.startswith(".") for part in parents):
            above = stream_named(parents[-1]) if parents else None
            told[stream_of(path.stem) or above].append(path)
    if not told["thermal"]:
        stacked = told[None] and _is_stacked(told[None][0])
        level = [path for path in told[None] if path.parent == folder]
        return {"rgb": level, "thermal": level} if stacked and level else {}
    beside = {path.parent for path in told["thermal"]}
    rgb = told["rgb"] or [path for path in told[None] if path.parent in beside]
    found: dict[Stream, list[Path]] = {"thermal": select("thermal", told["thermal"])}
    if rgb:
        found["rgb"] = select("rgb", rgb)
    else:
        log.warning("%s holds no RGB images. Segmenting from thermal alone.", folder)
    return found


def _is_stacked(path: Path) -> bool:
    """Whether a file holds both cameras, with thermal as its fourth channel."""
    try:
        return images.is_stacked(images.decode(path.read_bytes()))
    except BadFrame:
        return False


def _lens(stem: str) -> str | None:
    match = LENS.search(stem)
    return match[1].upper() if match else None


def _suffix(path: Path) -> str:
    return path.suffix[1:].lower()


def _require_distinct(files: list[Path]) -> None:
    seen: dict[str, Path] = {}
    for path in files:
        if (other := seen.setdefault(path.stem.casefold(), path)) != path:
            raise InputError(
                f"{other} and {path} would give results of the same name. Move or rename one."
            )
