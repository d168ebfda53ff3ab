"""A rig from views of a board, with what it can be trusted for, or else a refusal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from aerofuse.arrays import Array
from aerofuse.camera import Camera, pixel_grid
from aerofuse.errors import Unaligned
from aerofuse.rig import Origin, Rig
from aerofuse.warp import Warp, lattice
from aerofuse_offline.calibration.board_fit import (
    Setup,
    adjust,
    compose,
    fit_lens,
    invert,
    locate,
    move,
)
from aerofuse_offline.calibration.board_views import STREAMS, Views
from aerofuse_offline.calibration.boards import Board, agree
from aerofuse_offline.calibration.report import Calibration

LEAST_PAIRS, MOST_VIEWS, FOLDS = 6, 36, 6
#: Limits in thermal pixels are for an image 640 wide, and grow with a wider one.
MAX_LEFT_OUT, MAX_UNCERTAINTY = 2.0, 4.0
MAX_FOCAL_SIGMA, LEAST_COVERAGE, LEAST_TILT = 0.05, 0.2, 10.0
MOVED = (
    "The cameras or the board moved between the two exposures of most pairs, so the rig is their "
    "average. For a better one, stand both still."
)
ADVICE = (
    "Record 15 or more pairs with the board held still: near and far, in every part of the "
    "thermal image, and tilted by 20 to 45 degrees in different directions."
)


def calibrate_board(board: Board, views: Views) -> Calibration:
    points = board.points
    seen = np.reshape(views.pixels, (-1, 2, len(points), 2)).copy()
    found = np.isfinite(seen[:, :, 0, 0])
    both = found.all(axis=1)
    if both.sum() < LEAST_PAIRS:
        raise Unaligned(
            f"A {board.columns}x{board.rows} {board.pattern} board was found in "
            f"{found[:, 1].sum()} RGB and {found[:, 0].sum()} thermal images of {len(seen)} pairs, "
            f"and is needed in both images of {LEAST_PAIRS}. Check --pattern and --corners, which "
            f"counts inner corners or circles, not squares. {ADVICE}"
        )
    seen[both, 0] = agree(board, seen[both, 1], seen[both, 0])
    used = _most_varied(seen, found)
    lenses = [
        fit_lens(views.sizes[stream], points, seen[used[found[used, index]], index])
        for index, stream in enumerate(STREAMS)
    ]
    cameras, noise = zip(*lenses, strict=True)
    pixel = max(1.0, max(cameras[0].size) / 640)
    setup, covariance, steady = _fit(cameras, points, seen[used], noise, pixel)
    dropped, used = used[~steady], used[steady]
    pairs = used[both[used]]

    misses, spread = _leave_out(setup, points, seen[used], noise)
    far = np.maximum(*(_far_sigma(setup, each) for each in (covariance, spread)))
    sigma = setup.with_shared(np.sqrt(np.maximum(np.diag(covariance), np.diag(spread))))
    residuals = np.sqrt(np.nanmean(_length(setup.project(points) - seen[used]) ** 2, axis=(0, 2)))
    details: dict[str, Any] = {
        "pairs": len(seen),
        "found": int(both.sum()),
        "used": len(pairs),
        "dropped": [views.names[index] for index in dropped],
        "left_out_px": round(float(_length(misses).mean()), 2),
        "uncertainty_px": round(float(np.median(far)), 2),
        "corner_uncertainty_px": round(float(far.max()), 2),
        "tilt_range_deg": round(_tilt_range(setup.poses), 1),
        "rotation_sigma_deg": round(float(np.degrees(np.linalg.norm(sigma.between[:3]))), 2),
        "translation_sigma_mm": round(1000 * float(np.linalg.norm(sigma.between[3:])), 1),
    }
    if setup.sway.size:
        unshifted = misses - misses.mean(axis=1, keepdims=True)
        details["left_out_less_shift_px"] = round(float(_length(unshifted).mean()), 2)
        details["warning"] = MOVED
    for index, stream in enumerate(STREAMS):
        own, spreads = seen[used[found[used, index]], index], sigma.cameras[index]
        details[stream] = {
            "views": len(own),
            "coverage": round(_coverage(own, cameras[index]), 2),
            "rms_px": round(float(residuals[index]), 2),
            "focal_sigma_px": round(float(spreads.fx), 1),
            "centre_sigma_px": round(float(np.hypot(spreads.cx, spreads.cy)), 1),
        }
    _judge(details, setup, pixel)

    rig = _rig(setup, Origin(method="board", residual_px=details["left_out_px"], details=details))
    shown = [place for place, index in enumerate(used) if index in views.previews]
    samples = [
        _sample(rig, *views.previews[used[place]], setup.poses[place, :6])
        for place in shown[:: len(shown) // 4 + 1]
    ]
    return Calibration(rig, samples, seen[pairs, 0].reshape(-1, 2), misses.reshape(-1, 2))


def _most_varied(seen: Array, found: Array) -> Array:
    """The views to fit. Of too many, those least like each other, and pairs before lone images."""
    shapes = np.nan_to_num(seen).reshape(len(seen), -1)
    worth = np.array([0, 0.01, 1])[found.sum(axis=1)]
    chosen: list[int] = []
    distance = np.full(len(seen), 1e9)
    while len(chosen) < MOST_VIEWS and (distance * worth).max() > 0:
        chosen.append(int(np.argmax(distance * worth)))
        distance = np.minimum(distance, np.abs(shapes - shapes[chosen[-1]]).mean(axis=1))
    return np.sort(chosen)


def _fit(
    cameras: Sequence[Camera], points: Array, seen: Array, noise: Sequence[float], pixel: float
) -> tuple[Setup, Array, Array]:
    """The setup, its covariance, and which views it is fitted to.

    Something that moves between the two exposures spoils a pair. A few such pairs are dropped.
    If all are like that, as from a hovering drone, each pair's motion is fitted with the rest.
    """
    both = np.isfinite(seen).all(axis=(1, 2, 3))
    start, errors = _start(cameras, points, seen), np.zeros(len(seen))
    rigid, _ = adjust(replace(start, poses=start.poses[:, :6]), points, seen, noise)
    errors[both] = _length(_transfer(rigid, points, seen[both])).mean(axis=1)
    usual = np.median(errors[both])
    moving = usual > max(4 * noise[0], 0.75 * pixel)
    steady = errors <= max((5 if moving else 3) * usual, 0.5 * pixel)
    if moving:
        motions = start.poses[steady & both, 6:]
        sway = np.sqrt(np.mean(motions.reshape(-1, 2, 3) ** 2, axis=(0, 2))).repeat(3)
        start = replace(start, sway=sway)
    setup = start if moving else rigid
    return *adjust(replace(setup, poses=setup.poses[steady]), points, seen[steady], noise), steady


def _start(cameras: Sequence[Camera], points: Array, seen: Array) -> Setup:
    """From each camera's own poses, with what is left between them put down to motion."""
    found = np.isfinite(seen[:, :, 0, 0])
    own = np.zeros((2, len(seen), 6))
    for index, camera in enumerate(cameras):
        own[index, found[:, index]] = locate(camera, points, seen[found[:, index], index])
    both = found.all(axis=1)
    each = compose(own[1, both], invert(own[0, both]))
    turn = Rotation.from_rotvec(each[:, :3]).mean()
    shift = np.median(own[1, both, 3:] - turn.apply(own[0, both, 3:]), axis=0)
    between = np.concatenate([turn.as_rotvec(), shift])
    poses = np.zeros((len(seen), 12))
    poses[:, :6] = np.where(found[:, :1], own[0], compose(invert(between), own[1]))
    poses[both, 6:] = compose(invert(between), each)
    return Setup(tuple(cameras), between, poses)


