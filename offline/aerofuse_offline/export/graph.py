"""The network as an ONNX graph that takes and gives bytes."""

import copy
import logging
import warnings

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils import fuse_conv_bn_eval
from torch.utils.flop_counter import FlopCounterMode

from aerofuse.bundle import INPUTS, OUTPUTS
from aerofuse.taxonomy import Taxonomy
from aerofuse_offline.networks.gscnet import MASK_STRIDE, STRIDE, GSCNet
from aerofuse_offline.networks.layers import upsample

OPSET = 18  # from 20 on, TensorRT reads GridSample's mode as nearest


class Deployed(nn.Module):
    """RGB (H, W, 3) and thermal (H, W) in, the mask and its confidence (H, W) out.

    TensorRT 10.3 allows bytes only at the graph's ends, and casts them only to and from floats.
    """

    ids: Tensor

    def __init__(self, network: GSCNet, taxonomy: Taxonomy) -> None:
        super().__init__()
        self.network = _fold_norms(copy.deepcopy(network).eval())
        self.register_buffer("ids", torch.tensor(taxonomy.ids).float())
        self.ids_are_positions = taxonomy.ids == tuple(range(len(taxonomy.ids)))
        self.eval()

    def forward(self, rgb: Tensor, thermal: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.network(
            rgb.float().permute(2, 0, 1)[None], thermal.float()[None, None]
        ).logits
        logits = upsample(logits, STRIDE // MASK_STRIDE)
        best = logits.argmax(1, keepdim=True)
        mask = best.int().float() if self.ids_are_positions else self.ids[best]
        # The largest term of the softmax, without the rest.
        total = (logits - logits.amax(1, keepdim=True)).exp().sum(1, keepdim=True)
        return _image(mask), _image(255 / total)


def _fold_norms(network: GSCNet) -> GSCNet:
    """The exporter folds norms too, but not those of layers that both cameras pass through."""
    for layers in [module for module in network.modules() if type(module) is nn.Sequential]:
        for place in range(1, len(layers)):
            conv, norm = layers[place - 1], layers[place]
            if isinstance(conv, nn.Conv2d) and type(norm) is nn.BatchNorm2d:
                layers[place - 1], layers[place] = fuse_conv_bn_eval(conv, norm), nn.Identity()
    return network


def _image(x: Tensor) -> Tensor:
    x = F.interpolate(x, scale_factor=MASK_STRIDE)
    return x.reshape(x.shape[2:]).to(torch.uint8)


def multiply_adds(network: GSCNet, size: tuple[int, int]) -> int:
    with FlopCounterMode(display=False) as counter:
        network(torch.zeros(1, 3, *size[::-1]), torch.zeros(1, 1, *size[::-1]))
    return counter.get_total_flops() // 2


def to_onnx(deployed: Deployed, size: tuple[int, int]) -> onnx.ModelProto:
    width, height = size
    example = torch.zeros(height, width, 3).byte(), torch.zeros(height, width).byte()
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # torch's, about its own insides
        program = torch.onnx.export(
            deployed,
            example,
            input_names=INPUTS,
            output_names=OUTPUTS,
            opset_version=OPSET,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    # The exporter's notes hold stack traces, with this machine's paths.
    graph = model.graph
    for part in (graph, *graph.node, *graph.initializer, *graph.input, *graph.output):
        del part.metadata_props[:]
    del graph.value_info[:]
    model.ir_version = 8  # opset 18's own, which JetPack's runtimes read
    return model
