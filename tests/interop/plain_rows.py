"""Compares plain rows with Examples, by Python's csv and json modules and by TensorFlow. Run it in a scratch folder."""

import csv
import json
import sys

import numpy as np
import tensorflow as tf

TEXTS = ["dog", "a, b", 'say "hi"', "two\nlines", " padded ", "größe;特", "007", "tab\there", "[sic]"]
ROWS = 300


def table():
    random = np.random.default_rng(1)
    floats = random.integers(0, 2**32, (ROWS, 4), dtype=np.uint32).view(np.float32)
    floats[~np.isfinite(floats)] = 1
    ids = random.integers(-(2**63), 2**63, ROWS)
    return [
        {"id": int(ids[i]), "score": floats[i, 0], "text": TEXTS[i % len(TEXTS)], "vector": list(floats[i, 1:])}
        for i in range(ROWS)
    ]


def example_of(row):
    example = tf.train.Example()
    feature = example.features.feature
    feature["id"].int64_list.value.append(int(row["id"]))
    feature["score"].float_list.value.append(float(row["score"]))
    feature["text"].bytes_list.value.append(row["text"].encode())
    feature["vector"].float_list.value.extend(row["vector"])
    return example


def write():
    with tf.io.TFRecordWriter("theirs.tfrecord") as writer:
        for row in table():
            writer.write(example_of(row).SerializeToString())
    plain = [{**row, "score": float(row["score"]), "vector": [float(x) for x in row["vector"]]} for row in table()]
    with open("theirs.csv", "w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, list(plain[0]), delimiter=";")
        writer.writeheader()
        writer.writerows({**row, "vector": json.dumps(row["vector"])} for row in plain)
    with open("theirs.jsonl", "w") as file:
        file.writelines(json.dumps(row) + "\n" for row in plain)


def read_csv(path, delimiter):
    with open(path, newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter=delimiter)
        return [example_of({**row, "vector": json.loads(row["vector"])}) for row in rows]


def read_csv_dataset(path):
    rows = tf.data.experimental.CsvDataset(path, [tf.int64, tf.float32, tf.string, tf.string], header=True)
    return [
        example_of({"id": id, "score": score, "text": text.decode(), "vector": json.loads(vector)})
        for id, score, text, vector in rows.as_numpy_iterator()
    ]


def read_records(path, compression=""):
    records = tf.data.TFRecordDataset(path, compression_type=compression)
    return [tf.train.Example.FromString(record) for record in records.as_numpy_iterator()]


def check():
    """Prints, for each of our files, how many of its rows equal the table's."""
    with open("ours.jsonl", encoding="utf-8") as file:
        from_json = [example_of(json.loads(line)) for line in file]
    shuffled = read_records([f"shuffled-0000{shard}-of-00002.gz" for shard in range(2)], "GZIP")
    expected = [example_of(row) for row in table()]
    id_of = lambda example: example.features.feature["id"].int64_list.value[0]
    places = {id_of(example): place for place, example in enumerate(expected)}
    found = {
        "csv module": read_csv("ours.csv", ","),
        "csv module, tabs": read_csv("ours.tsv", "\t"),
        "CsvDataset": read_csv_dataset("ours.csv"),
        "json module": from_json,
        "from CSV": read_records("from-csv.tfrecord"),
        "from rows": read_records("from-rows.tfrecord"),
        "shuffled shards": sorted(shuffled, key=lambda example: places[id_of(example)]),
    }
    print(json.dumps({name: sum(a == b for a, b in zip(rows, expected, strict=True)) for name, rows in found.items()}))


{"write": write, "check": check}[sys.argv[1]]()
