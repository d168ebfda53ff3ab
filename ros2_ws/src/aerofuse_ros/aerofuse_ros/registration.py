"""Two cameras in, registered pairs out: the half that runs on the drone. See docs/nodes.md."""

from collections.abc import Iterator
from typing import Any

from aerofuse.frames import Registered
from aerofuse.registration.registrar import Registrar
from aerofuse_ros import process
from aerofuse_ros.inputs import Cameras
from aerofuse_ros.node import FrameNode
from aerofuse_ros.outputs import PairOutputs


class Registration(FrameNode):
    def __init__(self) -> None:
        super().__init__("registration")
        self._cameras = Cameras(self)
        self._registrar = Registrar(self._cameras.rig, self._cameras.streams)
        self._pairs = PairOutputs(self)
        self._cameras.feed(self._registrar)

    def ready(self, flush: bool, newest: bool) -> Iterator[Registered]:
        return self._registrar.ready(flush, newest)

    def publish(self, frame: Registered) -> None:
        self._pairs.publish(frame)

    def report(self) -> dict[str, Any]:
        return self._cameras.report()


def main() -> None:
    process.run(Registration)


if __name__ == "__main__":
    main()
