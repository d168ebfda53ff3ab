"""One labelled frame to one training crop, with the faults that flight brings."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from aerofuse.arrays import Array
from aerofuse_offline.datasets.dataset import Labelled
from aerofuse_offline.networks.gscnet import MASK_STRIDE
from aerofuse_offline.training.recipe import Augmentation


class Crop(NamedTuple):
    rgb: Array  # (S, S, 3) bytes, black where there is no camera
    thermal: Array  # (S, S) bytes, likewise
    labels: Array  # (S / 2, S / 2), where the network decides


def augment(frame: Labelled, centre: Array, settings: Augmentation, rng: Generator) -> Crop:
    """Cut a crop round `centre`. Past its edges the frame is mirrored, as the segmenter does."""
    side = settings.crop
    zoom = np.exp(rng.uniform(*np.log(settings.zoom)))
    axes = _rotation(np.radians(settings.turn) * rng.uniform(-1, 1)) / zoom
    axes[:, 0] *= rng.choice([-1, 1])
    labels = _cut(frame.labels, centre, axes * MASK_STRIDE, side // MASK_STRIDE, cv2.INTER_NEAREST)
    rgb, thermal = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), np.uint8)
    if frame.thermal is not None:
        thermal = _vary_thermal(_cut(frame.thermal, centre, axes, side), settings.photometric, rng)
    if frame.rgb is not None:
        if frame.thermal is not None:  # alone, RGB is the grid, and must stay on its labels
            reach = settings.misalignment * rng.random() ** 2
            centre = centre + axes @ _rotation(rng.uniform(0, 2 * np.pi))[0] * reach
            axes = axes @ (np.eye(2) + rng.normal(0, 0.3 * reach / side, (2, 2)))
        rgb = _vary_rgb(_cut(frame.rgb, centre, axes, side), settings.photometric, rng)
        if frame.thermal is not None and rng.random() < settings.partial:
            _black_border(rgb, rng)
    return Crop(rgb, thermal, labels)


def _rotation(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _cut(
    image: Array, centre: Array, axes: Array, side: int, method: int = cv2.INTER_LINEAR
) -> Array:
    """`axes` holds the steps in the image of one pixel right and one pixel down in the crop."""
    matrix = np.column_stack([axes, centre - axes.sum(1) * (side - 1) / 2])
    flags = method | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REFLECT)


def _black_border(rgb: Array, rng: Generator) -> None:
    """Black out one side, as where the thermal camera sees past RGB's view."""
    view = np.rot90(rgb, int(rng.integers(4)))
    side = len(view)
    edge = np.linspace(0, rng.normal(0, 0.05), side) + rng.uniform(0.05, 0.6)
    view[np.arange(side)[:, None] < edge * side] = 0


def _vary_rgb(rgb: Array, strength: float, rng: Generator) -> Array:
    saturation = np.exp(strength * rng.normal(0, 0.35))
    mixing = saturation * np.eye(3) + (1 - saturation) / 3 + strength * rng.normal(0, 0.035, (3, 3))
    return _vary(cv2.transform(rgb, mixing), strength, rng)


def _vary_thermal(thermal: Array, strength: float, rng: Generator) -> Array:
    if rng.random() < 0.12 * strength:  # a small sensor, enlarged
        small = round(len(thermal) / rng.uniform(1.5, 4))
        coarse = cv2.resize(thermal, (small, small), interpolation=cv2.INTER_AREA)
        thermal = cv2.resize(coarse, thermal.shape)
    if rng.random() < 0.4 * strength:  # the camera's own detail enhancement
        surround = cv2.blur(thermal, (int(rng.integers(2, 12)) * 2 + 1,) * 2)
        boost = rng.uniform(0.2, 1.5)
        thermal = cv2.addWeighted(thermal, 1 + boost, surround, -boost, 0)
    if rng.random() < 0.3 * strength:  # columns that the last shutter correction left uneven
        stripes = rng.normal(0, rng.uniform(0, 4), len(thermal)).astype(np.float32)
        thermal = np.clip(thermal + stripes, 0, 255).astype(np.uint8)
    return _vary(thermal, strength, rng)


def _vary(image: Array, strength: float, rng: Generator) -> Array:
    """What any camera does: tone, uneven light, blur or sharpening, noise and compression."""
    gamma, gain, contrast = np.exp(strength * rng.normal(0, (0.22, 0.22, 0.25)))
    tones = 255 * gain * np.linspace(0, 1, 256) ** gamma
    pivot = tones[int(image[::8, ::8].mean())]
    image = cv2.LUT(image, np.clip((tones - pivot) * contrast + pivot, 0, 255).astype(np.uint8))
    if rng.random() < 0.5 * strength:
        cells = int(rng.integers(2, 9))
        light = np.clip(rng.normal(128, 22, (cells, cells)), 0, 255).astype(np.uint8)
        light = cv2.resize(light, image.shape[:2], interpolation=cv2.INTER_CUBIC)
        image = cv2.multiply(image, cv2.merge([light] * (image.size // light.size)), scale=1 / 128)
    if rng.random() < 0.7 * strength:
        sigma = rng.uniform(0.5, 1.4, 2)
        blurred = cv2.GaussianBlur(image, (7, 7), sigmaX=sigma[0], sigmaY=sigma[1])
        detail = rng.choice([0, rng.uniform(1.3, 3)])
        image = cv2.addWeighted(image, detail, blurred, 1 - detail, 0)
    if rng.random() < 0.5 * strength:
        noise = rng.integers(0, 256, image.shape, np.uint8)
        amount = rng.uniform(0.01, 0.1)
        image = cv2.addWeighted(image, 1, noise, amount, -128 * amount)
    if rng.random() < 0.3 * strength:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))]
        image = cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_UNCHANGED)
    return image
