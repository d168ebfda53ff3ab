"""What the onboard pipeline is measured against."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from transformers import SegformerConfig, SegformerForSemanticSegmentation

from aerofuse.arrays import Array
from aerofuse.rig import Rig
from aerofuse.runtimes.ort import session
from aerofuse_offline.export.graph import OPSET

WIDTH, HEIGHT, CLASSES = 640, 512, 9
MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)


def segformer_b0() -> Callable[[], object]:
    """The network alone, from normalised floats to logits at a quarter of the size.

    It has our exporter, opset and session settings. Random weights run as fast as trained ones.
    """
    torch.manual_seed(0)
    network = SegformerForSemanticSegmentation(SegformerConfig(num_labels=CLASSES)).eval()
    pixels = torch.randn(1, 3, HEIGHT, WIDTH)
    program = torch.onnx.export(
        network, (pixels,), input_names=["pixels"], opset_version=OPSET, verbose=False
    )
    assert program is not None
    runner = session(program.model_proto.SerializeToString())
    return lambda: runner.run(None, {"pixels": pixels.numpy()})


class PlainRecipe:
    """The usual work round a network: undistort both images, warp, resize, normalise, argmax.

    It does no pairing or motion tracking, and gives no confidence.
    """

    def __init__(self, rig: Rig, cached_maps: bool) -> None:
        rgb, thermal = rig.cameras
        self.lenses = [(c.matrix, np.array(c.coefficients), c.size) for c in (rgb, thermal)]
        self.maps = [
            cv2.initUndistortRectifyMap(matrix, distortion, None, matrix, size, cv2.CV_16SC2)
            for matrix, distortion, size in self.lenses
            if cached_maps
        ]
        self.homography = thermal.matrix @ np.transpose(rig.rotation) @ np.linalg.inv(rgb.matrix)
        self.logits = np.random.default_rng(0).standard_normal((CLASSES, HEIGHT, WIDTH), np.float32)

    def __call__(self, rgb: Array, thermal: Array) -> tuple[Array, Array]:
        rgb, thermal = self._undistort(rgb, 0), self._undistort(thermal, 1)
        rgb = cv2.warpPerspective(rgb, self.homography, thermal.shape[::-1])
        rgb, thermal = (cv2.resize(x, (WIDTH, HEIGHT)).astype(np.float32) for x in (rgb, thermal))
        rgb = (rgb / 255 - MEAN) / DEVIATION
        thermal = (thermal - thermal.min()) / np.ptp(thermal)
        network_input = np.concatenate([rgb.transpose(2, 0, 1), thermal[None]])[None]
        return network_input, self.logits.argmax(0).astype(np.uint8)

    def _undistort(self, image: Array, camera: int) -> Array:
        if self.maps:
            return cv2.remap(image, *self.maps[camera], cv2.INTER_LINEAR)
        return cv2.undistort(image, *self.lenses[camera][:2])
