"""A stand-in for TensorFlow Serving: grpcio on loopback, running real SavedModels in real TensorFlow.

Arguments: Serving's descriptor set, and a folder to save the models in. It prints a JSON object a line: its port,
and then what it sees of each call. It stops when its standard input closes.
"""

import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import numpy as np
import tensorflow as tf
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from tensorflow.core.protobuf import saved_model_pb2

descriptors, folder = sys.argv[1:]
pool = descriptor_pool.DescriptorPool()
for file in descriptor_pb2.FileDescriptorSet.FromString(open(descriptors, "rb").read()).file:
    pool.Add(file)


def message_class(name):
    return message_factory.GetMessageClass(pool.FindMessageTypeByName(f"tensorflow.serving.{name}"))


printing = threading.Lock()


def report(**facts):
    with printing:
        print(json.dumps(facts), flush=True)


FIELDS = {
    "float32": "float_val", "float64": "double_val", "float16": "half_val", "bfloat16": "half_val",
    "int8": "int_val", "int16": "int_val", "int32": "int_val", "uint8": "int_val", "uint16": "int_val",
    "int64": "int64_val", "uint32": "uint32_val", "uint64": "uint64_val", "bool": "bool_val",
    "complex64": "scomplex_val", "string": "string_val",
}  # fmt: skip


def trace(function, **inputs):
    specs = {name: tf.TensorSpec(shape, dtype, name) for name, (dtype, shape) in inputs.items()}
    return tf.function(function, autograph=False).get_concrete_function(**specs)


def ranker(dtype, weight, ids="ids"):
    module = tf.Module()
    module.weight = tf.Variable(weight)

    def score(**inputs):
        rows = tf.cast(inputs[ids], tf.float32)
        return {"scores": tf.reduce_sum(rows, 1) * module.weight, "best": tf.argmax(rows, 1)}

    def parse(examples):
        spec = {"age": tf.io.FixedLenFeature([], tf.int64), "name": tf.io.FixedLenFeature([], tf.string)}
        return tf.io.parse_example(examples, spec)

    return module, {
        "serving_default": trace(score, **{ids: (dtype, [None, 3])}),
        "parse": trace(parse, examples=(tf.string, [None])),
        "fill": trace(lambda count: {"ones": tf.ones([count])}, count=(tf.int32, [])),
    }


def doubler():
    double = lambda x: {"y": tf.logical_not(x) if x.dtype == tf.bool else x + x}
    return tf.Module(), {name: trace(double, x=(name, [None, 2])) for name in FIELDS}


def save_and_load(name, version, module, signatures):
    path = f"{folder}/{name}/{version}"
    tf.saved_model.save(module, path, signatures)
    stored = saved_model_pb2.SavedModel.FromString(open(f"{path}/saved_model.pb", "rb").read())
    return tf.saved_model.load(path), stored.meta_graphs[0].signature_def


SAVED = {
    "ranker": {1: ranker(tf.int32, 1.0), 2: ranker(tf.int64, 2.0), 3: ranker(tf.float32, 3.0, "items")},
    "doubler": {1: doubler()},
}
SAVED = {name: {n: save_and_load(name, n, *model) for n, model in models.items()} for name, models in SAVED.items()}
loaded = {"ranker": [1, 2], "doubler": [1]}
labels = {"ranker": {"stable": 1}}


def find(spec, context):
    if spec.name == "refuses":
        context.abort(grpc.StatusCode.PERMISSION_DENIED, "not for you: café")
    if spec.name == "hangs":
        ended = threading.Event()
        context.add_callback(ended.set)
        report(call="hanging", secondsLeft=context.time_remaining())
        ended.wait()
        report(call="released")
    versions = loaded.get(spec.name, [])
    wanted = {
        "version": spec.version.value,
        "version_label": labels.get(spec.name, {}).get(spec.version_label),
        None: max(versions, default=None),
    }[spec.WhichOneof("version_choice")]
    if wanted not in versions:
        context.abort(grpc.StatusCode.NOT_FOUND, f"no servable for {spec.name}")
    return wanted, *SAVED[spec.name][wanted]


def fill_typed_field(proto, tensor):
    proto.dtype = tensor.dtype.as_datatype_enum
    proto.tensor_shape.ParseFromString(tensor.shape.as_proto().SerializeToString())
    field = FIELDS[tensor.dtype.name]
    values = np.ravel(tensor.numpy())
    stored_as = {"half_val": np.uint16, "scomplex_val": np.float32}.get(field)
    getattr(proto, field).extend((values.view(stored_as) if stored_as else values).tolist())


def Predict(request, reply, context):
    version, model, signatures = find(request.model_spec, context)
    name = request.model_spec.signature_name or "serving_default"
    if name not in signatures:
        context.abort(grpc.StatusCode.FAILED_PRECONDITION, f"no signature {name}")
    wanted = {key: info.dtype for key, info in signatures[name].inputs.items()}
    if wanted != {key: tensor.dtype for key, tensor in request.inputs.items()}:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, "the inputs or their dtypes are not the signature's")
    # Serving reads a tensor with TensorFlow's C++ code, as this op does.
    inputs = {key: tf.io.parse_tensor(t.SerializeToString(), t.dtype) for key, t in request.inputs.items()}
    try:
        outputs = model.signatures[name](**inputs)
    except (TypeError, tf.errors.InvalidArgumentError) as error:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error)[:200])
    for key in request.output_filter or outputs:
        fill_typed_field(reply.outputs[key], outputs[key])
    reply.model_spec.name = request.model_spec.name
    reply.model_spec.version.value = version


def GetModelMetadata(request, reply, context):
    if list(request.metadata_field) != ["signature_def"]:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, "metadata_field must be signature_def")
    version, _, signatures = find(request.model_spec, context)
    packed = message_class("SignatureDefMap")()
    for name, signature in signatures.items():
        packed.signature_def[name].ParseFromString(signature.SerializeToString())
    reply.metadata["signature_def"].type_url = "type.googleapis.com/tensorflow.serving.SignatureDefMap"
    reply.metadata["signature_def"].value = packed.SerializeToString()
    reply.model_spec.version.value = version


def GetModelStatus(request, reply, context):
    spec = request.model_spec
    # Serving looks at a version here, and never at a label.
    spec.ClearField("version_label")
    found, *_ = find(spec, context)
    for version in [found] if spec.HasField("version") else sorted(loaded[spec.name], reverse=True):
        reply.model_version_status.add(version=version, state="AVAILABLE").status.SetInParent()


def HandleReloadConfigRequest(request, reply, context):
    for config in request.config.model_config_list.config:
        loaded[config.name] = list(config.model_version_policy.specific.versions)


def handler(method):
    def handle(request, context):
        report(call=method.name)
        reply = message_class(method.output_type.name)()
        globals()[method.name](request, reply, context)
        return reply

    parse = message_class(method.input_type.name).FromString
    return grpc.unary_unary_rpc_method_handler(handle, parse, lambda reply: reply.SerializeToString())


server = grpc.server(ThreadPoolExecutor(8))
for name in ["tensorflow.serving.PredictionService", "tensorflow.serving.ModelService"]:
    methods = {method.name: handler(method) for method in pool.FindServiceByName(name).methods}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, methods)])
port = server.add_insecure_port("127.0.0.1:0")
server.start()
report(port=port)
sys.stdin.read()
server.stop(0)
