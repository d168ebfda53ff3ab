"""GSCNet's objective: equations 2, 11 and 12 of the paper."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from aerofuse.taxonomy import NO_ANSWER
from aerofuse_offline.networks.fdam import Decoupled
from aerofuse_offline.networks.gscnet import MASK_STRIDE, STRIDE, Output
from aerofuse_offline.networks.layers import upsample
from aerofuse_offline.training.recipe import Losses

PATCH = 8
TEMPERATURE = 0.07
LEAST_HARD = 1 / 16  # of the labelled pixels


def cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """The mean over labelled pixels, and zero where there are none."""
    total = F.cross_entropy(logits, labels, ignore_index=NO_ANSWER, reduction="sum")
    return total / (labels != NO_ANSWER).sum().clamp(min=1)


def ohem(log_probabilities: Tensor, labels: Tensor, hard_below: float) -> Tensor:
    """Cross-entropy over the pixels whose true class gets less than `hard_below`."""
    losses = F.nll_loss(log_probabilities, labels, ignore_index=NO_ANSWER, reduction="none")
    hard = (-losses).exp() < hard_below
    least = int((labels != NO_ANSWER).sum() * LEAST_HARD)
    if hard.sum() < least:
        return losses.flatten().topk(least, sorted=False).values.mean()
    return (losses * hard).sum() / hard.sum().clamp(min=1)


def dice(probabilities: Tensor, labels: Tensor) -> Tensor:
    """One minus the soft overlap. Each class in the batch counts the same, however small."""
    classes = probabilities.shape[1]
    labelled = labels != NO_ANSWER
    safe = labels * labelled
    hits = probabilities.gather(1, safe[:, None])[:, 0] * labelled
    overlap = hits.new_zeros(classes).index_add(0, safe.flatten(), hits.flatten())
    truth = labels.flatten().bincount(minlength=classes)[:classes]
    claimed = (probabilities * labelled[:, None]).sum((0, 2, 3))
    misses = 1 - 2 * overlap / (truth + claimed).clamp(min=1)
    return (misses * (truth > 0)).sum() / (truth > 0).sum().clamp(min=1)


def patch_alignment(rgb: Tensor, thermal: Tensor) -> Tensor:
    """Equation 2, for each image: an RGB patch must pick its own thermal patch from all."""
    patch = min(PATCH, *rgb.shape[2:])
    a, b = (F.normalize(F.avg_pool2d(x, patch).flatten(2).float(), dim=1) for x in (rgb, thermal))
    similarity = a.transpose(1, 2) @ b / TEMPERATURE
    return -similarity.log_softmax(2).diagonal(dim1=1, dim2=2).mean(1)


def orthogonality(features: Decoupled) -> Tensor:
    """For each image, the square of the mean cosine between shared and private features."""
    shared, private = features
    lengths = (shared * shared).sum(1).float() * (private * private).sum(1).float()
    cosine = (shared * private).sum(1) * (lengths + 1e-6).rsqrt()
    return cosine.mean((1, 2)) ** 2


class Objective(nn.Module):
    """Holds the auxiliary heads, which flight does not need."""

    def __init__(self, weights: Losses, widths: tuple[int, ...], classes: int) -> None:
        super().__init__()
        self.weights = weights
        self.heads = nn.ModuleList(nn.Conv2d(width, classes, 1) for width in widths)

    def forward(self, output: Output, labels: Tensor, alive: Tensor, residual: Tensor) -> Tensor:
        """`alive` (2, B) says which images have RGB and which thermal. `residual` is SGCM's."""
        weights = self.weights
        logits = upsample(output.logits.float(), STRIDE // MASK_STRIDE)
        log_probabilities = logits.log_softmax(1)
        loss = ohem(log_probabilities, labels, weights.hard_below)
        if weights.dice:
            loss = loss + weights.dice * dice(log_probabilities.exp(), labels)
        stages = zip(self.heads, output.stages, strict=True)
        decoupling = torch.stack([self._stage(*stage, labels, alive) for stage in stages]).mean()
        return loss + weights.decoupling * decoupling + weights.graph * residual.abs().sum()

    def _stage(
        self, head: nn.Module, cameras: tuple[Decoupled, Decoupled], labels: Tensor, alive: Tensor
    ) -> Tensor:
        """AFD's three losses. A dropped camera takes no part in them."""
        rgb, thermal = cameras
        step = labels.shape[1] // rgb.shared.shape[2]
        coarse = labels[:, step // 2 :: step, step // 2 :: step]
        loss = self.weights.align * _mean(patch_alignment(rgb.shared, thermal.shared), alive.all(0))
        for camera, present in zip(cameras, alive, strict=True):
            seen = coarse.masked_fill(~present[:, None, None], NO_ANSWER)
            loss = loss + self.weights.semantic * cross_entropy(head(camera.shared), seen) / 2
            loss = loss + self.weights.orthogonal * _mean(orthogonality(camera), present) / 2
        return loss


def _mean(values: Tensor, chosen: Tensor) -> Tensor:
    return (values * chosen).sum() / chosen.sum().clamp(min=1)
