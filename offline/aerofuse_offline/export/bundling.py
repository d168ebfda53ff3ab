"""A checkpoint to a bundle that has passed its own probe."""

import logging
from pathlib import Path
from typing import get_args

import cv2
import numpy as np
import torch

from aerofuse import files
from aerofuse.arrays import Array
from aerofuse.bundle import CARD, Precision, Probe, write_bundle
from aerofuse.frames import Mode
from aerofuse.segmenter import Segmenter
from aerofuse_offline.datasets.dataset import Dataset
from aerofuse_offline.export.graph import Deployed, multiply_adds, to_onnx
from aerofuse_offline.export.precision import to_fp16
from aerofuse_offline.training.checkpoint import Checkpoint
from aerofuse_offline.training.scores import score, showing, table

log = logging.getLogger(__name__)


def export_bundle(checkpoint: Checkpoint, out: Path, dataset: Dataset | None = None) -> None:
    """With a dataset, the card also gives scores on the frames that it keeps from training."""
    files.require_new(out)
    log.info("Exporting the model.")
    recipe, taxonomy = checkpoint.run.recipe, checkpoint.run.taxonomy
    deployed = Deployed(checkpoint.network, taxonomy)
    model = to_onnx(deployed, recipe.size)
    graphs: dict[Precision, bytes] = {
        "fp32": model.SerializeToString(),
        "fp16": to_fp16(model).SerializeToString(),
    }
    pair = probe_pair(recipe.size)
    with torch.no_grad():
        mask, confidence = deployed(*map(torch.from_numpy, pair))
    probe = Probe(*pair, mask.numpy(), confidence.numpy())
    card = _card(checkpoint)
    with files.atomic(out) as scratch:
        write_bundle(scratch, graphs, taxonomy, recipe.network.anchor, probe, card)
        segmenter = Segmenter(scratch, "onnxruntime")
        if dataset and dataset.held_out():
            scores = _scores(segmenter, dataset)
            log.info("%s", scores)
            (scratch / CARD).write_text(f"{card}\n## Scores\n\n{scores}\n", encoding="utf-8")


def probe_pair(size: tuple[int, int]) -> tuple[Array, Array]:
    """Overlapping shapes of every size. They draw out many classes, and leak no training image."""
    rng = np.random.default_rng(0)
    rgb, thermal = np.zeros((*size[::-1], 3), np.uint8), np.zeros(size[::-1], np.uint8)
    for reach in np.geomspace(max(size) / 2, 3, 300):
        corners = (rng.random(2) * size + rng.normal(0, reach / 2, (4, 2))).astype(np.int32)
        colour = rng.integers(40, 200) + rng.integers(-40, 40, 3)
        cv2.fillPoly(rgb, [corners], colour.tolist())
        cv2.fillPoly(thermal, [corners], int(rng.integers(16, 256)))
    return rgb, thermal


def _card(checkpoint: Checkpoint) -> str:
    run, network = checkpoint.run, checkpoint.network
    recipe = run.recipe
    parameters = sum(parameter.numel() for parameter in network.parameters())
    start = "pretrained" if recipe.network.pretrained else "random"
    return f"""# Model card

| | |
|---|---|
| Network | GSCNet on two `{recipe.network.encoder}` encoders, from {start} weights |
| Size | {parameters / 1e6:.2f} M parameters, {multiply_adds(network, recipe.size) / 1e9:.2f} G \
multiply-adds at {recipe.size[0]}x{recipe.size[1]} |
| Anchor | {recipe.network.anchor} |
| Classes | {", ".join(run.taxonomy.names)} |
| Data | {run.frames} frames of `{run.data}` |
| Training | {checkpoint.steps} steps of {recipe.schedule.batch} crops, seed {run.seed} |

Expect it to fail on ground, heights, weather and cameras unlike those of its data.
"""


def _scores(segmenter: Segmenter, dataset: Dataset) -> str:
    samples = dataset.held_out()
    modes = [mode for mode in get_args(Mode) if showing(samples, mode)]
    scores = {mode: score(segmenter, dataset, samples, mode) for mode in modes}
    conditions = {f"fused, {name}": s for name, s in scores["fused"]["conditions"].items()}
    heading = (
        f"On {len(samples)} frames of `{dataset.root.resolve().name}` that are kept from training:"
    )
    return f"{heading}\n\n{table({**scores, **conditions})}"
