// Answers the conformance runner over stdin and stdout. TESTEE is "generated" or "fromSchema".
import { readSync, writeSync } from "node:fs";
import { createRegistry } from "@bufbuild/protobuf";
import * as wkt from "@bufbuild/protobuf/wkt";
// Generated code imports private modules, which the build has only before it joins them. Share their DecodeError.
import { DecodeError } from "../../.cache/modules/index.js";
import { fromSchema } from "../../.cache/modules/schema/index.js";

const generated = (path) => import(new URL(`../../.cache/conformance/gen/${path}.ts`, import.meta.url).href);
const { ConformanceRequest, ConformanceResponse, WireFormat, TestCategory } = await generated("full/conformance");
const packages = ["proto2", "proto3", "editions", "editions/proto2", "editions/proto3", "edition_unstable"];
const exportsOf = async (kind) =>
  (await Promise.all(packages.map((name) => generated(`${kind}/protobuf_test_messages/${name}`)))).flatMap(
    Object.values,
  );
const schemas = (await exportsOf("schema")).filter((value) => value.kind === "message");
const wellKnown = Object.values(wkt).filter((value) => value.kind === "file");
const registry = createRegistry(...wellKnown, ...new Set(schemas.map(({ file }) => file)));
const classes = process.env.TESTEE === "fromSchema" ? schemas.map(fromSchema) : await exportsOf("full");
const byName = new Map(classes.map((type) => [type.typeName, type]));

function answer({ messageType, payload, requestedOutputFormat, testCategory }) {
  if (messageType === "conformance.FailureSet") return { case: "protobufPayload", value: new Uint8Array() };
  const T = byName.get(messageType);
  const isSupported =
    /^(protobuf|json)Payload$/.test(payload.case) &&
    [WireFormat.PROTOBUF, WireFormat.JSON].includes(requestedOutputFormat);
  if (!isSupported) return { case: "skipped", value: "only binary and JSON are tested" };
  const ignoreUnknownFields = testCategory === TestCategory.JSON_IGNORE_UNKNOWN_PARSING_TEST;
  let stage = "parseError";
  try {
    const message =
      payload.case === "jsonPayload"
        ? T.fromJsonString(payload.value, { registry, ignoreUnknownFields })
        : T.fromBinary(payload.value);
    stage = "serializeError";
    if (requestedOutputFormat === WireFormat.JSON)
      return { case: "jsonPayload", value: T.toJsonString(message, { registry }) };
    return { case: "protobufPayload", value: T.toBinary(message) };
  } catch (error) {
    // Bad input must be refused on purpose: a crash in the decoder is no parse error.
    const isCrash = !T || (stage === "parseError" && !(error instanceof DecodeError));
    return { case: isCrash ? "runtimeError" : stage, value: `${error}`.toWellFormed() };
  }
}

function read(size) {
  const bytes = Buffer.alloc(size);
  for (let at = 0; at < size; ) {
    const count = readSync(0, bytes, at, size - at, null);
    if (count === 0) process.exit(0);
    at += count;
  }
  return bytes;
}

for (;;) {
  const request = ConformanceRequest.fromBinary(read(read(4).readUInt32LE()));
  const response = ConformanceResponse.toBinary(ConformanceResponse.create({ result: answer(request) }));
  const framed = Buffer.concat([Buffer.alloc(4), response]);
  framed.writeUInt32LE(response.length);
  for (let at = 0; at < framed.length; ) at += writeSync(1, framed, at);
}
