import { fromSchema } from "tfproto/schema";
import { CENTRAL, classesFor } from "../../support/classes.js";
import { testJsonProperties } from "../../support/json-properties.js";
import { shipped } from "../../support/schemas.js";

const SAMPLE = [...Object.values(CENTRAL), "tensorflow.Event", "tensorflow.AttrValue", "tensorflow.serving.ModelSpec"];
const WELL_KNOWN = ["Duration", "Timestamp", "Struct", "Value", "ListValue", "UInt64Value", "FloatValue", "BytesValue"];
const wellKnown = WELL_KNOWN.map((name) => fromSchema(shipped.getMessage(`google.protobuf.${name}`))).map((T) => ({
  full: T,
  dynamic: T,
}));

testJsonProperties([...(await Promise.all(SAMPLE.map(classesFor))), ...wellKnown], 12);