def _transfer(setup: Setup, points: Array, pairs: Array) -> Array:
    """By how much the board, placed from RGB alone, misses its thermal points: (V, N, 2)."""
    thermal, rgb = setup.cameras
    poses = compose(invert(setup.between), locate(rgb, points, pairs[:, 1]))
    return thermal.project(move(poses, points)) - pairs[:, 0]


def _leave_out(
    setup: Setup, points: Array, seen: Array, noise: Sequence[float]
) -> tuple[Array, Array]:
    """Each pair's misses under a fit without it, and the jackknife covariance of those fits.

    Unlike a single fit's covariance, it counts errors that a whole view shares, such as a bent
    board's.
    """
    both = np.isfinite(seen).all(axis=(1, 2, 3))
    if both.sum() < LEAST_PAIRS:
        raise Unaligned(f"Only {both.sum()} different pairs agree with each other. {ADVICE}")
    fold = np.where(both, np.cumsum(both) % FOLDS, -1)
    misses, fits = np.zeros_like(seen[:, 0]), []
    for index in range(FOLDS):
        kept = fold != index
        partial, _ = adjust(replace(setup, poses=setup.poses[kept]), points, seen[kept], noise)
        misses[~kept] = _transfer(partial, points, seen[~kept])
        fits.append(partial.shared)
    return misses[both], (FOLDS - 1) * np.cov(np.transpose(fits), bias=True)


