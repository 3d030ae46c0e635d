"""A keras-hub backbone, cut into frozen lower layers and upper layers that learn to score endings.

Shapes: B stories, S sequences a story (1 packed, else 2), T tokens, D hidden units.
"""

import keras
import keras_hub
import numpy as np
import tensorflow as tf

from ekthesi.models.pretrained.checkpoint import Checkpoint
from ekthesi.models.story.layout import PADDING, PART, POSITION, STORY, TOKEN

WARM_UP = 0.1  # share of the steps over which the rate rises; it then falls to zero


class EncoderNetwork:
    def __init__(
        self, checkpoint: Checkpoint, layers: int, frozen: int | None, pooling: str, xla: bool, seed: int
    ) -> None:
        """Use the first `layers` layers and freeze `frozen` of them. With None, even the embeddings train."""
        keras.utils.set_random_seed(seed)
        self.backbone = keras_hub.models.Backbone.from_preset(str(checkpoint.folder))
        self.bert = checkpoint.family == "bert"
        self.positions = (self.backbone if self.bert else self.backbone.embeddings).position_embedding
        self.pooling = pooling
        self.trains_embeddings = frozen is None
        self.lower = self.backbone.transformer_layers[: frozen or 0]
        self.upper = self.backbone.transformer_layers[frozen or 0 : layers]
        self.pooler = [self.backbone.pooled_dense] if self.bert and pooling == "first" else []
        # No bias: it would cancel in the softmax over the two endings.
        self.head = keras.layers.Dense(
            1, use_bias=False, kernel_initializer=keras.initializers.TruncatedNormal(stddev=0.02)
        )
        self.head.build((None, self.backbone.hidden_dim))

        trained = [*self.upper, *self.pooler, self.head]
        if self.trains_embeddings:
            trained += [self.backbone.token_embedding, self.positions, self.backbone.embeddings_layer_norm]
            trained += [self.backbone.embeddings_dropout]
            trained += [self.backbone.segment_embedding] if self.bert else []
        self.weights = [variable for layer in trained for variable in layer.trainable_variables]
        self.variables = [variable for layer in trained for variable in layer.variables]  # dropout seeds too

        batch = tf.TensorSpec((None, None, 3, None), tf.int32)
        hidden = tf.TensorSpec((None, None, None, None), tf.float32)
        label = tf.TensorSpec((None,), tf.int32)
        self.frozen_pass = tf.function(self._frozen_pass, input_signature=[batch])
        self.scores = tf.function(lambda b, h: self._scores(b, h, False), input_signature=[batch, hidden])
        self.step = tf.function(self._step, input_signature=[batch, hidden, label], jit_compile=xla)

    def prepare_training(self, rate: float, steps: int) -> None:
        rising = max(round(WARM_UP * steps), 1)
        schedule = keras.optimizers.schedules.PolynomialDecay(rate, max(steps - rising, 1), 0.0)

        def rate_now() -> tf.Tensor:
            step = tf.cast(self.optimizer.iterations, tf.float32)
            return tf.where(step < rising, rate * (step + 1) / rising, schedule(step - rising))

        self.optimizer: keras.Optimizer = keras.optimizers.Adam(rate_now, global_clipnorm=1.0)
        self.optimizer.build(self.weights)
        self.variables += self.optimizer.variables

    def state(self, weights_only: bool = False) -> list[np.ndarray]:
        return [variable.numpy() for variable in (self.weights if weights_only else self.variables)]

    def restore(self, state: list[np.ndarray], weights_only: bool = False) -> None:
        for variable, value in zip(self.weights if weights_only else self.variables, state, strict=True):
            variable.assign(value)

    def _embed(self, batch: tf.Tensor, training: bool) -> tf.Tensor:
        x = self.backbone.token_embedding(batch[:, :, TOKEN])  # (B, S, T, D)
        x += tf.gather(self.positions.position_embeddings.value, batch[:, :, POSITION])
        if self.bert:
            x += self.backbone.segment_embedding(tf.cast(batch[:, :, PART] > STORY, tf.int32))
        return self.backbone.embeddings_dropout(self.backbone.embeddings_layer_norm(x), training=training)

    def _encode(self, layers: list[keras.Layer], batch: tf.Tensor, x: tf.Tensor, training: bool) -> tf.Tensor:
        shape = tf.shape(x)
        part = tf.reshape(batch[:, :, PART], (-1, shape[2]))  # (B·S, T)
        query, key = part[:, :, None], part[:, None, :]
        visible = (key != PADDING) & ((query == STORY) | (key == STORY) | (query == key))
        x = tf.reshape(x, (-1, shape[2], self.backbone.hidden_dim))
        for layer in layers:
            x = layer(x, attention_mask=visible, training=training)
        return tf.reshape(x, (shape[0], shape[1], shape[2], self.backbone.hidden_dim))

    def _frozen_pass(self, batch: tf.Tensor) -> tf.Tensor:
        if self.trains_embeddings:
            return tf.zeros_like(batch[:, :, TOKEN, :, None], tf.float32)[..., :0]
        return self._encode(self.lower, batch, self._embed(batch, False), False)

    def _scores(self, batch: tf.Tensor, hidden: tf.Tensor, training: bool) -> tf.Tensor:
        x = self._embed(batch, training) if self.trains_embeddings else hidden
        x = self._encode(self.upper, batch, x, training)
        if self.pooling == "first":
            pooled = x[:, :, 0]  # (B, 2, D)
            for layer in self.pooler:
                pooled = layer(pooled)
        else:
            ending = tf.one_hot(batch[:, :, PART] - STORY - 1, 2)  # (B, S, T, 2)
            pooled = tf.einsum("bste,bstd->bed", ending, x) / tf.reduce_sum(ending, (1, 2))[..., None]
        return self.head(pooled)[..., 0]  # (B, 2)

    def _step(self, batch: tf.Tensor, hidden: tf.Tensor, right: tf.Tensor) -> tf.Tensor:
        with tf.GradientTape() as tape:
            scores = self._scores(batch, hidden, True)
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(right, scores))
        gradients = [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, self.weights)]
        self.optimizer.apply(gradients, self.weights)
        return loss
