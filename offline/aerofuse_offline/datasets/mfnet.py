"""MFNet: images/ with thermal as a fourth channel, labels/, and a list of names for each split."""

from pathlib import Path

from aerofuse.bundle import MODELS
from aerofuse.taxonomy import Taxonomy
from aerofuse_offline.datasets.dataset import Dataset, ImageFolder, Sample, child

SPLITS = ("train", "val", "test", "test_day", "test_night")
CONDITIONS = {"D": "day", "N": "night"}


def matches(root: Path) -> bool:
    listed = any(child(root, f"{split}.txt").is_file() for split in SPLITS)
    return listed and child(root, "images").is_dir()


def read(root: Path) -> Dataset:
    pictures, labels = ImageFolder(child(root, "images")), ImageFolder(child(root, "labels"))

    def sample(name: str) -> Sample:
        both = pictures.find(name)
        return Sample(labels.find(name), both, both, CONDITIONS.get(name[-1].upper(), ""))

    splits = {}
    for split in SPLITS:
        if (listing := child(root, f"{split}.txt")).is_file():
            lines = listing.read_text("utf-8-sig", errors="replace").splitlines()
            # Mirrored copies add nothing to our own mirroring.
            names = [name for name in map(str.strip, lines) if name and not name.endswith("_flip")]
            splits[split] = [sample(name) for name in names]
    return Dataset(root, Taxonomy.load(MODELS / "taxonomies" / "mfnet.yaml"), splits)
