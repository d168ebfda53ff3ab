"""The sample flight through the perception node, or straight through the pipeline without ROS."""

import json
import logging
import sys
import time
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any

from aerofuse import dds, files
from aerofuse.batch import segment_recording
from aerofuse.errors import InputError
from aerofuse.run_folder import UNFINISHED
from aerofuse.sources import open_source

log = logging.getLogger(__name__)

SAMPLE = Path(__file__).parent / "sample"


def fresh_folder(parent: Path) -> Path:
    folders = (parent / ("demo" if n == 1 else f"demo-{n}") for n in count(1))
    return next(folder for folder in folders if not folder.exists())


def play_sample(out: Path, sample: Path = SAMPLE) -> dict[str, Any]:
    """Write a run folder, and return its summary."""
    if not (out / UNFINISHED).exists():
        files.require_new(out)
    rig = sample / "rig.yaml"
    if not (find_spec("rclpy") and find_spec("aerofuse_ros")):
        log.warning("ROS 2 (rclpy) is not installed, so the demo runs the pipeline directly.")
        return segment_recording(open_source(sample), out, rig)

    log.info("Playing the sample flight through the perception node, over DDS on loopback.")
    environment = dds.private_environment()
    quoted = json.dumps(str(rig), ensure_ascii=False)  # ROS reads a value as YAML
    lossless = "-p", "reliable:=true", "-p", "drop_frames:=false"
    start = [sys.executable, "-m", "aerofuse_ros.perception", "--ros-args", *lossless]
    play = [sys.executable, "-m", "aerofuse_ros.player", str(sample), "--out", str(out.absolute())]
    with (
        dds.running([*start, "-p", f"rig:={quoted}"], environment) as node,
        dds.running(play, environment) as player,
    ):
        while player.poll() is None and node.poll() is None:
            time.sleep(0.1)
        if player.returncode != 0:
            raise InputError("The demo stopped. See the messages above, or run `aerofuse doctor`.")
    summary: dict[str, Any] = json.loads((out / "summary.json").read_bytes())
    return summary
