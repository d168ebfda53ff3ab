import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_by_itself_outside_the_checkout(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel")
    (wheel,) = builder.WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    script = """
import aerofuse, aerofuse_offline, aerofuse_ros
from aerofuse.demo import SAMPLE
from aerofuse.pipeline import Pipeline
from aerofuse.rig import Rig

assert (aerofuse.SHARE / "launch/fastdds-loopback.xml").is_file()
assert (aerofuse.SHARE / "calib/example.yaml").is_file()
assert (SAMPLE / "rgb.mp4").is_file()
pipeline = Pipeline(Rig.load(SAMPLE / "rig.yaml"), runtime="onnxruntime")
print(pipeline.segmenter.bundle.path, aerofuse_offline.__file__, aerofuse_ros.__file__, sep="\\n")
"""
    paths = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert [Path(line).is_relative_to(tmp_path) for line in paths.splitlines()] == [True] * 3
