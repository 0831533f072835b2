"""Answers each line of stdin, a JSON [function, arguments...], with a line that says what TensorFlow makes of it."""
import base64
import json
import math
import sys

import numpy as np
import tensorflow as tf
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory, text_format
from tensorflow.compiler.xla import xla_data_pb2  # noqa: F401 (registers OpMetadata)
from tensorboard.backend.event_processing import plugin_event_accumulator
from tensorboard.plugins.hparams import metadata as hparams_metadata


def plain(value):
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, (np.integer, int)):
        return str(int(value))
    value = float(value)
    return value if math.isfinite(value) else json.dumps(value)


def flat(array):
    array = np.asarray(array).ravel()
    if array.dtype.names:
        array = array[array.dtype.names[0]]
    if array.dtype.kind == "c":
        array = array.view(array.real.dtype)
    if array.dtype.kind == "b" or "int4" in array.dtype.name:
        array = array.astype(np.int64)
    return [plain(value) for value in array]


def message_class(name, schema_path):
    """TensorFlow's own class, or, for the one that it has only in C++, a class from its descriptors."""
    try:
        descriptor = descriptor_pool.Default().FindMessageTypeByName(name)
    except KeyError:
        pool = descriptor_pool.DescriptorPool()
        with open(schema_path, "rb") as schema:
            for file in descriptor_pb2.FileDescriptorSet.FromString(schema.read()).file:
                pool.Add(file)
        descriptor = pool.FindMessageTypeByName(name)
    return message_factory.GetMessageClass(descriptor)


def messages(name, schema_path, forms):
    kind = message_class(name, schema_path)
    parsed = [
        [kind.FromString(base64.b64decode(binary)), json_format.Parse(as_json, kind()), text_format.Parse(text, kind())]
        for binary, as_json, text in forms
    ]
    return [[plain(message.SerializeToString()) for message in three] for three in parsed]


def records(pattern, compression):
    files = sorted(tf.io.gfile.glob(pattern))
    return [plain(record.numpy()) for record in tf.data.TFRecordDataset(files, compression_type=compression)]


def detections(path):
    spec = {
        "image/encoded": tf.io.FixedLenFeature([], tf.string),
        "image/height": tf.io.FixedLenFeature([], tf.int64),
        "image/object/bbox/xmin": tf.io.VarLenFeature(tf.float32),
        "image/object/class/label": tf.io.VarLenFeature(tf.int64),
    }
    row = tf.io.parse_single_example(next(iter(tf.data.TFRecordDataset(path))), spec)
    return {
        "decodedShape": tf.io.decode_jpeg(row["image/encoded"]).shape.as_list(),
        "height": int(row["image/height"]),
        "xmin": flat(row["image/object/bbox/xmin"].values),
        "labels": flat(row["image/object/class/label"].values),
    }


def sequence(encoded):
    context, lists = tf.io.parse_single_sequence_example(
        base64.b64decode(encoded),
        {"id": tf.io.FixedLenFeature([], tf.int64)},
        {"frames": tf.io.FixedLenSequenceFeature([2], tf.float32)},
    )
    return [flat(context["id"]), lists["frames"].numpy().tolist()]


def tensor(encoded, dtype):
    read = tf.io.parse_tensor(base64.b64decode(encoded), tf.as_dtype(dtype))
    return {"shape": read.shape.as_list(), "values": flat(np.array(read.numpy(), dtype=object if dtype == 7 else None))}


def rounded(values, dtype):
    return flat(np.array(values, dtype=np.float32).astype(tf.as_dtype(dtype).as_numpy_dtype))


def histogram(values, buckets):
    from tensorboard.plugins.histogram import summary_v2

    return flat(tf.make_ndarray(summary_v2.histogram_pb("h", values, buckets).value[0].tensor))


def log(directory):
    loader = plugin_event_accumulator.EventAccumulator(directory, size_guidance={"tensors": 0}).Reload()
    tags = {}
    for tag in loader.Tags()["tensors"]:
        plugin = loader.SummaryMetadata(tag).plugin_data
        points = [[str(event.step), flat(tf.make_ndarray(event.tensor_proto))] for event in loader.Tensors(tag)]
        tags[tag] = {"plugin": plugin.plugin_name, "points": points}
        if plugin.plugin_name == "hparams":
            start = hparams_metadata.parse_session_start_info_plugin_data(plugin.content)
            tags[tag]["hparams"] = json_format.MessageToDict(start)["hparams"]
    return tags


def dump(directory):
    """Makes a real tfdbg dump, whose stacks go through Keras and hold the text of library files."""
    import keras

    tf.debugging.experimental.enable_dump_debug_info(directory, "FULL_HEALTH", circular_buffer_size=-1)
    layer = keras.layers.Activation("log_softmax")

    @tf.function
    def step(x):
        return layer(x * 1e38)  # overflows here

    step(tf.constant([[10.0, 1.0]]))
    tf.debugging.experimental.disable_dump_debug_info()


for reader, *arguments in map(json.loads, sys.stdin):
    try:
        print(json.dumps({"value": globals()[reader](*arguments)}), flush=True)
    except Exception as error:
        print(json.dumps({"error": repr(error)}), flush=True)
