"""OpenVINO on the CPU."""

import openvino

from aerofuse.arrays import Array
from aerofuse.bundle import OUTPUTS, Bundle
from aerofuse.runtimes.base import Refused, Runtime, proven

SETTINGS = {
    "PERFORMANCE_HINT": "LATENCY",
    "INFERENCE_PRECISION_HINT": "f32",  # its default, BF16, would change the masks
    "ENABLE_CPU_PINNING": False,  # the flight stack shares these cores
}


class OpenVino:
    name = "openvino"

    def __init__(self, bundle: Bundle) -> None:
        core = openvino.Core()
        try:
            model = core.compile_model(core.read_model(bundle.graph()), "CPU", SETTINGS)
            self._request = model.create_infer_request()
            self(bundle.probe.rgb, bundle.probe.thermal)
        except (RuntimeError, KeyError) as error:
            raise Refused(
                f"OpenVINO cannot run {bundle.path}. Choose another runtime.\n{error}"
            ) from error

    def __call__(self, rgb: Array, thermal: Array) -> tuple[Array, Array]:
        results = self._request.infer({"rgb": rgb, "thermal": thermal})
        mask, confidence = (results[name] for name in OUTPUTS)
        return mask, confidence


def load(bundle: Bundle) -> Runtime:
    return proven(OpenVino(bundle), bundle)
