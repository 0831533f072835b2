"""Dumps a training run whose loss takes the log of a softmax, and so ends in a NaN."""
import tempfile
from pathlib import Path

import tensorflow as tf
from google.protobuf import proto
from tensorflow.core.protobuf.debug_event_pb2 import DebugEvent

from anonymous import HOST, folder, scrub
from chords import NAMES, ChordNet, make_batches

LEARNING_RATE = 12.0

model = ChordNet(width=32, seed=2)
levels, roots = next(iter(make_batches(32, seed=3)))
targets = tf.one_hot(roots, len(NAMES))


@tf.function
def train_step(levels, targets):
    with tf.GradientTape() as tape:
        probabilities = tf.nn.softmax(model(levels))
        log_probabilities = tf.math.log(probabilities)
        loss = -tf.reduce_sum(targets * log_probabilities) / len(targets)
    for variable, gradient in zip(model.trainable_variables, tape.gradient(loss, model.trainable_variables)):
        variable.assign_sub(LEARNING_RATE * gradient)
    return loss


def read_events(path):
    for record in tf.data.TFRecordDataset(str(path)).as_numpy_iterator():
        event = scrub(DebugEvent.FromString(record))
        # A dump holds the text of every file on the stack, and only ours may be passed on.
        if event.HasField("source_file") and not Path(event.source_file.file_path).exists():
            del event.source_file.lines[:]
        yield event


with tempfile.TemporaryDirectory() as scratch:
    tf.debugging.experimental.enable_dump_debug_info(scratch, "FULL_HEALTH", circular_buffer_size=-1)
    for step in range(10):
        if tf.math.is_nan(train_step(levels, targets)):
            break
    else:
        raise AssertionError("the loss never became a NaN")
    tf.debugging.experimental.disable_dump_debug_info()
    parts = {path.suffix: list(read_events(path)) for path in Path(scratch).iterdir()}

dump_folder = folder("dump")
for suffix, events in parts.items():
    with tf.io.TFRecordWriter(str(dump_folder / f"tfdbg_events.0.{HOST}{suffix}")) as writer:
        for event in events:
            writer.write(event.SerializeToString())

with open(folder("traces") / "traces.delimited", "wb") as stream:
    for event in parts[".graph_execution_traces"]:
        proto.serialize_length_prefixed(event.graph_execution_trace, stream)
