"""A rig from the cameras in other tools' files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from aerofuse import files
from aerofuse.errors import InputError
from aerofuse.frames import Stream
from aerofuse.rig import Rig
from aerofuse.sources.source import stream_named
from aerofuse_offline.calibration.formats import read_lenses
from aerofuse_offline.calibration.formats.lens import Lens

#: No thermal core on a drone is wider, and few other cameras have these sizes.
WIDEST_THERMAL = 1280
THERMAL_SIZES = {
    (1280, 1024),
    (640, 512),
    (384, 288),
    (336, 256),
    (320, 256),
    (256, 192),
    (160, 120),
}
LONGEST_BASELINE = 2.0  # metres


@dataclass(frozen=True, eq=False)
class Candidate:
    path: Path
    lens: Lens
    named: Stream | None  # what its own name, or else its file's, says that it is

    def __str__(self) -> str:
        return f"{self.path.name} {self.lens.name}".strip()

    def answers_to(self, choice: str) -> bool:
        name = self.lens.name
        names = str(self), str(self.path), self.path.name, self.path.stem, name, *name.split()
        return choice.lower() in map(str.lower, names)


def import_rig(paths: Sequence[Path], choices: Mapping[Stream, str | None]) -> Rig:
    """`choices` name the cameras, where their own names and sizes do not tell them apart."""
    candidates = []
    for path in dict.fromkeys(paths):
        lenses = read_lenses(path)
        by_file = stream_named(path.stem) if len(lenses) == 1 else None
        candidates += [
            Candidate(path, lens, lens.stream or stream_named(lens.name) or by_file)
            for lens in lenses
        ]
    chosen = _choose(candidates, choices)
    details = {
        stream: {"source": str(each), **({"note": each.lens.note} if each.lens.note else {})}
        for stream, each in chosen.items()
    }
    rig: dict[str, Any] = {stream: each.lens.camera for stream, each in chosen.items()}
    between = _between(chosen["rgb"], chosen["thermal"]) if len(chosen) == 2 else {}
    origin = {"method": "import" if between else "nominal", "details": details}
    return files.validate(Rig, {**rig, **between, "origin": origin}, f"The import of {paths[0]}")


def _choose(
    candidates: list[Candidate], choices: Mapping[Stream, str | None]
) -> dict[Stream, Candidate]:
    listing = "; ".join(
        f"'{c}' ({c.lens.camera.width}x{c.lens.camera.height})" for c in candidates[:8]
    )
    chosen: dict[Stream, Candidate] = {}
    rest = list(candidates)
    for stream, choice in choices.items():
        if choice is not None:
            matching = [each for each in rest if each.answers_to(choice)]
            if len(matching) != 1:
                raise InputError(f"--{stream} {choice} must name one of these cameras: {listing}.")
            chosen[stream] = matching[0]
            rest.remove(matching[0])
    streams: tuple[Stream, Stream] = "rgb", "thermal"
    wanted = [stream for stream in streams if stream not in chosen]
    guesses = {each: each.named or _by_size(each.lens) for each in rest}
    for stream in wanted:
        likely = [each for each in rest if each.named == stream]
        likely = likely or [each for each in rest if guesses[each] == stream]
        if len(likely) == 1:
            chosen[stream] = likely[0]
            rest.remove(likely[0])
    # The last camera is the other one, unless it is known not to be.
    if len(chosen) == len(rest) == 1:
        (stream,) = set(streams) - set(chosen)
        if (rest[0].named if any(choices.values()) else guesses[rest[0]]) in (None, stream):
            chosen[stream] = rest.pop()
    if rest and len(chosen) < 2 and not any(choices.values()):
        raise InputError(
            f"It is not clear which camera is which: {listing}. Name them with --rgb and --thermal."
        )
    return chosen


def _by_size(lens: Lens) -> Stream | None:
    if lens.camera.size in THERMAL_SIZES:
        return "thermal"
    return "rgb" if max(lens.camera.size) > WIDEST_THERMAL else None


def _between(rgb: Candidate, thermal: Candidate) -> dict[str, Any]:
    """The rig's transform and clock offset, or nothing if the files do not tie the cameras."""
    ours, theirs = rgb.lens, thermal.lens
    if ours.frame is None or ours.frame != theirs.frame or np.array_equal(ours.pose, theirs.pose):
        return {}
    pose = ours.pose @ np.linalg.pinv(theirs.pose)
    if (baseline := np.linalg.norm(pose[:3, 3])) > LONGEST_BASELINE:
        raise InputError(
            f"{rgb.path} puts the cameras {baseline:.0f} m apart. Give its translation in metres."
        )
    between = {"rotation": pose[:3, :3].tolist(), "translation": pose[:3, 3].tolist()}
    if ours.clock is not None and theirs.clock is not None:
        between["clock_offset"] = theirs.clock - ours.clock
    return between
