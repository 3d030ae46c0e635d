"""An encoder's layers where they do not train: an ONNX Runtime graph, built from the checkpoint's tensors.

The products with weights are taken in 8-bit integers, which is over twice as fast:

    x W ≈ s_x s_W · round(x H / s_x) round(Hᵀ W / s_W)

Each token has its own scale s_x, so a text's states do not depend on the other texts of its batch. H is an
orthogonal matrix of Hadamard blocks (Ashkboos et al., 2024). It spreads the few huge units that every
trained encoder has, which would leave the rest almost no levels.

Shapes: B texts, T tokens, D hidden units.
"""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, Literal, TypeVar

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when ONNX Runtime loads, which would otherwise call home

import numpy as np
import onnxruntime
from joblib import cpu_count
from onnx import TensorProto, helper, numpy_helper
from scipy.linalg import hadamard

from ekthesi.models.neural.batching import equal_batches
from ekthesi.models.pretrained.checkpoint import Checkpoint
from ekthesi.models.pretrained.weights import POSITIONS, SEGMENTS, WORDS, Weights

BLOCK = 32  # units that are mixed together
WEIGHT_LEVELS = 63  # not 127: AVX2 adds two products in 16 bits, which would overflow
BATCH_TOKENS = 512  # more would not stay in the processor's cache
FUSED = "com.microsoft"
Precision = Literal["int8", "float32"]
Result = TypeVar("Result")


