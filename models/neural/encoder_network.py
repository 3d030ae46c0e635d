"""The layers of an encoder that train, and a linear head on their pooled states.

Shapes: B examples, S sequences in each, T tokens, D hidden units, P pooled vectors of an example.
"""

from functools import partial

import keras
import numpy as np
import tensorflow as tf

from ekthesi.models.pretrained.checkpoint import Checkpoint
from ekthesi.models.pretrained.weights import POSITIONS, SEGMENTS, WORDS, Weights

WARM_UP = 0.1  # share of the steps over which the rate rises; it then falls to zero
HIDDEN = -1e9  # the attention score of a token that cannot be seen
ACTIVATIONS = {
    "gelu": tf.nn.gelu,
    "tanh_gelu": partial(tf.nn.gelu, approximate=True),
    "relu": tf.nn.relu,
    "silu": tf.nn.silu,
}
Inputs = dict[str, np.ndarray]
INPUTS = {
    "states": tf.TensorSpec((None, None, None), tf.float32),  # (B·S, T, D), unless the embeddings train
    **dict.fromkeys(["tokens", "positions", "segments"], tf.TensorSpec((None, None), tf.int32)),  # (B·S, T)
    "visible": tf.TensorSpec((None, 1, None, None), tf.bool),  # (B·S, 1, T, T)
    "shares": tf.TensorSpec(
        (None, None, None), tf.float32
    ),  # (B, P, S·T): of each token in each pooled vector
}


