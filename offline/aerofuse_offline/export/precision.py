"""FP16 is written into the graph, because strongly typed TensorRT has no flag for it."""

import copy

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

#: These stay in FP16 when their data comes in FP16. Everything else but Conv runs in FP32:
#: sampling grids, softmax, norms and sums over the image need the range or the digits.
FOLLOW_FIRST_INPUT = {"Relu", "Resize", "Split", "Slice", "AveragePool", "MaxPool"}
FOLLOW_ALL_INPUTS = {"Add", "Concat"}


def to_fp16(original: onnx.ModelProto) -> onnx.ModelProto:
    """The same graph with its convolutions, and what lies between them, in FP16."""
    model = copy.deepcopy(original)
    graph = model.graph
    halves = _halve_weights(graph)
    nodes: list[onnx.NodeProto] = []
    casts: set[str] = set()

    def cast(name: str, half: bool) -> str:
        if (name in halves) == half:
            return name
        result = f"{name}.{'fp16' if half else 'fp32'}"
        if result not in casts:
            casts.add(result)
            to = TensorProto.FLOAT16 if half else TensorProto.FLOAT
            nodes.append(helper.make_node("Cast", [name], [result], name=result, to=to))
        return result

    for node in map(copy.deepcopy, graph.node):
        data = node.input[:1] if node.op_type in FOLLOW_FIRST_INPUT else node.input[:]
        follows = node.op_type in FOLLOW_FIRST_INPUT | FOLLOW_ALL_INPUTS
        half = node.op_type == "Conv" or (follows and halves.issuperset(data))
        node.input[: len(data)] = [cast(name, half) for name in data]
        nodes.append(node)
        if half:
            halves.update(node.output)
    del graph.node[:]
    graph.node.extend(nodes)
    onnx.checker.check_model(model, full_check=True)
    return model


def _halve_weights(graph: onnx.GraphProto) -> set[str]:
    weights = {name for node in graph.node if node.op_type == "Conv" for name in node.input[1:]}
    halved = set()
    for tensor in graph.initializer:
        if tensor.name in weights:
            values = numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))
            halved.add(tensor.name)
    return halved
