"""Profiles a few training steps."""
import tempfile
from pathlib import Path

import tensorflow as tf
from tensorflow.tsl.profiler.protobuf.xplane_pb2 import XSpace

from anonymous import HOST, folder, scrub
from chords import ChordNet, make_batches, train_step

model = ChordNet(width=256, seed=2)
batch = next(iter(make_batches(2048, seed=3)))
step_function = tf.function(train_step)
# The first call traces the function, which is not what a profile is for.
step_function(model, *batch, 0.05)

with tempfile.TemporaryDirectory() as scratch:
    with tf.profiler.experimental.Profile(scratch):
        for step in range(5):
            with tf.profiler.experimental.Trace("train", step_num=step, _r=1):
                step_function(model, *batch, 0.05)
    space = XSpace.FromString(next(Path(scratch).rglob("*.xplane.pb")).read_bytes())

(folder("profile") / f"{HOST}.xplane.pb").write_bytes(scrub(space).SerializeToString())