class EncoderNetwork:
    def __init__(
        self,
        checkpoint: Checkpoint,
        layers: range,
        *,
        embeddings: bool,
        pooler: bool,
        outputs: int,
        head_rate: float,
        xla: bool,
        seed: int,
    ) -> None:
        """`layers` train, with the `embeddings` and the checkpoint's `pooler` if asked for.

        The head gives each pooled vector `outputs` scores, and learns `head_rate` times as fast as the rest.
        """
        self.checkpoint, self.config, self.head_rate = checkpoint, checkpoint.config, head_rate
        self.layers = [f"encoder.layer.{layer}" for layer in layers]
        stored = Weights(checkpoint)
        parts = (
            *(f"{layer}." for layer in self.layers),
            *["embeddings."] * embeddings,
            *["pooler."] * pooler,
        )
        start = {
            name: stored[name]
            for name in stored.names
            if name.startswith(parts) and name.endswith(("weight", "bias"))
        }
        head = np.random.default_rng(seed).normal(0, 0.02 / head_rate, (outputs, self.config["hidden_size"]))
        start |= {"head.weight": head, "head.bias": np.zeros(outputs)}
        self.weights = {name: keras.Variable(value, dtype="float32") for name, value in start.items()}
        self.seeds = keras.random.SeedGenerator(seed)
        self.variables = self.weights | {"seeds": self.seeds.state}
        self.scores = tf.function(partial(self._scores, training=False), input_signature=[INPUTS])
        label = tf.TensorSpec((None,), tf.int32)
        self.step = tf.function(self._step, input_signature=[INPUTS, label], jit_compile=xla)

    def prepare_training(self, rate: float, steps: int) -> None:
        rising = max(round(WARM_UP * steps), 1)
        schedule = keras.optimizers.schedules.PolynomialDecay(rate, max(steps - rising, 1), 0.0)

        def rate_now() -> tf.Tensor:
            step = tf.cast(self.optimizer.iterations, tf.float32)
            return tf.where(step < rising, rate * (step + 1) / rising, schedule(step - rising))

        self.optimizer: keras.Optimizer = keras.optimizers.Adam(rate_now, global_clipnorm=1.0)
        self.optimizer.build([*self.weights.values()])
        self.variables |= {f"optimizer.{i}": variable for i, variable in enumerate(self.optimizer.variables)}

    def state(self, weights_only: bool = False) -> dict[str, np.ndarray]:
        return {name: v.numpy() for name, v in (self.weights if weights_only else self.variables).items()}

    def restore(self, state: dict[str, np.ndarray]) -> None:
        for name, value in state.items():
            self.variables[name].assign(value)

    def _scores(self, inputs: Inputs, training: bool) -> tf.Tensor:
        units = self.config["hidden_size"]
        x = self._embed(inputs, training) if WORDS in self.weights else inputs["states"]
        x = tf.reshape(x, (-1, units))  # (B·S·T, D)
        for layer in self.layers:
            attended = self._attend(x, inputs["visible"], f"{layer}.attention.self", training)
            x = self._add_to(x, attended, f"{layer}.attention.output", training)
            inner = ACTIVATIONS[self.checkpoint.activation](self._dense(x, f"{layer}.intermediate.dense"))
            x = self._add_to(x, inner, f"{layer}.output", training)
        examples = tf.shape(inputs["shares"])[0]
        pooled = tf.reshape(inputs["shares"] @ tf.reshape(x, (examples, -1, units)), (-1, units))  # (B·P, D)
        if "pooler.dense.weight" in self.weights:
            pooled = tf.tanh(self._dense(pooled, "pooler.dense"))
        # Adam's steps do not grow with the gradient, so a factor on the scores is one on the head's rate.
        return tf.reshape(self.head_rate * self._dense(pooled, "head"), (examples, -1))

    def _embed(self, inputs: Inputs, training: bool) -> tf.Tensor:
        rows = {
            WORDS: inputs["tokens"],
            POSITIONS: inputs["positions"] + self.checkpoint.first_position,
            SEGMENTS: inputs["segments"] % self.weights[SEGMENTS].shape[0],
        }
        x = sum(tf.gather(self.weights[table].value, numbers) for table, numbers in rows.items())
        return self._drop(self._normalise(x, "embeddings.LayerNorm"), "hidden_dropout_prob", training)

    def _attend(self, x: tf.Tensor, visible: tf.Tensor, name: str, training: bool) -> tf.Tensor:
        heads = self.config["num_attention_heads"]
        size = self.config["hidden_size"] // heads
        split = (-1, tf.shape(visible)[2], heads, size)
        q, k, v = (
            tf.transpose(tf.reshape(self._dense(x, f"{name}.{part}"), split), (0, 2, 1, 3))
            for part in ("query", "key", "value")
        )
        attention = tf.nn.softmax(
            tf.matmul(q, k, transpose_b=True) / size**0.5 + tf.where(visible, 0.0, HIDDEN)
        )
        attended = self._drop(attention, "attention_probs_dropout_prob", training) @ v
        return tf.reshape(tf.transpose(attended, (0, 2, 1, 3)), (-1, heads * size))

    def _add_to(self, x: tf.Tensor, branch: tf.Tensor, name: str, training: bool) -> tf.Tensor:
        branch = self._drop(self._dense(branch, f"{name}.dense"), "hidden_dropout_prob", training)
        return self._normalise(x + branch, f"{name}.LayerNorm")

    def _dense(self, x: tf.Tensor, name: str) -> tf.Tensor:
        product = tf.matmul(x, self.weights[f"{name}.weight"], transpose_b=True)
        return tf.nn.bias_add(product, self.weights[f"{name}.bias"])

    def _normalise(self, x: tf.Tensor, name: str) -> tf.Tensor:
        x -= tf.reduce_mean(x, -1, keepdims=True)
        x *= tf.math.rsqrt(tf.reduce_mean(x * x, -1, keepdims=True) + self.config["layer_norm_eps"])
        return x * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def _drop(self, x: tf.Tensor, rate: str, training: bool) -> tf.Tensor:
        return keras.random.dropout(x, self.config.get(rate, 0.1), seed=self.seeds) if training else x

    def _step(self, inputs: Inputs, right: tf.Tensor) -> tf.Tensor:
        weights = [*self.weights.values()]
        with tf.GradientTape() as tape:
            scores = self._scores(inputs, True)
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(right, scores))
        self.optimizer.apply([*map(tf.convert_to_tensor, tape.gradient(loss, weights))], weights)
        return loss
