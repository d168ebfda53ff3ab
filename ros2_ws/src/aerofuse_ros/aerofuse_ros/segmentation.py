"""Registered pairs in, masks out: the half that runs on the ground. See docs/nodes.md."""

from collections.abc import Iterator
from typing import Any

from aerofuse.frames import Registered
from aerofuse.run_folder import model_report
from aerofuse.segmenter import Segmenter
from aerofuse_ros import process
from aerofuse_ros.inputs import ImageInput
from aerofuse_ros.joining import Joiner
from aerofuse_ros.node import FrameNode
from aerofuse_ros.outputs import MaskOutputs


class Segmentation(FrameNode):
    def __init__(self) -> None:
        super().__init__("segmentation")
        self._segmenter = Segmenter(*self.model_parameters())
        self._joiner = Joiner()
        self._masks = MaskOutputs(self, self._segmenter.taxonomy)
        ImageInput(self, "rgb", "registered/rgb", self._joiner.add)
        ImageInput(self, "thermal", "registered/thermal", self._joiner.add)

    def ready(self, flush: bool, newest: bool) -> Iterator[Registered]:
        return self._joiner.ready(flush, newest)

    def publish(self, frame: Registered) -> None:
        if self._masks.wanted:
            self._masks.publish(frame, self._segmenter(frame))

    def report(self) -> dict[str, Any]:
        return self._joiner.report() | model_report(self._segmenter)


def main() -> None:
    process.run(Segmentation)


if __name__ == "__main__":
    main()
