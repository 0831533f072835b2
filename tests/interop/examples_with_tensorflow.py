"""Writes shards of seeded Examples into a folder, and prints what TensorFlow and NumPy make of them, as JSON."""
import json
import sys

import numpy as np
import tensorflow as tf

SHARDS, ROWS_IN_SHARD, BATCH_SIZE = 3, 700, 256
random = np.random.default_rng(1)


def make_example():
    example = tf.train.Example()
    feature = example.features.feature
    feature["hash"].int64_list.value.append(random.integers(-(2**63), 2**63 - 1))
    feature["tokens"].int64_list.value.extend(random.integers(-5, 50_000, random.integers(0, 90)))
    feature["label"].bytes_list.value.append(random.choice(["cat", "dog", "été"], p=[0.6, 0.3, 0.1]).encode())
    feature["embedding"].float_list.value.extend(random.normal(3, 20, 70))
    if random.random() < 0.8:
        feature["price"].float_list.value.append(random.choice([random.lognormal(), np.nan, np.inf], p=[0.8, 0.15, 0.05]))
    return example.SerializeToString()


def write_shards(folder):
    paths = [f"{folder}/data-{shard:05}-of-{SHARDS:05}" for shard in range(SHARDS)]
    for path in paths:
        with tf.io.TFRecordWriter(path) as writer:
            for _ in range(ROWS_IN_SHARD):
                writer.write(make_example())
    return paths


def texts(values):
    """Floats are given as their bits, which JSON can hold exactly."""
    values = values.view(np.int32) if values.dtype == np.float32 else values
    return [value.decode() if isinstance(value, bytes) else str(value) for value in values.ravel()]


def batches(records):
    spec = {
        "hash": tf.io.FixedLenFeature([], tf.int64),
        "tokens": tf.io.RaggedFeature(tf.int64),
        "label": tf.io.FixedLenFeature([], tf.string),
        "embedding": tf.io.FixedLenFeature([70], tf.float32),
        "price": tf.io.FixedLenFeature([], tf.float32, default_value=-1),
    }
    for batch in records.batch(BATCH_SIZE):
        columns = tf.io.parse_example(batch, spec)
        columns["offsets"], columns["tokens"] = columns["tokens"].row_splits, columns["tokens"].values
        yield {name: texts(column.numpy()) for name, column in columns.items()}


def statistics(records):
    kinds = {"hash": tf.int64, "tokens": tf.int64, "embedding": tf.float32, "price": tf.float32, "label": tf.string}
    everything = next(iter(records.batch(SHARDS * ROWS_IN_SHARD)))
    parsed = tf.io.parse_example(everything, {name: tf.io.RaggedFeature(kind) for name, kind in kinds.items()})
    labels, counts = np.unique(parsed.pop("label").values.numpy(), return_counts=True)
    result = {"label": {label.decode(): int(count) for label, count in zip(labels, counts)}}
    for name, column in parsed.items():
        values = column.values.numpy()
        finite = values[np.isfinite(values)]
        result[name] = {
            "values": len(values),
            "nan": int(np.isnan(values).sum()),
            "inf": int(np.isinf(values).sum()),
            "maxLength": int(column.row_lengths().numpy().max()),
            "min": str(finite.min().item()),
            "max": str(finite.max().item()),
            "mean": finite.astype(np.float64).mean(),
            "finite": finite.astype(np.float64).tolist(),
        }
    return result


def shortest_floats():
    """Random floats, all 16-bit ones, and the powers of two with their neighbours, as bits and NumPy's shortest digits."""
    powers = np.arange(0, 255, dtype=np.int32) << 23
    halves = np.arange(0x7C00, dtype=np.int16).view(np.float16).astype(np.float32).view(np.int32)
    any_bits = random.integers(0, 255 << 23, 200_000, dtype=np.int32)
    bits = np.concatenate([any_bits, halves, powers, powers + 1, powers[1:] - 1])
    return [[int(word), np.format_float_scientific(value)] for word, value in zip(bits, bits.view(np.float32))]


records = tf.data.TFRecordDataset(write_shards(sys.argv[1]))
json.dump({"batches": list(batches(records)), "statistics": statistics(records), "floats": shortest_floats()}, sys.stdout)
