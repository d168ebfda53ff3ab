"""Fit a rig to matched points, with no more freedom than they can support.

A term joins the model only if it improves the fit on frames that it was not fitted to.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from aerofuse.arrays import Array
from aerofuse.plane import to_complex, to_pixels
from aerofuse.registration.geometry import Geometry
from aerofuse.rig import Rig

Terms = tuple[str, ...]
FOLDS = 4
GAIN = 0.02  # how much better a term must make the frames left out
NUDGE = 1e-5


@dataclass(frozen=True)
class Evidence:
    """Matched points of several frames. Points are complex pixels."""

    frame: Array
    thermal: Array
    rgb: Array
    weight: Array
    velocity: Array  # of the scene there, in RGB pixels a second
    lead: Array  # seconds from the RGB frame to the thermal one, with no clock offset
    scale: float  # RGB pixels per thermal pixel
    loose: bool  # each frame has a shift of its own, as stills do

    def misses(self, rig: Rig) -> Array:
        """How far the rig puts each point from its match, in thermal pixels."""
        landed = _landing(rig, self.thermal)
        row = (self.rgb.imag + 0.5) / rig.cameras[0].height - 0.5
        seconds = row * rig.rgb_readout - self.lead - (rig.clock_offset or 0)
        return (landed + self.velocity * seconds - self.rgb) / self.scale

    def within_frames(self, values: Array, weight: Array) -> Array:
        """Take most of each loose frame's own shift out of values (N, ...)."""
        if not self.loose:
            return values
        members = (self.frame == np.unique(self.frame)[:, None]).astype(float)
        means = (
            (members * weight) @ values / (members @ weight).reshape(-1, *[1] * (values.ndim - 1))
        )
        return values - 0.85 * members.T @ means


@dataclass(frozen=True)
class Fit:
    rig: Rig
    terms: Terms
    misses: Array
    uncertainty_px: float  # of the mapping, as the mean over the image


def adjust(rig: Rig, changes: Mapping[str, float]) -> Rig:
    """A rig with the named terms moved. Each is in units that make 0.001 a small step."""
    rgb, thermal = rig.cameras

    def change(term: str) -> float:
        return float(changes.get(term, 0.0))

    zoom, focal = np.exp(change("rgb_focal")), np.exp(change("focal"))
    k = list(thermal.coefficients)
    k[0], k[1] = k[0] + change("k1"), k[1] + change("k2")
    turn = cv2.Rodrigues(np.array([change("tilt"), change("pan"), change("roll")]))[0]
    rgb_changes = {
        "fx": rgb.fx * zoom,
        "fy": rgb.fy * zoom,
        "cx": rgb.cx + rgb.fx * change("rgb_cx"),
        "cy": rgb.cy + rgb.fy * change("rgb_cy"),
    }
    thermal_changes = {
        "fx": thermal.fx * focal,
        "fy": thermal.fy * focal * np.exp(change("aspect")),
        "cx": thermal.cx + thermal.fx * change("cx"),
        "cy": thermal.cy + thermal.fy * change("cy"),
        "distortion": tuple(k),
    }
    return rig.replace(
        rgb=rgb.model_copy(update={name: float(value) for name, value in rgb_changes.items()}),
        thermal=type(thermal)(**{**dict(thermal), **thermal_changes}),
        rotation=(np.array(rig.rotation) @ turn).tolist(),
        clock_offset=None if rig.clock_offset is None else rig.clock_offset + change("clock"),
        rgb_readout=float(np.clip(rig.rgb_readout + change("readout"), -0.1, 0.1)),
    )


def fit(
    rig: Rig, evidence: Evidence, needed: Terms, optional: Sequence[Terms], tolerance: float
) -> Fit:
    """Matches count less as they miss by more than `tolerance` thermal pixels."""
    terms = _union(needed, *optional)
    problem = _Linearised(rig, evidence, terms, tolerance)
    chosen, waiting = needed, list(optional) if problem.folds > 2 else []
    cost = problem.held_out(chosen) if waiting else 0.0
    while waiting:
        costs = [problem.held_out(_union(chosen, group)) for group in waiting]
        # Of groups that do about as well, the first listed is the plainer.
        best = next(i for i, each in enumerate(costs) if each <= min(costs) * (1 + GAIN / 2))
        if costs[best] > cost * (1 - GAIN):
            break
        cost, chosen = costs[best], _union(chosen, waiting.pop(best))
    for _ in range(2):
        rig = adjust(rig, dict(zip(chosen, problem.solve(chosen), strict=True)))
        problem = _Linearised(rig, evidence, chosen, tolerance)
    return Fit(rig, chosen, problem.misses, problem.uncertainty())


def _landing(rig: Rig, points: Array) -> Array:
    return to_complex(rig.to_rgb(rig.cameras[1].unproject(to_pixels(points))))


def _union(*groups: Terms) -> Terms:
    return tuple(dict.fromkeys(term for group in groups for term in group))


class _Linearised:
    def __init__(self, rig: Rig, evidence: Evidence, terms: Terms, tolerance: float) -> None:
        self._rig, self._evidence, self._terms, self._tolerance = rig, evidence, terms, tolerance
        self.misses = evidence.misses(rig)
        nudged = [evidence.misses(adjust(rig, {term: NUDGE})) for term in terms]
        self._slopes = (np.column_stack(nudged) - self.misses[:, None]) / NUDGE
        frames, rank = np.unique(evidence.frame, return_inverse=True)
        self.folds = min(FOLDS, len(frames))
        # Runs of frames, since neighbours show the same ground and share their errors.
        self._fold = rank * self.folds // len(frames)

    def solve(self, terms: Terms, without: int = -1) -> Array:
        """Reweighted least squares with Cauchy's loss, on all folds but one."""
        slopes = self._slopes[:, [self._terms.index(term) for term in terms]]
        base = self._evidence.weight * (self._fold != without) + 1e-12
        step, weight = np.zeros(len(terms)), base
        for _ in range(6):
            both = self._evidence.within_frames(np.column_stack([slopes, self.misses]), weight)
            a, b = both[:, :-1], both[:, -1]
            weight = base / (1 + np.abs((b + a @ step) / self._tolerance) ** 2)
            weighted = a.conj().T * weight
            normal = (weighted @ a).real
            step = -np.linalg.solve(
                normal + 1e-9 * np.diag(np.diag(normal) + 1), (weighted @ b).real
            )
        return step

    def held_out(self, terms: Terms) -> float:
        slopes = self._slopes[:, [self._terms.index(term) for term in terms]]
        steps = np.array([self.solve(terms, fold) for fold in range(self.folds)])
        misses = self.misses + np.einsum("np,np->n", slopes, steps[self._fold])
        misses = self._evidence.within_frames(misses, self._evidence.weight)
        loss = np.log1p(np.abs(misses / self._tolerance) ** 2)
        return float(np.average(loss, weights=self._evidence.weight))

    def uncertainty(self) -> float:
        """By the jackknife: how far the mapping moves as each fold is left out."""
        if self.folds < 3:  # too few frames, so the quarters of the image stand in for them
            x, y = self._evidence.thermal.real, self._evidence.thermal.imag
            self.folds, self._fold = 4, 2 * (x > np.median(x)) + (y > np.median(y))
        points = Geometry(self._rig).landmarks
        steps = (self.solve(self._terms, fold) for fold in range(self.folds))
        rigs = (adjust(self._rig, dict(zip(self._terms, step, strict=True))) for step in steps)
        maps = np.array([_landing(rig, points) for rig in rigs]) / self._evidence.scale
        return float(np.sqrt((self.folds - 1) * maps.var(axis=0)).mean())
