"""What `aerofuse doctor` looks at."""

import platform
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from aerofuse import runtimes
from aerofuse.bundle import STARTER, Bundle
from aerofuse.errors import InputError

_REINSTALL = "Install aerofuse again."
_OFFLINE = "For `train` and `export`. In the checkout, run `make setup`."
_ROS = "For the nodes. Source ROS 2's setup.bash, or install the `ros` extra."
#: Each library, and how to get it. The onboard half needs the first group.
NEEDED = dict.fromkeys(("numpy", "cv2", "scipy", "av", "rosbags"), _REINSTALL)
OPTIONAL = {
    "rclpy": _ROS,
    "sensor_msgs": _ROS,
    "vision_msgs": "For segmentation/labels. Run `apt install ros-$ROS_DISTRO-vision-msgs`.",
    "matplotlib": "For `calibrate`'s report. Install the `calibrate` extra.",
    "numba": "For `simulate`. In the checkout, run `make setup`.",
    **dict.fromkeys(("torch", "timm", "lightning", "onnxscript"), _OFFLINE),
}


class Finding(NamedTuple):
    part: str
    ok: bool
    needed: bool
    detail: str


def checkup() -> list[Finding]:
    python = f"{platform.python_version()} on {platform.system()} {platform.machine()}"
    return [
        Finding("python", True, True, python),
        *(_library(name, fix, True) for name, fix in NEEDED.items()),
        *_model(),
        *(_library(name, fix, False) for name, fix in OPTIONAL.items()),
    ]


def _library(name: str, fix: str, needed: bool) -> Finding:
    """Import it for real: a library built for another NumPy is installed and still unusable."""
    if not find_spec(name):
        return Finding(name, False, needed, fix)
    try:
        module = import_module(name)
    except Exception as error:  # a broken install can raise anything
        return Finding(name, False, needed, f"It does not load: {error}. {fix}")
    return Finding(name, True, needed, str(getattr(module, "__version__", "")))


def _model() -> list[Finding]:
    try:
        bundle = Bundle.load(STARTER)
    except InputError as error:
        return [Finding("starter model", False, True, str(error))]
    found = Finding("starter model", True, True, str(STARTER.resolve()))
    return [found, *(_runtime(name, bundle) for name in runtimes.RUNTIMES)]


def _runtime(name: str, bundle: Bundle) -> Finding:
    needed = name == "onnxruntime"
    try:
        runtime = runtimes.load(bundle, name)
    except InputError as error:
        return Finding(name, False, needed, str(error))
    milliseconds = 1000 * runtimes.frame_times([runtime], bundle)[0]
    return Finding(runtime.name, True, needed, f"passes the probe, {milliseconds:.1f} ms a frame")
