"""Whole recordings through the nodes."""

import json
import os
import sys

import av
import numpy as np

from aerofuse import dds, images
from aerofuse.demo import SAMPLE
from aerofuse.frames import SECOND
from aerofuse.sources import open_source
from tests.recordings import START, Messages, read_masks, stamps, write_bag


def test_the_demo_goes_through_the_nodes_and_loses_no_frame(python, tmp_path):
    result = python("aerofuse", "demo", "--out", out := tmp_path / "démo 1")
    assert result.returncode == 0, result.stderr
    assert str(out / "overlay.mp4") in result.stdout
    summary = json.loads((out / "summary.json").read_text())
    expected = stamps(open_source(SAMPLE).frames())
    assert (summary["via"], summary["fused"], summary["dropped"]) == ("ros2", len(expected), 0)
    assert sorted(map(int, read_masks(out))) == expected
    with av.open(str(out / "overlay.mp4")) as video:
        assert video.streams.video[0].frames == len(expected)


def test_a_real_flight_gives_the_same_masks_from_folders_and_through_the_nodes(
    cli, python, data, tmp_path
):
    flight, direct, make = data / "wisard-flight", tmp_path / "direct", Messages()
    status, printed = cli(
        "run", "--rgb", flight / "rgb", "--thermal", flight / "thermal", "--out", direct
    )
    assert status == 0, printed
    assert json.loads((direct / "summary.json").read_text())["fused"] >= 35

    def stamp(stem):
        return START + int(stem[-5:]) * SECOND // 5

    paths = [*images.list_images(flight / "rgb"), *images.list_images(flight / "thermal")]
    records = [
        (f"/{path.parent.name}/compressed", make.compressed(path.read_bytes(), stamp(path.stem)))
        for path in sorted(paths, key=lambda path: stamp(path.stem))
    ]
    bag = write_bag(tmp_path / "bag", records)
    parameters = (f"rig:={direct / 'rig.yaml'}", "reliable:=true", "drop_frames:=false")
    node = [sys.executable, "-m", "aerofuse_ros.perception", "--ros-args"]
    with dds.running(node + [part for p in parameters for part in ("-p", p)], os.environ):
        result = python("aerofuse_ros.player", bag, "--speed", 3, "--out", tmp_path / "nodes")
    assert result.returncode == 0, result.stderr

    ours, theirs = read_masks(direct), read_masks(tmp_path / "nodes")
    assert len(ours) == len(theirs) == 41
    for name, mask in ours.items():
        assert np.mean(mask == theirs[str(stamp(name))]) >= 0.999, name
