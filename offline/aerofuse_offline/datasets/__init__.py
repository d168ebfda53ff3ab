"""Labelled frames on disk, recognised by their layout. See docs/models.md."""

from pathlib import Path

from aerofuse.errors import InputError
from aerofuse_offline.datasets import folders, mfnet
from aerofuse_offline.datasets.dataset import Dataset


def open_dataset(root: Path) -> Dataset:
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. Check the path.")
    for layout in (folders, mfnet):
        if layout.matches(root):
            return layout.read(root)
    raise InputError(
        f"{root} is not a dataset in a known layout. It should hold thermal/<scene>/<flight>/ or "
        "RGB/<scene>/<flight>/, or else MFNet's images/, labels/ and train.txt."
    )
