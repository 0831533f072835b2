import { expect, test } from "vitest";
import { compressionForName, meaningOfName } from "../../src/names/endings.js";

test.each([
  ["train.tfrecord", "none"],
  ["TRAIN.TFRecords.GZ", "gzip"],
  ["train.record", "none"],
  ["00-512x512-798.tfrec", "none"],
  ["train.tf_record", "none"],
  ["train.tfr.z", "zlib"],
  ["train-00000-of-00001", "none"],
  ["train-00000-of-00001.gzip", "gzip"],
  ["v1.2-00003-of-01024.zlib", "zlib"],
  ["train.tfrecord-00000-of-00002.gz", "gzip"],
  ["train.tfrecord.gz-00000-of-00002", "gzip"],
  ["train.tfrecord-00007", "none"],
  ["train.tfrecord.7.zz", "zlib"],
  ["train@4.deflate", "zlib"],
  ["a.json/part-r-00000", "none"],
  ["events.out.tfevents.1700000000.host.1.0.v2", "none"],
])("%s is a record file, with the compression %s", (name, compression) => {
  expect(meaningOfName(name)).toMatchObject({ isRecordName: true, compression });
});

test.each([
  ["out", ""],
  ["out.gz", ""],
  ["out.constructor", "constructor"],
  ["a.tfrecord/out", ""],
  ["train.tfrecord.JSONL.gz", "jsonl"],
  ["train-00000-of-00002.csv", "csv"],
  ["variables.data-00000-of-00001", "data"],
])("%s is no record file", (name, extension) => {
  expect(meaningOfName(name)).toMatchObject({ isRecordName: false, extension });
});

test("a compression that cannot be written is refused", () => {
  expect(() => compressionForName("a.tfrecord.ZST")).toThrow(/cannot write \.zst/);
});
