"""Our layout, which is SegFly's: <camera>/<scene>/<flight>/{images,labels,RGB_aligned}."""

import csv
from collections import defaultdict
from pathlib import Path, PureWindowsPath
from typing import Literal

from pydantic import Field

from aerofuse import files
from aerofuse.bundle import MODELS
from aerofuse.errors import InputError
from aerofuse.taxonomy import Taxonomy
from aerofuse_offline.datasets.dataset import Dataset, ImageFolder, Sample, child

DESCRIPTION = "dataset.yaml"
CAMERAS = ("thermal", "RGB")
SEGFLY_SPLITS = {
    "train": [f"scene_0{number}" for number in range(1, 6)],
    "val": ["scene_06", "scene_07"],
    "test": ["scene_08", "scene_09"],
}


class Description(files.Record):
    version: Literal[1] = 1
    taxonomy: Taxonomy
    #: The scenes of each split. Left out, the last scenes by name are kept from training.
    splits: dict[str, list[str]] = Field(default_factory=dict)

    def save(self, root: Path) -> None:
        files.save(self, root / DESCRIPTION)


def matches(root: Path) -> bool:
    return any(_flights(root, camera) for camera in CAMERAS)


def read(root: Path) -> Dataset:
    scenes: dict[str, list[Sample]] = defaultdict(list)
    for camera in CAMERAS:
        for flight in _flights(root, camera):
            scenes[flight.parent.name] += _samples(flight, camera == "thermal")
    if (path := child(root, DESCRIPTION)).is_file():
        description = files.load(Description, path)
        taxonomy, splits = description.taxonomy, description.splits
        if absent := [name for names in splits.values() for name in names if name not in scenes]:
            raise InputError(f"{path} names the scene {absent[0]}, which has no folder. Remove it.")
    else:
        taxonomy = Taxonomy.load(MODELS / "taxonomies" / "segfly.yaml")
        published = {name for names in SEGFLY_SPLITS.values() for name in names}
        splits = SEGFLY_SPLITS if published >= set(scenes) else {}
    members = {
        split: [sample for name in names for sample in scenes[name]]
        for split, names in (splits or _split_by_scene(sorted(scenes))).items()
    }
    return Dataset(root, taxonomy, members)


def _split_by_scene(names: list[str]) -> dict[str, list[str]]:
    """A tenth each for test and val. Frames of one scene overlap, so a scene is never divided."""
    tenth = max(1, len(names) // 10)
    test = len(names) - (tenth if len(names) > 1 else 0)
    val = test - (tenth if len(names) > 3 else 0)
    return {"train": names[:val], "val": names[val:test], "test": names[test:]}


def _flights(root: Path, camera: str) -> list[Path]:
    flights = sorted(child(root, camera).glob("[!.]*/[!.]*"))
    return [flight for flight in flights if child(flight, "images").is_dir()]


def _samples(flight: Path, is_thermal: bool) -> list[Sample]:
    pictures, labels = ImageFolder(child(flight, "images")), ImageFolder(child(flight, "labels"))
    aligned = ImageFolder(path) if (path := child(flight, "RGB_aligned")).is_dir() else None
    samples = []
    for row in _rows(flight) or [{"file_name": path.name} for path in pictures.paths.values()]:
        # Only the stems count, so a row cannot lead out of its flight's folder.
        own, label, partner = (
            PureWindowsPath(row.get(column) or row["file_name"] or "").stem
            for column in ("file_name", "label", "RGB_aligned")
        )
        picture = pictures.find(own)
        rgb = (aligned.find(partner) if aligned else None) if is_thermal else picture
        thermal = picture if is_thermal else None
        samples.append(Sample(labels.find(label), rgb, thermal, row.get("condition") or ""))
    return samples


def _rows(flight: Path) -> list[dict[str, str]]:
    if not (path := child(flight, "metadata.csv")).is_file():
        return []
    lines = path.read_text("utf-8-sig", errors="replace").splitlines()
    delimiter = ";" if lines and ";" in lines[0] else ","  # as Excel saves it in much of the world
    rows = list(csv.DictReader(lines, delimiter=delimiter))
    if rows and "file_name" not in rows[0]:
        raise InputError(f"{path} has no column file_name. Add it, or remove the file.")
    return rows
