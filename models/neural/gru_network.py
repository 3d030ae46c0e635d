"""The biGRU's Keras layers and its training step.

`BidirectionalGRU` computes what `Bidirectional(GRU(units, dropout=…))` does, several times faster on a
CPU. Only the product with the previous state stays inside the loop over time; the input's product and
every weight gradient are one large product each.

Shapes: T steps, B texts, D inputs, U units. Sequences are time-major.
"""

from collections.abc import Callable
from typing import Any

import keras
import numpy as np
import tensorflow as tf

SHUT = 1e4  # added to the update gate on padding: z becomes exactly 1, and the state passes through


@tf.function(jit_compile=True)
def _forward(x: tf.Tensor, h: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The next state, and ∂h′/∂(z, r, candidate and state inputs) for the way back."""
    x_z, x_r, x_c = tf.split(x, 3, 1)
    h_z, h_r, h_c = tf.split(h @ kernel + bias, 3, 1)
    z, r = tf.sigmoid(x_z + h_z), tf.sigmoid(x_r + h_r)
    c = tf.tanh(x_c + r * h_c)
    d_c = (1 - z) * (1 - c * c)
    return z * h + (1 - z) * c, tf.stack([(h - c) * z * (1 - z), d_c * h_c * r * (1 - r), d_c, d_c * r, z])


@tf.function(jit_compile=True)
def _backward(
    d_out: tf.Tensor, d_h: tf.Tensor, slopes: tf.Tensor, kernel_t: tf.Tensor
) -> tuple[tf.Tensor, ...]:
    d_z, d_r, d_xc, d_hc, direct = tf.unstack((d_out + d_h) * slopes)
    d_state = tf.concat([d_z, d_r, d_hc], 1)
    return direct + d_state @ kernel_t, tf.concat([d_z, d_r, d_xc], 1), d_state


def recur(x: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor, backwards: bool) -> tf.Tensor:
    """All states (T, B, U) from the projected inputs (T, B, 3U), with backpropagation written out."""

    @tf.custom_gradient
    def scan(x: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor) -> tuple[tf.Tensor, Callable[..., Any]]:
        steps, units = tf.shape(x)[0], kernel.shape[0]
        zeros = tf.zeros((tf.shape(x)[1], units))

        def arrays(count: int) -> list[tf.TensorArray]:
            return [tf.TensorArray(tf.float32, steps) for _ in range(count)]

        def ahead(i: tf.Tensor, h: tf.Tensor, states: Any, slopes: Any) -> tuple[Any, ...]:
            t = steps - 1 - i if backwards else i
            h, slope = _forward(x[t], h, kernel, bias)
            return i + 1, h, states.write(t, h), slopes.write(t, slope)

        *_, states, slopes = tf.while_loop(lambda i, *_: i < steps, ahead, (0, zeros, *arrays(2)))
        states = states.stack()

        def gradient(d_states: tf.Tensor) -> tuple[tf.Tensor, ...]:
            d_states, kernel_t = tf.convert_to_tensor(d_states), tf.transpose(kernel)

            def back(i: tf.Tensor, d_h: tf.Tensor, d_xs: Any, d_products: Any) -> tuple[Any, ...]:
                t = i if backwards else steps - 1 - i
                d_h, d_x, d_product = _backward(d_states[t], d_h, slopes.read(t), kernel_t)
                return i + 1, d_h, d_xs.write(t, d_x), d_products.write(t, d_product)

            *_, d_xs, d_products = tf.while_loop(lambda i, *_: i < steps, back, (0, zeros, *arrays(2)))
            d_products = d_products.stack()
            before, after = (states[1:], d_products[:-1]) if backwards else (states[:-1], d_products[1:])
            d_kernel = tf.matmul(tf.reshape(before, (-1, units)), tf.reshape(after, (-1, 3 * units)), True)
            return d_xs.stack(), d_kernel, tf.reduce_sum(tf.reshape(d_products, (-1, 3 * units)), 0)

        return states, gradient

    return scan(x, kernel, bias)


class BidirectionalGRU(keras.layers.Layer):
    """`summary` is None for every step's states, "last" for the final ones, "max" for their maxima."""

    def __init__(self, units: int, dropout: float, summary: str | None) -> None:
        super().__init__()
        self.units, self.dropout, self.summary = units, dropout, summary
        self.cells = [keras.layers.GRUCell(units) for _ in range(2)]  # they hold the weights
        self.seeds = keras.random.SeedGenerator()

    def build(self, x_shape: tuple[int | None, ...]) -> None:
        for cell in self.cells:
            cell.build(x_shape[1:])

    def compute_output_shape(self, x_shape: tuple[int | None, ...]) -> tuple[int | None, ...]:
        return (*x_shape[1 if self.summary else 0 : 2], 2 * self.units)

    def call(self, x: tf.Tensor, ids: tf.Tensor, training: bool = False) -> tf.Tensor:
        steps, texts, width = tf.shape(x)[0], tf.shape(x)[1], x.shape[2]
        padding = tf.cast(ids == 0, tf.float32)[..., None]  # (T, B, 1)
        # The bias and the padding enter the input product as two more inputs.
        extended = tf.concat([x, tf.ones_like(padding), padding], 2)
        shut = tf.repeat([[SHUT, 0.0, 0.0]], self.units, 1)
        outputs = []
        for backwards, cell in enumerate(self.cells):
            inputs = extended
            if training and self.dropout:  # as in Keras, one mask a text serves all its steps
                kept = keras.random.dropout(tf.ones((texts, width)), self.dropout, seed=self.seeds)
                inputs *= tf.pad(kept, [(0, 0), (0, 2)], constant_values=1)
            kernel = tf.concat([cell.kernel, cell.bias[:1], shut], 0)
            projected = tf.reshape(
                tf.reshape(inputs, (-1, width + 2)) @ kernel, (steps, texts, 3 * self.units)
            )
            states = recur(
                projected, tf.convert_to_tensor(cell.recurrent_kernel), cell.bias[1], bool(backwards)
            )
            if self.summary == "last":
                states = states[0 if backwards else -1]
            elif self.summary == "max":
                states = tf.maximum(tf.reduce_max(states - 2 * padding, 0), -1)  # states lie within ±1
            outputs.append(states)
        return tf.concat(outputs, -1)


class Runner:
    """A network's compiled forward pass and training step, for batches of any size and length, and many fits."""

    def __init__(self, network: keras.Model, rate: float, embedding_rate: float) -> None:
        self.network, self.steps = network, tf.Variable(1)
        # Adam, with rates that fall linearly to zero. The embedding, the first variable, has its own.
        self.optimizers = [
            (keras.optimizers.Adam(keras.optimizers.schedules.PolynomialDecay(start, self.steps, 0.0)), part)
            for start, part in ((rate * embedding_rate, slice(1)), (rate, slice(1, None)))
        ]
        ids = tf.TensorSpec((None, None), tf.int32)
        self.logits = tf.function(lambda batch: network(batch, training=False), input_signature=[ids])
        self.step = tf.function(self._step, input_signature=[ids, tf.TensorSpec((None,), tf.int32)])

    def load(self, values: list[np.ndarray], seeds: bool = False) -> None:
        """Take the weights, and perhaps the dropout seeds, of a network whose embedding may have fewer rows."""
        variables = self.network.variables if seeds else self.network.weights
        table = np.pad(values[0], [(0, variables[0].shape[0] - len(values[0])), (0, 0)])
        for variable, value in zip(variables, [table, *values[1:]], strict=True):
            variable.assign(value)

    def prepare_training(self, steps: int) -> None:
        for optimizer, part in self.optimizers:
            if not optimizer.built:
                optimizer.build(self.network.trainable_variables[part])
            for variable in optimizer.variables:
                variable.assign(np.zeros(variable.shape))
        self.steps.assign(steps)

    def _step(self, batch: tf.Tensor, codes: tf.Tensor) -> tf.Tensor:
        with tf.GradientTape() as tape:
            logits = self.network(batch, training=True)
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(codes, logits))
        variables = self.network.trainable_variables
        gradients, _ = tf.clip_by_global_norm(
            [*map(tf.convert_to_tensor, tape.gradient(loss, variables))], 1.0
        )
        for optimizer, part in self.optimizers:
            optimizer.apply(gradients[part], variables[part])
        return loss