def in_batches(
    work: Callable[[np.ndarray], Result], sequences: list[np.ndarray]
) -> Iterator[tuple[np.ndarray, Result]]:
    """Run `work` on batches of one length, which need no padding, in threads. Yields their rows and results."""
    batches = equal_batches(np.array([sequence.shape[-1] for sequence in sequences]), BATCH_TOKENS)
    threads = int(os.environ.get("OMP_NUM_THREADS", "").split(",")[0] or 0) or cpu_count()
    pool = ThreadPoolExecutor(threads)
    try:
        results = pool.map(lambda rows: work(np.array([sequences[row] for row in rows])), batches)
        yield from zip(batches, results, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


class FrozenLayers:
    """The states after each of the layers `outputs`. Layer 0 is the embeddings. Threads may share it."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        outputs: tuple[int, ...],
        precision: Precision,
        masked: bool = False,
    ) -> None:
        self.weights = Weights(checkpoint)
        self.positions = self.weights[POSITIONS][checkpoint.first_position :]
        self.segments = self.weights[SEGMENTS]
        graph = _Graph(checkpoint, self.weights, precision, masked)
        states = [graph.normalise("embeddings", "embeddings.LayerNorm")]
        for layer in range(max(outputs)):
            states.append(graph.layer(states[-1], f"encoder.layer.{layer}"))
        self.outputs = [states[layer] for layer in outputs]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a batch for each thread scales better
        # The optimiser would slow the start, and its fused layer norm is slower than the plain one.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self.session = onnxruntime.InferenceSession(
            graph.serialise(self.outputs), options, providers=["CPUExecutionProvider"]
        )
        onnxruntime.disable_telemetry_events()

    def __call__(
        self,
        tokens: np.ndarray,
        positions: np.ndarray,
        segments: np.ndarray | int = 0,
        visible: np.ndarray | None = None,
    ) -> list[np.ndarray]:
        """From (B, T) to states of (B, T, D). Layers that are `masked` need to be told which token sees which."""
        x = self.weights.rows(WORDS, tokens) + self.positions[positions]
        x += self.segments[segments % len(self.segments)]  # RoBERTa has only one
        return self.session.run(
            self.outputs, {"embeddings": x} | ({} if visible is None else {"visible": visible})
        )


frozen_layers = lru_cache(maxsize=1)(FrozenLayers)  # predictions come in many calls


class _Graph:
    """Each method adds operators, and returns the name of their result."""

    def __init__(self, checkpoint: Checkpoint, weights: Weights, precision: str, masked: bool) -> None:
        self.checkpoint, self.weights, self.precision = checkpoint, weights, precision
        self.mask = ["visible"] if masked else []
        self.graph = helper.make_graph([], "encoder", [], [])

    def layer(self, x: str, name: str) -> str:
        heads = self.checkpoint.config["num_attention_heads"]
        qkv = self.dense(x, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        attended = self.op("Attention", *qkv, *self.mask, q_num_heads=heads, kv_num_heads=heads)
        x = self.add_to(x, attended, f"{name}.attention.output")
        return self.add_to(x, self.activate(x, f"{name}.intermediate.dense"), f"{name}.output")

    def add_to(self, x: str, branch: str, name: str) -> str:
        return self.normalise(self.op("Add", x, *self.dense(branch, f"{name}.dense")), f"{name}.LayerNorm")

    def normalise(self, x: str, name: str) -> str:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        epsilon = float(self.checkpoint.config["layer_norm_eps"])
        return self.op("LayerNormalization", x, scale, shift, epsilon=epsilon)

    def activate(self, x: str, name: str) -> str:
        (product,), bias = self.products(x, name), self.weights[f"{name}.bias"]
        if fused := {"gelu": "BiasGelu", "tanh_gelu": "FastGelu"}.get(self.checkpoint.activation):
            return self.op(fused, product, bias, domain=FUSED)
        x = self.op("Add", product, bias)
        return (
            self.op("Relu", x)
            if self.checkpoint.activation == "relu"
            else self.op("Mul", x, self.op("Sigmoid", x))
        )

    def dense(self, x: str, *names: str) -> list[str]:
        products = zip(self.products(x, *names), names, strict=True)
        return [self.op("Add", product, self.weights[f"{name}.bias"]) for product, name in products]

    def products(self, x: str, *names: str) -> list[str]:
        kernels = [self.weights[f"{name}.weight"] for name in names]  # (outputs, inputs)
        if self.precision == "float32":
            return [self.op("MatMul", x, kernel.T) for kernel in kernels]
        block = math.gcd(BLOCK, kernels[0].shape[1])
        H = hadamard(block, np.float32) / math.sqrt(block)
        x = self.op("MatMul", self.op("Reshape", x, np.array([0, 0, -1, block])), H)
        x = self.op("Reshape", x, np.array([0, 0, -1]))
        largest = self.op("Max", self.op("ReduceMax", self.op("Abs", x), np.array([-1])), np.float32(1e-20))
        s_x, zero = self.op("Div", largest, np.float32(127)), np.uint8(128)
        levels = self.op("QuantizeLinear", self.op("Div", x, s_x), np.float32(1), zero)
        products = []
        for kernel in kernels:
            W = (kernel.reshape(-1, block) @ H).reshape(kernel.shape)
            s_W = np.abs(W).max(1, initial=1e-20) / WEIGHT_LEVELS
            rounded = np.rint(W / s_W[:, None]).astype(np.int8).T
            products.append(self.op("MatMulIntegerToFloat", levels, rounded, s_x, s_W, zero, domain=FUSED))
        return products

    def op(self, kind: str, *inputs: str | np.ndarray | np.generic, **attributes: Any) -> str:
        name = f"{kind}_{len(self.graph.node)}"
        names = [value if isinstance(value, str) else f"{name}.{i}" for i, value in enumerate(inputs)]
        for value, called in zip(inputs, names, strict=True):
            if not isinstance(value, str):
                self.graph.initializer.append(numpy_helper.from_array(np.asarray(value), called))
        self.graph.node.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def serialise(self, outputs: list[str]) -> bytes:
        declare, states = helper.make_tensor_value_info, ["B", "T", self.checkpoint.config["hidden_size"]]
        self.graph.input.append(declare("embeddings", TensorProto.FLOAT, states))
        self.graph.input.extend(declare(name, TensorProto.BOOL, ["B", 1, "T", "T"]) for name in self.mask)
        self.graph.output.extend(declare(name, TensorProto.FLOAT, states) for name in outputs)
        operators = [helper.make_opsetid("", 23), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(self.graph, ir_version=11, opset_imports=operators).SerializeToString()
