"""An endless, seeded series of training crops."""

import numpy as np
import torch

from aerofuse.arrays import Array
from aerofuse.errors import InputError
from aerofuse.segmenter import fitted_size, resize, resize_labels
from aerofuse_offline.datasets.dataset import Dataset, Labelled, progress
from aerofuse_offline.training.augment import Crop, augment
from aerofuse_offline.training.recipe import Recipe

GOLDEN = (5**0.5 - 1) / 2


class Crops(torch.utils.data.Dataset[Crop]):
    """Crop number n depends on the seed and on n alone, so a resumed run sees the same crops.

    Making one reads every training frame, so that a bad file stops the run before its first step.
    """

    def __init__(self, dataset: Dataset, recipe: Recipe, seed: int) -> None:
        self.dataset, self.recipe, self.seed = dataset, recipe, seed
        self.samples = dataset.split("train")
        self._kept: dict[int, Labelled] = {}
        classes = len(dataset.taxonomy.classes)
        numbers = progress(range(len(self.samples)), "Checking frames")
        #: Each frame's pixels of each class, (N, K).
        self.pixels = np.array(
            [np.bincount(self._frame(n).labels.ravel(), minlength=256)[:classes] for n in numbers]
        )
        if not self.pixels.any():
            raise InputError(f"{dataset.root} has no labelled pixel to train on. Check its labels.")
        totals = self.pixels.sum(0)
        rarity = (totals > 0) / np.maximum(totals, 1) ** 0.25 * np.sqrt((self.pixels > 0).sum(0))
        self._class_odds = rarity / rarity.sum()

    def __getitem__(self, number: int) -> Crop:
        settings = self.recipe.augmentation
        rng = np.random.default_rng([self.seed, number])
        frame, centre = (
            self._on_a_class(rng) if rng.random() < settings.balance else self._anywhere(rng)
        )
        # Spread evenly and not by chance, so that every batch is normalised alike.
        turn = number * GOLDEN % 1
        if frame.rgb is not None and frame.thermal is not None and turn < 2 * settings.dropped:
            frame = (
                frame._replace(rgb=None)
                if turn < settings.dropped
                else frame._replace(thermal=None)
            )
        return augment(frame, centre, settings, rng)

    def _anywhere(self, rng: np.random.Generator) -> tuple[Labelled, Array]:
        frame = self._frame(int(rng.integers(len(self.samples))))
        return frame, rng.uniform(0.1, 0.9, 2) * frame.labels.shape[::-1]

    def _on_a_class(self, rng: np.random.Generator) -> tuple[Labelled, Array]:
        wanted = rng.choice(len(self._class_odds), p=self._class_odds)
        odds = np.sqrt(self.pixels[:, wanted])
        frame = self._frame(int(rng.choice(len(odds), p=odds / odds.sum())))
        row, column = divmod(
            rng.choice(np.flatnonzero(frame.labels == wanted)), frame.labels.shape[1]
        )
        return frame, (column, row) + rng.uniform(-0.3, 0.3, 2) * self.recipe.augmentation.crop

    def _frame(self, number: int) -> Labelled:
        """A frame at the size at which the segmenter would show it to the network."""
        if number in self._kept:
            return self._kept[number]
        rgb, thermal, labels = self.dataset.read(self.samples[number])
        size = fitted_size((labels.shape[1], labels.shape[0]), self.recipe.size)
        rgb, thermal = (None if image is None else resize(image, size) for image in (rgb, thermal))
        frame = Labelled(rgb, thermal, resize_labels(labels, size))
        if len(self._kept) < self.recipe.schedule.cached_frames:
            self._kept[number] = frame
        return frame
