"""The Python candidates. Each answers a line, the milliseconds to run for, with its wall and CPU milliseconds per run."""
import json
import struct
import sys
import time

import tensorflow as tf


def payloads_in(path):
    with open(path, "rb") as file:
        data = file.read()
    if path.endswith(".binpb"):
        return [data]
    found, at = [], 0
    while at < len(data):
        if path.endswith(".delimited"):
            size = shift = trailer = 0
            while shift == 0 or data[at - 1] > 127:
                size |= (data[at] & 127) << shift
                at, shift = at + 1, shift + 7
        else:
            (size,), at, trailer = struct.unpack_from("<Q", data, at), at + 12, 4
        found.append(data[at : at + size])
        at += size + trailer
    return found


def codec(direction, type_name, path):
    from google.protobuf import descriptor_pool, message_factory
    from google.protobuf.internal import api_implementation
    from tensorflow.compiler.xla import xla_data_pb2  # noqa: F401 (registers OpMetadata)

    assert api_implementation.Type() == "upb"
    kind = message_factory.GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(type_name))
    items, step = payloads_in(path), kind.FromString
    if direction == "Encoding":
        items, step = [kind.FromString(payload) for payload in items], kind.SerializeToString

    def job():
        for item in items:
            step(item)

    return job


def with_fewest_threads(make_dataset):
    """tf.data still keeps more than one core busy, so compare CPU time too."""
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    options = tf.data.Options()
    options.threading.private_threadpool_size = 1
    options.threading.max_intra_op_parallelism = 1
    # With this on, a second thread prefetches.
    options.autotune.enabled = False
    return make_dataset().with_options(options)


def records_in(path):
    return tf.data.TFRecordDataset(path, compression_type="GZIP" if path.endswith(".gz") else "")


def payloads(path, rows):
    # In batches, so that Python's cost for each element is not counted against tf.data.
    batches = with_fewest_threads(lambda: records_in(path).batch(32))

    def job():
        assert sum(batch.shape[0] for batch in batches) == int(rows)

    return job


def columns(path, rows, spec):
    dtypes = {"int64": tf.int64, "float": tf.float32, "bytes": tf.string}
    features = {name: tf.io.FixedLenFeature([f["length"]], dtypes[f["kind"]]) for name, f in json.loads(spec).items()}
    batches = with_fewest_threads(lambda: records_in(path).batch(256).map(lambda batch: tf.io.parse_example(batch, features)))
    first = next(iter(features))

    def job():
        assert sum(batch[first].shape[0] for batch in batches) == int(rows)

    return job


def import_pandas(folder):
    """`folder` has the packages of another environment, in case this one lacks pandas."""
    sys.path.append(folder)
    import pandas

    return pandas


def csv_to_records(pandas_folder, path, output):
    pandas = import_pandas(pandas_folder)

    def job():
        table = pandas.read_csv(path)
        kinds = [(name, dtype.kind) for name, dtype in table.dtypes.items()]
        with tf.io.TFRecordWriter(output) as writer:
            for row in table.itertuples(index=False, name=None):
                example = tf.train.Example()
                features = example.features.feature
                for (name, kind), value in zip(kinds, row):
                    if kind == "i":
                        features[name].int64_list.value.append(value)
                    elif kind == "f":
                        features[name].float_list.value.append(value)
                    else:
                        features[name].bytes_list.value.append(value.encode())
                writer.write(example.SerializeToString())

    return job


def records_to_csv(pandas_folder, path, output):
    pandas = import_pandas(pandas_folder)
    dtypes = {"int64_list": tf.int64, "float_list": tf.float32, "bytes_list": tf.string}
    first = tf.train.Example.FromString(payloads_in(path)[0]).features.feature
    features = {name: tf.io.FixedLenFeature([], dtypes[first[name].WhichOneof("kind")]) for name in sorted(first)}

    def column(tensor):
        return [value.decode() for value in tensor.numpy()] if tensor.dtype == tf.string else tensor.numpy()

    def job():
        with open(output, "w", newline="") as file:
            for index, records in enumerate(records_in(path).batch(4096)):
                batch = tf.io.parse_example(records, features)
                table = pandas.DataFrame({name: column(tensor) for name, tensor in batch.items()})
                table.to_csv(file, index=False, header=index == 0)

    return job


def scalars(log_dir, points):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    def job():
        loader = EventAccumulator(log_dir, size_guidance={"scalars": 0, "tensors": 0}).Reload()
        assert sum(len(loader.Tensors(tag)) for tag in loader.Tags()["tensors"]) == int(points)

    return job


def checkpoint(prefix, size):
    def job():
        reader = tf.train.load_checkpoint(prefix)
        assert sum(reader.get_tensor(key).nbytes for key in reader.get_variable_to_shape_map()) == int(size)

    return job


job = globals()[sys.argv[1]](*sys.argv[2:])
for line in sys.stdin:
    start, cpu_at_start, runs = time.perf_counter(), time.process_time(), 0
    while runs == 0 or (time.perf_counter() - start) * 1000 < float(line):
        job()
        runs += 1
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu_at_start
    print(wall * 1000 / runs, cpu * 1000 / runs, flush=True)
