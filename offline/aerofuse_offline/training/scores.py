"""Scores a bundle through the same segmenter that flies."""

from collections import defaultdict
from typing import Any

import numpy as np

from aerofuse.arrays import Array
from aerofuse.errors import InputError
from aerofuse.frames import Mode, Registered
from aerofuse.segmenter import Segmenter
from aerofuse.taxonomy import NO_ANSWER
from aerofuse_offline.datasets.dataset import Dataset, Sample, progress


def confusion(truth: Array, answer: Array, classes: int) -> Array:
    """Pixel counts (K, K), with a row for each true class. Both images hold positions."""
    labelled = truth != NO_ANSWER
    cells = truth[labelled].astype(np.intp) * classes + answer[labelled]
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def summarise(counts: Array, names: tuple[str, ...]) -> dict[str, Any]:
    """Percentages. A class that the labels never show has no IoU, and is left out of the means."""
    hits, truth = counts.diagonal(), counts.sum(1)
    present = truth > 0
    iou = hits / np.maximum(truth + counts.sum(0) - hits, 1)
    figures = {
        "miou": iou[present].mean(),
        "accuracy": hits.sum() / truth.sum(),
        "fwmiou": iou @ truth / truth.sum(),
        "macc": (hits[present] / truth[present]).mean(),
    }
    by_class = {name: _percent(iou[i]) if present[i] else None for i, name in enumerate(names)}
    return {**{key: _percent(value) for key, value in figures.items()}, "iou": by_class}


def score(
    segmenter: Segmenter, dataset: Dataset, samples: list[Sample], mode: Mode = "fused"
) -> dict[str, Any]:
    """`fused` shows the model every camera that a frame has. The other modes show it one."""
    taxonomy = segmenter.taxonomy
    if (taxonomy.ids, taxonomy.names) != (dataset.taxonomy.ids, dataset.taxonomy.names):
        raise InputError(
            f"{segmenter.bundle.path} knows other classes ({', '.join(taxonomy.names)}) than "
            f"{dataset.root} ({', '.join(dataset.taxonomy.names)}). Train a model on this dataset."
        )
    samples = showing(samples, mode)
    counts: dict[str, Any] = defaultdict(int)
    for sample in progress(samples, "Scoring"):
        rgb, thermal, labels = dataset.read(sample)
        pair = None if mode == "thermal" else rgb, None if mode == "rgb" else thermal
        mask = segmenter(Registered(0, sample.labels.stem, "", *pair)).mask
        counts[sample.condition] += confusion(labels, taxonomy.positions[mask], len(taxonomy.ids))
    counts = {condition: c for condition, c in sorted(counts.items()) if c.any()}
    if not counts:
        raise InputError(f"{dataset.root} has no labelled {mode} frames there. Try another split.")
    return {
        **summarise(np.sum(list(counts.values()), axis=0), taxonomy.names),
        "frames": len(samples),
        "conditions": {name: summarise(c, taxonomy.names) for name, c in counts.items() if name},
    }


def showing(samples: list[Sample], mode: Mode) -> list[Sample]:
    """The samples that have the camera which `mode` needs."""
    return [sample for sample in samples if mode == "fused" or getattr(sample, mode)]


def table(columns: dict[str, dict[str, Any]]) -> str:
    """Scores side by side, as Markdown that also reads well in a terminal."""
    scores = list(columns.values())
    rows = [["%", *columns]]
    rows += [
        [key, *(f"{s[key]:.1f}" for s in scores)] for key in ("miou", "accuracy", "fwmiou", "macc")
    ]
    for name in scores[0]["iou"]:
        values = (s["iou"][name] for s in scores)
        rows.append(
            [f"IoU {name}", *("-" if value is None else f"{value:.1f}" for value in values)]
        )
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _percent(share: float) -> float:
    return round(100 * float(share), 2)
