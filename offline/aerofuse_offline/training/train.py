"""`aerofuse train`: from a recipe and a dataset to a bundle."""

import logging
import os
import time
import warnings
from pathlib import Path
from typing import Any

import torch
from lightning import Callback, LightningModule, Trainer, seed_everything
from lightning.pytorch.loggers import TensorBoardLogger
from rich.console import Console
from rich.progress import Progress

from aerofuse import files
from aerofuse.errors import InputError
from aerofuse.runtimes.base import cores
from aerofuse_offline.datasets import open_dataset
from aerofuse_offline.export.bundling import export_bundle
from aerofuse_offline.networks.gscnet import GSCNet
from aerofuse_offline.networks.sgcm import prior_adjacency
from aerofuse_offline.training.checkpoint import NAME, Run, load_checkpoint
from aerofuse_offline.training.crops import Crops
from aerofuse_offline.training.learner import Learner
from aerofuse_offline.training.recipe import Recipe

log = logging.getLogger(__name__)
SAVE_EVERY = 60  # seconds
TIMED_STEPS = 20  # before the first estimate


def train(
    recipe: Recipe, data: Path, out: Path, minutes: float | None = None, seed: int = 0
) -> Path:
    """Train, or go on where the same run stopped. Gives the bundle's path."""
    dataset = open_dataset(data)
    if data.resolve() in (out.resolve(), *out.resolve().parents):
        raise InputError(f"{out} lies inside the dataset. Choose an --out beside it.")
    frames = len(dataset.split("train"))
    run = Run(
        recipe=recipe, taxonomy=dataset.taxonomy, data=data.resolve().name, frames=frames, seed=seed
    )
    path, bundle = out / NAME, out / "bundle"
    files.require_new(bundle if path.is_file() else out)
    saved = load_checkpoint(path) if path.is_file() else None
    if saved and saved.run != run:
        raise InputError(
            f"{out} holds a run with another recipe, dataset or seed. Choose another --out."
        )
    crops = Crops(dataset, recipe, seed)
    for sample in dataset.held_out():
        dataset.read(sample)
    seed_everything(seed, verbose=False)
    if saved:
        log.info("Resuming after step %d.", saved.steps)
    network = saved.network if saved else _new_network(run, crops)
    steps, seconds = (saved.steps, saved.seconds) if saved else (0, 0.0)
    finished = seconds >= 60 * minutes if minutes else steps >= recipe.schedule.steps
    if not finished:
        _fit(Learner(run, network, minutes), crops, path, steps)
    export_bundle(load_checkpoint(path), bundle, dataset)
    return bundle


def _new_network(run: Run, crops: Crops) -> GSCNet:
    architecture = run.recipe.network
    logging.getLogger("timm").setLevel(logging.ERROR)  # it reports the classifier that we drop
    try:
        network = GSCNet(architecture, len(run.taxonomy.classes), architecture.pretrained)
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"The encoder {architecture.encoder} did not load. Check its name in the recipe. Its "
            f"weights come from huggingface.co on first use, which needs a connection.\n{error}"
        ) from error
    network.sgcm.prior.copy_(prior_adjacency(run.taxonomy, torch.tensor(crops.pixels > 0)))
    return network


def _fit(learner: Learner, crops: Crops, path: Path, steps: int) -> None:
    batch = learner.run.recipe.schedule.batch
    if "OMP_NUM_THREADS" not in os.environ:
        # With a thread on every core, one other busy process makes a step ten times slower.
        torch.set_num_threads(max(1, min(torch.get_num_threads(), cores() - 1)))
    gpu = torch.cuda.is_available()
    bf16 = torch.cuda.is_bf16_supported() if gpu else torch.cpu._is_avx512_bf16_supported()
    loader = torch.utils.data.DataLoader(
        crops,
        batch,
        sampler=range(steps * batch, 2**40),
        num_workers=min(8, cores() - 1 if gpu else cores() // 4),
        pin_memory=gpu,
    )
    logging.getLogger("lightning.pytorch").setLevel(logging.WARNING)
    with warnings.catch_warnings(), Progress(console=Console(stderr=True), transient=True) as bar:
        warnings.filterwarnings("ignore", module="lightning")  # advice on loaders that we heed
        trainer = Trainer(
            accelerator="cuda" if gpu else "cpu",
            devices=1,
            precision="bf16-mixed" if bf16 else "32-true",
            max_epochs=-1,
            logger=TensorBoardLogger(path.parent, "logs", version=""),
            callbacks=[_Keeper(learner, path, bar)],
            enable_checkpointing=False,
            enable_model_summary=False,
            enable_progress_bar=False,
        )
        trainer.fit(learner, loader, ckpt_path=path if steps else None, weights_only=True)


class _Keeper(Callback):
    """Shows progress, says how long is left, and saves the checkpoint each minute."""

    def __init__(self, learner: Learner, path: Path, bar: Progress) -> None:
        self.learner, self.path, self.bar = learner, path, bar
        self.task = bar.add_task("Training", total=1)
        self.losses: list[float] = []
        self.saved_at = time.monotonic()

    def on_train_batch_end(self, trainer: Trainer, _: LightningModule, out: Any, *__: Any) -> None:
        self.losses.append(float(out["loss"]))
        progress, steps = self.learner.progress, trainer.global_step
        self.bar.update(self.task, completed=progress)
        if steps in (1, TIMED_STEPS) or time.monotonic() - self.saved_at > SAVE_EVERY:
            self._save(trainer)
            if steps > 1:
                left = self.learner.seconds * (1 - progress) / progress / 60
                loss = sum(self.losses) / len(self.losses)
                log.info("Step %d, loss %.3f, about %.0f min to go.", steps, loss, left)
            self.losses.clear()

    def on_train_end(self, trainer: Trainer, _: LightningModule) -> None:
        self._save(trainer)

    def _save(self, trainer: Trainer) -> None:
        with files.atomic(self.path) as scratch:
            trainer.save_checkpoint(scratch, weights_only=False)
        self.saved_at = time.monotonic()
