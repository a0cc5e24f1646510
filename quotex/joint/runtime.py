"""The BiLSTM layers in ONNX Runtime, which reads one document alone many times faster than NumPy can."""

import os
from collections.abc import Mapping

# ONNX Runtime reports its use to its maker unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from quotex.joint.network import DEPTH, DIRECTIONS

_GATE_ORDER = (0, 2, 1, 3)  # ours is i, f, o, u; ONNX has i, o, f, u


class Encoder:
    """Computes what `network.contextual` does, from the embedded tokens."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        units = len(weights["forward0.U"])
        constants = {"joined": np.array([-1, 1, 2 * units])}
        nodes = []
        for depth in range(DEPTH):
            bias = _stacked(weights, f"{depth}.b")
            constants[f"W{depth}"] = _stacked(weights, f"{depth}.W")
            constants[f"U{depth}"] = _stacked(weights, f"{depth}.U")
            constants[f"b{depth}"] = np.hstack([bias, np.zeros_like(bias)])  # ONNX has one for W and one for U
            reads = [f"states{depth}", f"W{depth}", f"U{depth}", f"b{depth}"]
            nodes.append(
                helper.make_node("LSTM", reads, [f"both{depth}"], hidden_size=units, direction="bidirectional")
            )
            nodes.append(helper.make_node("Reshape", [f"both{depth}", "joined"], [f"states{depth + 1}"]))
        first = helper.make_tensor_value_info("states0", TensorProto.FLOAT, None)
        last = helper.make_tensor_value_info(f"states{DEPTH}", TensorProto.FLOAT, None)
        stored = [numpy_helper.from_array(array, name) for name, array in constants.items()]
        graph = helper.make_graph(nodes, "encoder", [first], [last], stored)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 14)], ir_version=7)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # documents are spread over the cores instead
        self.session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def __call__(self, embedded: np.ndarray) -> np.ndarray:
        return self.session.run(None, {"states0": embedded[:, None]})[0][:, 0]


def _stacked(weights: Mapping[str, np.ndarray], suffix: str) -> np.ndarray:
    both = np.stack([weights[f"{way}{suffix}"].T for way in DIRECTIONS])
    gates = np.split(both, 4, axis=1)
    return np.concatenate([gates[at] for at in _GATE_ORDER], axis=1)
