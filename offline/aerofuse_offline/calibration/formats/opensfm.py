"""OpenSfM's reconstructions and camera models, and OpenDroneMap's cameras.json.

Lengths are shares of the image's longer side, counted from its middle.
"""

from typing import Any

from scipy.spatial.transform import Rotation

from aerofuse.arrays import Array
from aerofuse.camera import Camera, Model
from aerofuse_offline.calibration.formats.colmap import SCALELESS
from aerofuse_offline.calibration.formats.lens import Lens, camera_of, numbers, pose_of, unsupported

MODELS: dict[str, tuple[Model, tuple[str, ...]]] = {
    "perspective": ("plumb_bob", ("k1", "k2")),
    "simple_radial": ("plumb_bob", ("k1",)),
    "radial": ("plumb_bob", ("k1", "k2")),
    "brown": ("plumb_bob", ("k1", "k2", "p1", "p2", "k3")),
    "fisheye": ("equidistant", ("k1", "k2")),
    "fisheye_opencv": ("equidistant", ("k1", "k2", "k3", "k4")),
}


def matches(data: Any) -> bool:
    if isinstance(data, list):
        return bool(data) and isinstance(data[0], dict) and "cameras" in data[0]
    entries = data.values() if isinstance(data, dict) else ()
    return any(isinstance(entry, dict) and "projection_type" in entry for entry in entries)


def read(data: Any) -> list[Lens]:
    """The cameras of the first reconstruction, which is the largest."""
    model = data[0] if isinstance(data, list) else {"cameras": data}
    poses, frame = _rig_poses(model), object()
    return [
        Lens(name, _camera(entry), frame=frame, pose=poses[name], note=SCALELESS)
        if name in poses
        else Lens(name, _camera(entry))
        for name, entry in model["cameras"].items()
    ]


def _camera(entry: dict[str, Any]) -> Camera:
    kind = entry.get("projection_type", "perspective")
    if kind not in MODELS:
        raise unsupported(kind, "brown or fisheye_opencv")
    model, terms = MODELS[kind]
    size = numbers([entry["width"], entry["height"]])
    focal = numbers([entry.get(key) or entry["focal"] for key in ("focal_x", "focal_y")])
    centre = numbers([entry.get("c_x", 0), entry.get("c_y", 0)])
    pinhole = *focal * size.max(), *(centre * size.max() + (size - 1) / 2)
    return camera_of(size, pinhole, [entry.get(term, 0) for term in terms], model)


def _rig_poses(model: dict[str, Any]) -> dict[str, Array]:
    """Each camera's rotation from the rig, out of the instance that holds the most shots."""
    instances = [each["rig_camera_ids"] for each in model.get("rig_instances", {}).values()]
    members: dict[str, str] = max(instances, key=len, default={})
    return {
        model["shots"][shot]["camera"]: pose_of(
            Rotation.from_rotvec(numbers(model["rig_cameras"][place]["rotation"], 3)).as_matrix()
        )
        for shot, place in members.items()
        if len(members) > 1
    }
