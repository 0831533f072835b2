"""The task behind most samples: name the major chord in a short, noisy sound."""
import numpy as np
import tensorflow as tf

NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
RATE = 8000
LENGTH = 2048
BANDS = 96

tf.config.experimental.enable_op_determinism()


def make_sounds(count, seed):
    """Slightly detuned triads in noise, and the root of each."""
    random = np.random.default_rng(seed)
    roots = random.integers(len(NAMES), size=count)
    semitones = roots[:, None] + [0, 4, 7] + random.normal(0, 0.2, (count, 3))
    time = np.arange(LENGTH) / RATE
    notes = np.sin(2 * np.pi * 523.25 * 2 ** (semitones[..., None] / 12) * time) * np.exp(-6 * time)
    sounds = (notes * random.uniform(0.01, 0.2, (count, 3, 1))).sum(axis=1)
    return (sounds + random.normal(0, 0.17, sounds.shape)).astype(np.float32), roots.astype(np.int32)


def spectrum(sounds):
    """The level in each band from 250 to 1,750 Hz."""
    frames = tf.signal.stft(sounds, frame_length=512, frame_step=256)
    return tf.reduce_mean(tf.abs(frames), axis=1)[:, 16 : 16 + BANDS] - 2.2


def make_batches(size, seed):
    sounds, roots = make_sounds(6000, seed)
    examples = tf.data.Dataset.from_tensor_slices((spectrum(sounds), roots))
    return examples.shuffle(len(roots), seed=seed).repeat().batch(size, drop_remainder=True)


class Dense(tf.Module):
    def __init__(self, inputs, outputs, name):
        super().__init__(name=name)
        with self.name_scope:
            self.kernel = tf.Variable(tf.random.normal([inputs, outputs], stddev=inputs**-0.5), name="kernel")
            self.bias = tf.Variable(tf.zeros([outputs]), name="bias")

    @tf.Module.with_name_scope
    def __call__(self, x):
        return tf.matmul(x, self.kernel) + self.bias


class ChordNet(tf.Module):
    def __init__(self, width, seed):
        super().__init__()
        tf.random.set_seed(seed)
        self.hidden = Dense(BANDS, width, "hidden")
        self.output = Dense(width, len(NAMES), "output")

    def __call__(self, levels):
        return self.output(tf.nn.relu(self.hidden(levels)))


def cross_entropy(logits, roots):
    return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(roots, logits))


def train_step(model, levels, roots, learning_rate):
    with tf.GradientTape() as tape:
        loss = cross_entropy(model(levels), roots)
    gradients = tape.gradient(loss, model.trainable_variables)
    for variable, gradient in zip(model.trainable_variables, gradients):
        variable.assign_sub(learning_rate * gradient)
    return loss, tf.linalg.global_norm(gradients)
