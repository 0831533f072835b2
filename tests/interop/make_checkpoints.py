"""Saves weights in the ways that TensorFlow's users do, below the folder given, with its own readings in readings.json."""
import hashlib
import json
import os
import struct
import sys

import keras
import numpy as np
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

os.chdir(sys.argv[1])
keras.utils.set_random_seed(7)
random = np.random.default_rng(7)
v1 = tf.compat.v1


def describe(value, dtype):
    array = np.asarray(value, dtype=object if dtype == tf.string else None)
    if dtype == tf.string:
        stored = b"".join(struct.pack("<I", len(string)) + string for string in array.flat)
    else:
        stored = array.tobytes()
    facts = {"dtype": dtype.as_datatype_enum, "shape": array.shape}
    if dtype.is_floating and array.size > 0:
        wide = array.astype(np.float64)
        facts["statistics"] = {"min": wide.min(), "max": wide.max(), "mean": wide.mean()}
    return {**facts, "sha256": hashlib.sha256(stored).hexdigest()}


def reading(prefix):
    reader = v1.train.NewCheckpointReader(prefix)
    return {key: describe(reader.get_tensor(key), dtype) for key, dtype in reader.get_variable_to_dtype_map().items()}


def trained_model():
    layers = [keras.Input([6]), keras.layers.Dense(300), keras.layers.BatchNormalization(), keras.layers.Dense(90)]
    model = keras.Sequential(layers)
    model.compile("adam", "mse")
    model.fit(random.normal(size=[8, 6]), random.normal(size=[8, 90]), verbose=0)
    return model


def managed():
    manager = tf.train.CheckpointManager(tf.train.Checkpoint(model=model), "run 1/é", max_to_keep=3)
    for _ in range(11):
        manager.save()
    return "run 1", reading(manager.latest_checkpoint)


def exported():
    model.export("export", verbose=False)
    return "export", reading("export/variables/variables")


def nameless():
    """A prefix that ends in a slash gives files named `.index` and `.data-00000-of-00001`."""
    os.mkdir("nameless")
    return "nameless", reading(tf.train.Checkpoint(w=tf.Variable([1.5, 2.5])).write("nameless/"))


def empty():
    return "empty", reading(tf.train.Checkpoint().write("empty/ckpt"))


def small_shards():
    values = tf.train.Checkpoint(
        table=tf.Variable(random.normal(size=[70, 33, 41]).astype(np.float32)),
        ids=tf.Variable(random.integers(-(2**62), 2**62, 20_000)),
        brain=tf.Variable(tf.cast(random.normal(size=[50, 9]), tf.bfloat16)),
        words=tf.Variable([f"word {i}" * (i % 40) for i in range(300)]),
    )
    policy = tf.train.experimental.MaxShardSizePolicy(max_shard_size=60_000)
    options = tf.train.CheckpointOptions(experimental_sharding_callback=policy)
    return "shards", reading(values.write("shards/ckpt", options))


def many_partitioned():
    """Long names give its index several blocks."""
    os.mkdir("tf1")
    with tf.Graph().as_default(), v1.Session() as session:
        names = [f"{hashlib.shake_128(bytes([i])).hexdigest(3000)}/embedding" for i in range(24)]
        for name in names:
            v1.get_variable(name, [3, 130], partitioner=v1.fixed_size_partitioner(5, axis=1))
        session.run(v1.global_variables_initializer())
        prefix = v1.train.Saver(sharded=True).save(session, os.path.abspath("tf1/model.ckpt"), global_step=7)
    return "tf1", reading(prefix)


def frozen():
    function = tf.function(lambda x: model(x) + tf.zeros([90]) * tf.constant(3.0, shape=[2, 90]))
    graph = convert_variables_to_constants_v2(function.get_concrete_function(tf.TensorSpec([2, 6]))).graph.as_graph_def()
    tf.io.write_graph(graph, ".", "frozen.pb", as_text=False)
    tensors = {node.name: node.attr["value"].tensor for node in graph.node if node.op == "Const"}
    return "frozen.pb", {name: describe(tf.make_ndarray(t), tf.as_dtype(t.dtype)) for name, t in tensors.items()}


model = trained_model()
makers = [managed, exported, nameless, empty, small_shards, many_partitioned, frozen]
with open("readings.json", "w") as file:
    json.dump({make.__name__: dict(zip(["path", "tensors"], make())) for make in makers}, file)
