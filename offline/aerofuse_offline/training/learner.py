"""One training step, its optimiser and its schedule."""

import time
from typing import Any

import torch
from lightning import LightningModule
from torch import Tensor, nn

from aerofuse_offline.networks.gscnet import GSCNet
from aerofuse_offline.training.checkpoint import Run
from aerofuse_offline.training.losses import Objective


class Learner(LightningModule):
    """Runs for the recipe's steps, or for `minutes`. The learning rate follows suit."""

    def __init__(self, run: Run, network: GSCNet, minutes: float | None) -> None:
        super().__init__()
        self.run, self.network, self.minutes = run, network, minutes
        recipe = run.recipe
        self.objective = Objective(recipe.losses, recipe.network.widths, len(run.taxonomy.classes))
        self.seconds = 0.0  # of training, over all sittings
        self._encoders = [network.rgb, network.thermal]
        for module in nn.ModuleList(self._encoders).modules():
            if isinstance(module, nn.Conv2d) and module.groups > 1:
                module.requires_grad_(not recipe.schedule.freeze_depthwise)
                if module.stride != (1, 1):
                    _keep_in_fp32(module)
        self.train().to(memory_format=torch.channels_last)

    @property
    def progress(self) -> float:
        if self.minutes is None:
            return self.global_step / self.run.recipe.schedule.steps
        return min(1.0, self.seconds / (60 * self.minutes))

    def configure_optimizers(self) -> torch.optim.Optimizer:
        schedule = self.run.recipe.schedule
        pretrained = set(nn.ModuleList(self._encoders).parameters())
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for parameter in filter(lambda p: p.requires_grad, self.parameters()):
            rate = schedule.encoder_rate if parameter in pretrained else schedule.rate
            decay = schedule.weight_decay if parameter.ndim > 1 else 0.0
            groups.setdefault((rate, decay), []).append(parameter)
        return torch.optim.AdamW(
            [{"params": p, "peak": rate, "weight_decay": d} for (rate, d), p in groups.items()],
            fused=True,
        )

    def on_train_start(self) -> None:
        self._origin = time.monotonic() - self.seconds

    def training_step(self, batch: tuple[Tensor, Tensor, Tensor], _: int) -> Tensor:
        warmup = min(1.0, 0.01 + self.progress / self.run.recipe.schedule.warmup)
        for group in self.trainer.optimizers[0].param_groups:
            group["lr"] = group["peak"] * warmup * max(0.0, 1 - self.progress) ** 0.9
        rgb, thermal, labels = batch
        alive = torch.stack([image.flatten(1).amax(1) > 0 for image in (rgb, thermal)])
        output = self.network(rgb.permute(0, 3, 1, 2).float(), thermal[:, None].float())
        loss = self.objective(output, labels.long(), alive, self.network.sgcm.residual)
        self.log("loss", loss)
        return loss

    def on_train_batch_end(self, *_: Any) -> None:
        self.seconds = time.monotonic() - self._origin
        self.trainer.should_stop = self.progress >= 1

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint.update(run=self.run.model_dump(mode="json"), seconds=self.seconds)

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.seconds = checkpoint["seconds"]


def _keep_in_fp32(conv: nn.Module) -> None:
    """On a CPU, the gradient of a strided depthwise convolution is ten times slower in BF16."""
    plain = conv.forward

    def forward(x: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return plain(x.float()).to(x.dtype)

    conv.forward = forward
