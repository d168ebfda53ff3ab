"""Metashape's calibration files and exported cameras.

Its cx and cy count from the middle of the image, and its p1 and p2 are OpenCV's p2 and p1.
"""

from collections import defaultdict
from xml.etree.ElementTree import Element

import numpy as np

from aerofuse.arrays import Array
from aerofuse.camera import Camera, pixel_grid
from aerofuse_offline.calibration.formats.lens import (
    TOLERANCE,
    Lens,
    Unusable,
    camera_of,
    unsupported,
)

TERMS = ("f", "cx", "cy", "b1", "b2", "k1", "k2", "k3", "k4", "p1", "p2", "p3", "p4")


def read(root: Element) -> list[Lens]:
    if root.tag == "calibration":
        return [_lens("", root)]
    lenses = []
    for sensor in root.iter("sensor"):
        by_class = {each.get("class"): each for each in sensor.findall("calibration")}
        if by_class:
            calibration = by_class.get("adjusted", next(iter(by_class.values())))
            lenses.append(_lens(f"{sensor.get('id')} {sensor.get('label', '')}", calibration))
    return lenses


def _lens(name: str, calibration: Element) -> Lens:
    kind = (calibration.findtext("projection") or calibration.get("type", "frame")).strip()
    if kind not in ("frame", "fisheye"):
        raise unsupported(kind, "the frame or fisheye type")
    if calibration.find("f") is None:
        raise Unusable("it has no <f>. Save it again from a current Metashape.")
    t = defaultdict(float, {e.tag: float(e.text or "") for e in calibration if e.tag in TERMS})
    resolution = calibration.find("resolution")
    width, height = (
        float((calibration.findtext(side) if resolution is None else resolution.get(side)) or "")
        for side in ("width", "height")
    )
    size = width, height
    pinhole = t["f"] + t["b1"], t["f"], (width - 1) / 2 + t["cx"], (height - 1) / 2 + t["cy"]
    radial = [t["k1"], t["k2"], t["k3"], t["k4"]]
    if kind == "fisheye":
        camera = camera_of(size, pinhole, radial, "equidistant")
    else:
        camera = camera_of(size, pinhole, [*radial[:2], t["p2"], t["p1"], radial[2]])
    if not any(
        t[term] for term in ("b2", "p3", "p4", *(("p1", "p2") if kind == "fisheye" else ("k4",)))
    ):
        return Lens(name, camera)

    rays = _rays(camera, kind, t)
    if kind == "frame" and t["k4"]:
        k1, k2, k3, *below = _rational(radial, rays)
        camera = camera_of(
            size, pinhole, [k1, k2, t["p2"], t["p1"], k3, *below], "rational_polynomial"
        )
    miss = np.linalg.norm(camera.project(rays) - _project(camera, kind, t, rays), axis=1).max()
    if not miss <= TOLERANCE:
        raise Unusable(
            f"it uses terms that ROS's models lack, and the nearest of those is {miss:.1f} px off. "
            "Optimise again with b2, p3 and p4 fixed at zero, and for a fisheye p1 and p2 too."
        )
    return Lens(name, camera, note=f"Refitted to a ROS model, within {miss:.2f} px.")


def _project(camera: Camera, kind: str, t: dict[str, float], rays: Array) -> Array:
    """The model in the appendix of Metashape's manual."""
    x, y, _ = rays.T
    if kind == "fisheye":
        r = np.hypot(x, y) + 1e-12
        x, y = x * np.arctan(r) / r, y * np.arctan(r) / r
    r2 = x * x + y * y
    gain = np.polyval([t["k4"], t["k3"], t["k2"], t["k1"], 1], r2)
    more = np.polyval([t["p4"], t["p3"], 1], r2)
    u = x * gain + more * (t["p1"] * (r2 + 2 * x * x) + 2 * t["p2"] * x * y)
    v = y * gain + more * (t["p2"] * (r2 + 2 * y * y) + 2 * t["p1"] * x * y)
    return np.stack([camera.cx + camera.fx * u + t["b2"] * v, camera.cy + camera.fy * v], axis=1)


def _rays(camera: Camera, kind: str, t: dict[str, float]) -> Array:
    """Rays that fill the image."""
    pixels = (pixel_grid(21, 21) / 20 * camera.size).reshape(-1, 2)
    rays = np.column_stack([(pixels - (camera.cx, camera.cy)) / camera.fy, np.ones(len(pixels))])
    for _ in range(50):
        rays[:, :2] += 0.5 * np.clip(
            (pixels - _project(camera, kind, t, rays)) / camera.fy, -0.1, 0.1
        )
    return rays[np.abs(_project(camera, kind, t, rays) - pixels).max(axis=1) < 5]


def _rational(radial: list[float], rays: Array) -> Array:
    """Three coefficients above and three below that act like four in a row, on these rays."""
    r2 = np.sum(rays[:, :2] ** 2, axis=1, keepdims=True)
    gain, powers = np.polyval([*radial[::-1], 1], r2), r2 ** np.arange(1, 4)
    return np.linalg.lstsq(np.hstack([powers, -gain * powers]), gain[:, 0] - 1, rcond=1e-7)[0]
