"""Trains four runs, logs them, and saves the best model."""
import numpy as np
import tensorflow as tf
from tensorboard.plugins.hparams import api as hp

from anonymous import HOST, folder
from chords import LENGTH, NAMES, RATE, ChordNet, cross_entropy, make_batches, make_sounds, spectrum, train_step

STEPS = 1200
BATCH = 128
RUNS = {
    "baseline": {"learning_rate": 0.02, "width": 32, "schedule": "constant"},
    "cosine": {"learning_rate": 0.08, "width": 32, "schedule": "cosine"},
    "low-rate": {"learning_rate": 0.006, "width": 32, "schedule": "constant"},
    "narrow": {"learning_rate": 0.03, "width": 6, "schedule": "cosine"},
}
BEST = "cosine"

sounds, roots = make_sounds(1200, seed=1)
levels = spectrum(sounds)


def rate_at(step, learning_rate, schedule, **_):
    decay = 0.51 + 0.49 * np.cos(np.pi * step / STEPS) if schedule == "cosine" else 1
    return tf.constant(learning_rate * min((step + 10) / 100, 1) * decay, tf.float32)


def log_mistakes(guesses, step):
    confusion = tf.math.confusion_matrix(roots, guesses, len(NAMES)).numpy()
    shares = confusion / confusion.sum(axis=1, keepdims=True)
    colors = 1 - np.sqrt(shares)[..., None] * [0.9, 0.7, 0.15]
    tf.summary.image("confusion", colors.repeat(12, axis=0).repeat(12, axis=1)[None], step)
    np.fill_diagonal(confusion, 0)
    worst = np.argsort(-confusion, axis=None, kind="stable")[:3]
    rows = [[NAMES[i // len(NAMES)], NAMES[i % len(NAMES)], str(confusion.flat[i])] for i in worst]
    tf.summary.text("commonest_mistakes", [["played", "heard", "times"], *rows], step)


def train(name, hparams):
    model = ChordNet(hparams["width"], seed=2)
    step_function = tf.function(train_step)
    hp.hparams({**hparams, "batch_size": BATCH}, trial_id=name)
    for step, batch in enumerate(make_batches(BATCH, seed=len(name)).take(STEPS + 1)):
        rate = rate_at(step, **hparams)
        loss, gradient_norm = step_function(model, *batch, rate)
        if step % 10 == 0:
            tf.summary.scalar("train/loss", loss, step)
        if step % 25 == 0:
            tf.summary.scalar("train/learning_rate", rate, step)
            tf.summary.scalar("train/gradient_norm", gradient_norm, step)
        if step % 50 != 0:
            continue
        logits = model(levels)
        guesses = np.argmax(logits, axis=1)
        tf.summary.scalar("eval/loss", cross_entropy(logits, roots), step)
        tf.summary.scalar("eval/accuracy", np.mean(guesses == roots), step)
        tf.summary.scalar("eval/top_3_accuracy", np.mean(tf.math.in_top_k(roots, logits, 3)), step)
        if step % 200 == 0:
            tf.summary.histogram("output/kernel", model.output.kernel, step, buckets=24)
            log_mistakes(guesses, step)
        if step % STEPS == 0 and name == BEST:
            misheard = sounds[guesses != roots][:1, :, None]
            tf.summary.audio("misheard", misheard, RATE, step)
    return model


def save(model):
    @tf.function(input_signature=[tf.TensorSpec([None, LENGTH], name="sound")])
    def name_chord(sound):
        probabilities = tf.nn.softmax(model(spectrum(sound)))
        return {"chord": tf.gather(NAMES, tf.argmax(probabilities, axis=1)), "probabilities": probabilities}

    tf.saved_model.save(model, str(folder("model")), signatures=name_chord)


for name, hparams in RUNS.items():
    run = folder(f"logs/{name}")
    writer = tf.summary.create_file_writer(str(run))
    with writer.as_default():
        model = train(name, hparams)
    writer.close()
    next(run.iterdir()).rename(run / f"events.out.tfevents.0.{HOST}.v2")
    if name == BEST:
        save(model)
