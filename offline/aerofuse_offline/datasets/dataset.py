"""What every layout is read into."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image
from rich.console import Console
from rich.progress import track

from aerofuse import images
from aerofuse.arrays import Array
from aerofuse.errors import InputError
from aerofuse.taxonomy import Taxonomy
from aerofuse.thermal import scale_thermal

T = TypeVar("T")


@dataclass(frozen=True)
class Sample:
    labels: Path
    rgb: Path | None
    thermal: Path | None
    condition: str = ""  # such as day or night, where the dataset says


class Labelled(NamedTuple):
    """One frame as flight would see it, on one grid."""

    rgb: Array | None
    thermal: Array | None  # scaled to bytes
    labels: Array  # each class's position in the taxonomy, or NO_ANSWER


@dataclass(frozen=True)
class Dataset:
    root: Path
    taxonomy: Taxonomy
    splits: dict[str, list[Sample]]

    def split(self, name: str) -> list[Sample]:
        """The samples of one split, or of `all`."""
        if name == "all":
            samples = list(dict.fromkeys(s for split in self.splits.values() for s in split))
        else:
            samples = self.splits.get(name, [])
        if not samples:
            found = [split for split, members in self.splits.items() if members]
            fix = f"It has: {', '.join(found)}, all." if found else "Add images and labels."
            raise InputError(f"{self.root} has no frames in the split {name!r}. {fix}")
        return samples

    def held_out(self, most: int = 200) -> list[Sample]:
        """An even spread of `val`, or else of `test`. It may be empty."""
        samples = self.splits.get("val") or self.splits.get("test", [])
        return samples[:: len(samples) // (most + 1) + 1]

    def read(self, sample: Sample) -> Labelled:
        """Read one sample, and refuse it if its files do not belong together."""
        labels = read_labels(sample.labels, self.taxonomy)
        rgb = images.read_rgb(sample.rgb) if sample.rgb else None
        thermal = scale_thermal(images.read_thermal(sample.thermal)) if sample.thermal else None
        for path, image in ((sample.rgb, rgb), (sample.thermal, thermal)):
            if image is not None and image.shape[:2] != labels.shape:
                raise InputError(
                    f"{sample.labels} is {labels.shape[1]}x{labels.shape[0]}, but {path} is "
                    f"{image.shape[1]}x{image.shape[0]}. Labels must keep their image's size."
                )
        return Labelled(rgb, thermal, labels)


def read_labels(path: Path, taxonomy: Taxonomy) -> Array:
    """A label image as positions in the taxonomy. A palette image gives its indices."""
    try:
        with Image.open(path) as picture:
            ids = np.asarray(picture)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{path} cannot be read as labels ({error}). Replace it.") from error
    if ids.ndim == 3 and (ids[..., :3] == ids[..., :1]).all():
        ids = ids[..., 0]
    if ids.ndim != 2 or ids.dtype.kind not in "uib" or ids.min() < 0 or ids.max() > 255:
        raise InputError(f"{path} holds colours, not class ids. Save it as a one-channel PNG.")
    ids = ids.astype(np.uint8, copy=False)
    if unknown := set(np.flatnonzero(np.bincount(ids.ravel())).tolist()) - taxonomy.known_ids:
        raise InputError(
            f"{path} holds the ids {sorted(unknown)[:10]}, which the taxonomy lacks. "
            "Correct the labels, or add these ids to its classes or merges."
        )
    return taxonomy.positions[ids]


def child(folder: Path, name: str) -> Path:
    """`folder / name`, in whatever letter case it was saved."""
    if not (folder / name).exists() and folder.is_dir():
        for entry in folder.iterdir():
            if entry.name.lower() == name.lower():
                return entry
    return folder / name


class ImageFolder:
    """Finds a folder's images by stem, whatever their suffix and letter case."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths = {path.stem.lower(): path for path in images.list_images(folder)}

    def find(self, stem: str) -> Path:
        if stem.lower() not in self.paths:
            raise InputError(
                f"{self.folder} has no image named {stem}. Add it, or take that frame out."
            )
        return self.paths[stem.lower()]


def progress(items: Sequence[T], doing: str) -> Iterable[T]:
    """Show a bar while going through frames, where there is a terminal to show it on."""
    console = Console(stderr=True)
    return track(items, doing, console=console, transient=True, disable=not console.is_terminal)
