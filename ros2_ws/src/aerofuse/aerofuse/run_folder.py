"""The folder that `run` and the demo write. See docs/run.md."""

from __future__ import annotations

import csv
import json
import shutil
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from aerofuse import files, images
from aerofuse.arrays import Array
from aerofuse.errors import BadFrame, InputError
from aerofuse.frames import Registered
from aerofuse.segmenter import Segmenter
from aerofuse.sources import Source
from aerofuse.video import VideoWriter

VERSION = 1
#: Holds a run's settings until its summary is written. It marks a folder that may be resumed.
UNFINISHED = "unfinished.json"


class RunFolder:
    """Use it in a `with` block, and end with `finish`. Until then the run can be resumed."""

    def __init__(self, path: Path, settings: dict[str, Any]) -> None:
        for given in filter(None, (*settings["inputs"], settings.get("model"))):
            if path.resolve().is_relative_to(given):
                raise InputError(
                    f"{path} lies inside the input {given}. Choose an --out outside it."
                )
        self.path, self._settings = path, settings
        self.resumed = self._can_resume()
        if not self.resumed:
            files.require_new(path)
        self._existed = path.exists()
        self._names: Counter[str] = Counter()
        self._outputs = ExitStack()
        self._started = time.monotonic()

    def __enter__(self) -> RunFolder:
        for leftover in list(self.path.rglob(".*.partial.*")):
            leftover.unlink()
        _write_json(self.path / UNFINISHED, self._settings)
        enter = self._outputs.enter_context
        self._video = enter(closing(VideoWriter(enter(files.atomic(self.path / "overlay.mp4")))))
        table = enter(files.atomic(self.path / "frames.csv"))
        self._table = csv.writer(enter(table.open("w", newline="", encoding="utf-8")))
        self._table.writerow(("name", "stamp", "mode"))
        return self

    def __exit__(self, *_: object) -> None:
        if self._names:
            self._outputs.close()  # after a failure too: a short video is still a result
            return
        with suppress(FileNotFoundError):  # a video without pictures never reaches the disk
            self._outputs.close()
        if not self.resumed:  # leave nothing in the way of the next attempt
            for entry in self.path.iterdir():
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
            if not self._existed:
                self.path.rmdir()

    def earlier_mask(self, registered: Registered) -> Array | None:
        """The mask that an interrupted run made of this frame."""
        if self.resumed:
            with suppress(OSError, BadFrame):
                path = self.path / "masks" / f"{self._name(registered)}.png"
                return images.decode(path.read_bytes())
        return None

    def write(self, registered: Registered, mask: Array, overlay: Array) -> None:
        name = self._name(registered)
        if registered.rgb is not None:
            images.write_image(self.path / "registered" / f"{name}.jpg", registered.rgb)
        images.write_image(self.path / "masks" / f"{name}.png", mask)
        self._names[registered.name] += 1
        self._video.write(overlay, registered.stamp)
        # A file's name may hold any bytes, and must not become a spreadsheet's formula.
        text = name.encode(errors="replace").decode()
        text = f"'{text}" if text[0] in "=+-@" else text
        self._table.writerow((text, registered.stamp, registered.mode))

    def finish(self, via: str, report: dict[str, Any]) -> dict[str, Any]:
        """Close the video and write the summary."""
        if not self._names:
            raise InputError(
                f"No frame of {' or '.join(self._settings['inputs'])} could be used. "
                + (report.get("problem") or "See the messages above, and check the input.")
            )
        self._outputs.close()
        summary = {
            "version": VERSION,
            "via": via,
            "frames": self._names.total(),
            **report,
            "seconds": round(time.monotonic() - self._started, 2),
            "settings": self._settings,
        }
        _write_json(self.path / "summary.json", summary)
        (self.path / UNFINISHED).unlink()
        return summary

    def _name(self, registered: Registered) -> str:
        """A stamp comes again after a clock has jumped back. Its results must not overwrite."""
        earlier = self._names[registered.name]
        return f"{registered.name}-{earlier + 1}" if earlier else registered.name

    def _can_resume(self) -> bool:
        if (self.path / "summary.json").exists():
            return False
        try:
            earlier = json.loads((self.path / UNFINISHED).read_bytes())
        except (OSError, ValueError):
            return False
        if earlier != self._settings:
            raise InputError(
                f"{self.path} holds an interrupted run with other inputs or settings: see its "
                f"{UNFINISHED}. Repeat that command to resume it, or choose another --out."
            )
        return True


def model_report(segmenter: Segmenter) -> dict[str, Any]:
    classes = {str(category.id): category.name for category in segmenter.taxonomy.classes}
    return {"runtime": segmenter.runtime_name, "classes": classes}


def inputs(source: Source) -> dict[str, Any]:
    """The settings that say what is read."""
    return {
        "inputs": [str(path.resolve()) for path in source.paths],
        "streams": list(source.streams),
        "topics": list(source.topics),
    }


def describe(summary: dict[str, Any], path: Path) -> str:
    """What to tell the user at the end."""
    words = {
        "fused": "fused",
        "thermal_only": "from thermal alone",
        "rgb_only": "from RGB alone",
        "bad_frames": "bad and skipped",
        "dropped": "late or repeated",
    }
    counts = ", ".join(f"{summary[key]} {word}" for key, word in words.items() if summary[key])
    lines = [
        f"{summary['frames']} masks in {path / 'masks'} ({counts}).",
        summary["problem"],
        f"Overlay video: {path / 'overlay.mp4'}",
    ]
    return "\n".join(filter(None, lines))


def _write_json(path: Path, data: dict[str, Any]) -> None:
    with files.atomic(path) as scratch:
        scratch.write_text(json.dumps(data, indent=2) + "\n")
