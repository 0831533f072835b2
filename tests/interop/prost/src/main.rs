//! `peer TYPE echo` writes back each frame on stdin. `peer TYPE merge` writes the merge of each pair of frames.
#![allow(dead_code, deprecated)]
use std::io::{stdin, stdout, Read, Write};

include!(concat!(env!("OUT_DIR"), "/all.rs"));

fn serve<M: prost::Message + Default>(merge: bool) {
    let mut input = Vec::new();
    stdin().read_to_end(&mut input).unwrap();
    let mut rest = input.as_slice();
    while !rest.is_empty() {
        let mut message = M::decode_length_delimited(&mut rest).unwrap();
        if merge {
            message.merge_length_delimited(&mut rest).unwrap();
        }
        let mut frame = Vec::new();
        message.encode_length_delimited(&mut frame).unwrap();
        stdout().write_all(&frame).unwrap();
    }
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let merge = args[2] == "merge";
    match args[1].as_str() {
        "xla.OpMetadata" => serve::<xla::OpMetadata>(merge),
        "tensorflow.NodeDef.ExperimentalDebugInfo" => serve::<tensorflow::node_def::ExperimentalDebugInfo>(merge),
        "tensorflow.tf2xla.TensorMetadata" => serve::<tensorflow::tf2xla::TensorMetadata>(merge),
        "tensorflow.FunctionDef" => serve::<tensorflow::FunctionDef>(merge),
        "tensorflow.GraphExecutionTrace" => serve::<tensorflow::GraphExecutionTrace>(merge),
        other => panic!("unknown type {other}"),
    }
}