def _far_sigma(setup: Setup, covariance: Array) -> Array:
    """How uncertain the match of a far point is, in thermal pixels, on a grid over that image."""
    thermal, rgb = setup.cameras
    pixels = (pixel_grid(12, 10) + 0.5) / (12, 10) * thermal.size
    turn = Rotation.from_rotvec(setup.between[:3]).as_matrix()
    targets = rgb.project(thermal.unproject(pixels) @ turn.T)

    def back(values: Array) -> Array:
        other = setup.with_shared(values)
        turn = Rotation.from_rotvec(other.between[:3]).as_matrix()
        return other.cameras[0].project(other.cameras[1].unproject(targets) @ turn)

    steps = 1e-5 * np.eye(setup.shared.size)
    slopes = np.array([back(setup.shared + step) - back(setup.shared) for step in steps]) / 1e-5
    variance = np.einsum("iyxc,ij,jyxc->yx", slopes, covariance, slopes)
    return np.sqrt(np.abs(variance))[rgb.contains(targets)]


def _judge(details: dict[str, Any], setup: Setup, pixel: float) -> None:
    focal = max(
        details[stream]["focal_sigma_px"] / abs(camera.fx)
        for stream, camera in zip(STREAMS, setup.cameras, strict=True)
    )
    coverage, tilt = details["thermal"]["coverage"], details["tilt_range_deg"]
    left_out = details.get("left_out_less_shift_px", details["left_out_px"])
    far = details["uncertainty_px"]
    checks = {
        f"the board covers only {coverage:.0%} of the thermal image": coverage >= LEAST_COVERAGE,
        f"its tilt varies by only {tilt:.0f} degrees": tilt >= LEAST_TILT,
        f"a focal length is known only to {focal:.0%}": focal <= MAX_FOCAL_SIGMA,
        f"pairs left out of the fit are missed by {left_out} px": left_out <= MAX_LEFT_OUT * pixel,
        f"far points are placed only to {far} px": far <= MAX_UNCERTAINTY * pixel,
    }
    if faults := [fault for fault, passed in checks.items() if not passed]:
        raise Unaligned(f"These views cannot support a rig: {'; '.join(faults)}. {ADVICE}")


def _rig(setup: Setup, origin: Origin) -> Rig:
    thermal, rgb = (Camera(**dict(camera)) for camera in setup.cameras)
    rotation = Rotation.from_rotvec(setup.between[:3]).as_matrix().tolist()
    translation = setup.between[3:].tolist()
    return Rig(rgb=rgb, thermal=thermal, rotation=rotation, translation=translation, origin=origin)


def _sample(rig: Rig, rgb: Array, thermal: Array, pose: Array) -> tuple[Array, Array, Warp]:
    """A pair with the warp through its board's plane."""
    size, camera = (rgb.shape[1], rgb.shape[0]), rig.cameras[1]
    rays = camera.unproject(lattice(camera.size))
    normal = Rotation.from_rotvec(pose[:3]).apply((0, 0, 1))
    inverse_depth = np.maximum(rays @ normal / (pose[3:] @ normal), 0)
    nodes = rig.replace(rgb=rig.cameras[0].resized(*size)).to_rgb(rays, inverse_depth)
    return rgb, thermal, Warp(nodes, camera.size, size)


def _coverage(views: Array, camera: Camera) -> float:
    """The share of the image that lies inside some view's points."""
    covered = np.zeros((camera.height, camera.width), np.uint8)
    for view in views:
        cv2.fillConvexPoly(covered, cv2.convexHull(np.rint(view).astype(np.int32)), 1)
    return float(covered.mean())


def _tilt_range(poses: Array) -> float:
    """The widest angle between two views' boards, in degrees."""
    normals = Rotation.from_rotvec(poses[:, :3]).apply((0, 0, 1))
    return float(np.degrees(np.arccos(min(np.abs(normals @ normals.T).min(), 1))))


def _length(vectors: Array) -> Array:
    return np.linalg.norm(vectors, axis=-1)
