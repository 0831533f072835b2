"""Writes a checkpoint of float32 tensors with TensorFlow. Arguments: the prefix, how many tensors, and the MB of each."""

import sys

import tensorflow as tf

prefix, count, megabytes = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
# Every tensor has the same values, so that the writer needs the memory of only one.
values = tf.random.stateless_normal([round(megabytes * 250), 1000], seed=[7, 7])
names = [f"layer_{i}/kernel" for i in range(count)]
tf.raw_ops.SaveV2(prefix=prefix, tensor_names=names, shape_and_slices=[""] * count, tensors=[values] * count)
