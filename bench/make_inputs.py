"""Writes the benchmark's six inputs with TensorFlow, into the folder given. Values are seeded random numbers."""

import random
import sys
import tempfile
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from tensorflow.compiler.xla import xla_data_pb2
from tensorflow.core.protobuf import debug_event_pb2
from tensorflow.core.util import event_pb2

folder = Path(sys.argv[1])
arrays = np.random.default_rng(7)
numbers = random.Random(7)


def write_delimited(name, messages):
    out = bytearray()
    for message in messages:
        body = message.SerializeToString(deterministic=True)
        size = len(body)
        while size > 0x7F:
            out.append(size & 0x7F | 0x80)
            size >>= 7
        out += bytes([size]) + body
    (folder / name).write_bytes(out)


def write_records(name, messages):
    with tf.io.TFRecordWriter(str(folder / name)) as writer:
        for message in messages:
            writer.write(message.SerializeToString(deterministic=True))


def training_graph():
    model = keras.applications.ResNet50(weights=None, input_shape=(64, 64, 3), classes=10)
    optimizer = keras.optimizers.SGD(0.01, momentum=0.9)
    optimizer.build(model.trainable_variables)

    @tf.function
    def update(grads):
        optimizer.apply_gradients(zip(grads, model.trainable_variables))

    @tf.function
    def step(x, y):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(keras.losses.sparse_categorical_crossentropy(y, model(x, training=True)))
        update(tape.gradient(loss, model.trainable_variables))
        return loss

    traced = step.get_concrete_function(tf.TensorSpec([8, 64, 64, 3]), tf.TensorSpec([8], tf.int64))
    return traced.graph.as_graph_def(add_shapes=True)


def traces(nodes, count):
    contexts = ["%08x-%04x-%04x-%04x-%012x" % tuple(map(numbers.getrandbits, (32, 16, 16, 16, 48))) for _ in range(3)]
    for i in range(count):
        forms = [
            (debug_event_pb2.CONCISE_HEALTH, arrays.normal(size=5)),
            (debug_event_pb2.FULL_TENSOR, arrays.normal(size=(2, 4)).astype(np.float32)),
            (debug_event_pb2.FULL_TENSOR, np.float32(arrays.normal())),
            (debug_event_pb2.FULL_TENSOR, np.int64(arrays.integers(1e6))),
        ]
        mode, value = forms[i % len(forms)]
        yield debug_event_pb2.GraphExecutionTrace(
            tfdbg_context_id=contexts[i * len(contexts) // count],
            op_name=nodes[i % len(nodes)].name,
            output_slot=int(i % 7 == 6),
            tensor_debug_mode=mode,
            tensor_proto=tf.make_tensor_proto(value),
            device_name="/job:localhost/replica:0/task:0/device:CPU:0",
        )


def op_metadata(node):
    file = numbers.choice(["model.py", "layers/conv.py", "train.py", ""])
    return xla_data_pb2.OpMetadata(op_type=node.op, op_name=node.name, source_file=file, source_line=numbers.randrange(900))


def tabular_row():
    example = tf.train.Example()
    features = example.features.feature
    features["label"].int64_list.value.append(numbers.randrange(2))
    features["user_id"].int64_list.value.append(numbers.getrandbits(62))
    for n in range(12):
        # The first count is sometimes -1, which takes ten bytes.
        features[f"count_{n}"].int64_list.value.append(int(arrays.lognormal(3, 2.5)) - (n == 0))
    for n in range(14):
        features[f"score_{n}"].float_list.value.append(arrays.normal())
    for n in range(12):
        features[f"category_{n}"].bytes_list.value.append(b"%08x" % numbers.getrandbits(32))
    return example


def embedding_row(row):
    example = tf.train.Example()
    features = example.features.feature
    features["id"].int64_list.value.append(row)
    features["embedding"].float_list.value.extend(arrays.normal(size=768))
    features["token_ids"].int64_list.value.extend(np.minimum(arrays.zipf(1.15, 512), 1 << 40) % 50_000)
    return example


def logged_events():
    with tempfile.TemporaryDirectory() as logdir:
        writer = tf.summary.create_file_writer(logdir)
        with writer.as_default():
            for step in range(0, 25_000, 10):
                for name in ["loss", "accuracy", "learning_rate", "grad_norm"]:
                    tf.summary.scalar(f"train/{name}", numbers.random(), step=step)
        writer.close()
        for i, record in enumerate(tf.data.TFRecordDataset(list(map(str, Path(logdir).iterdir())))):
            event = event_pb2.Event.FromString(record.numpy())
            event.wall_time = 1_700_000_000 + i * 0.0137
            yield event


graph = training_graph()
(folder / "graph.binpb").write_bytes(graph.SerializeToString(deterministic=True))
write_delimited("traces.delimited", traces(graph.node, 20_000))
write_delimited("op-metadata.delimited", (op_metadata(graph.node[i % len(graph.node)]) for i in range(10_000)))
write_records("examples-tabular.tfrecord", (tabular_row() for _ in range(1_500)))
write_records("examples-embedding.tfrecord", map(embedding_row, range(400)))
write_records("events.tfevents", logged_events())
