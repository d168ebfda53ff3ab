"""Kalibr's camchain. Its pixel centres and distortion order are OpenCV's."""

from typing import Any

import numpy as np

from aerofuse.camera import Model
from aerofuse_offline.calibration.formats.lens import Lens, camera_of, numbers, unsupported

MODELS: dict[str, Model] = {
    "pinhole-radtan": "plumb_bob",
    "pinhole-none": "plumb_bob",
    "pinhole-equidistant": "equidistant",
    "pinhole-equi": "equidistant",
}


def read(chain: dict[str, Any]) -> list[Lens]:
    lenses: list[Lens] = []
    pose, frame = np.eye(4), object()
    while entry := chain.get(key := f"cam{len(lenses)}"):
        model = f"{entry['camera_model']}-{entry['distortion_model']}".lower()
        if model not in MODELS:
            raise unsupported(model, "pinhole-radtan or pinhole-equi")
        if "T_cn_cnm1" in entry:  # takes points from the camera before into this one
            pose = numbers(entry["T_cn_cnm1"], 4, 4) @ pose
        elif lenses:
            frame = object()
        distortion = entry["distortion_coeffs"]
        camera = camera_of(entry["resolution"], entry["intrinsics"], distortion, MODELS[model])
        shift = entry.get("timeshift_cam_imu")  # t_imu = t_cam + shift
        clock = None if shift is None else float(shift)
        name = f"{key} {entry.get('rostopic', '')}".strip()
        lenses.append(Lens(name, camera, frame=frame, pose=pose, clock=clock))
    return lenses
