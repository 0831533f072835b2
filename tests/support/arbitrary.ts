// Random messages drawn from descriptors, and built by Protobuf-ES alone.
import { create, ScalarType } from "@bufbuild/protobuf";
import { isWrapperDesc } from "@bufbuild/protobuf/wkt";
import fc from "fast-check";

const int32 = fc.integer();
const uint32 = fc.integer({ min: 0, max: 2 ** 32 - 1 });
const int64 = fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(-3n, 300n));
const uint64 = fc.oneof(fc.bigInt(0n, 2n ** 64n - 1n), fc.bigInt(0n, 300n));
const SCALARS = {
  [ScalarType.DOUBLE]: fc.double(),
  [ScalarType.FLOAT]: fc.float(),
  [ScalarType.INT32]: int32,
  [ScalarType.SINT32]: int32,
  [ScalarType.SFIXED32]: int32,
  [ScalarType.UINT32]: uint32,
  [ScalarType.FIXED32]: uint32,
  [ScalarType.INT64]: int64,
  [ScalarType.SINT64]: int64,
  [ScalarType.SFIXED64]: int64,
  [ScalarType.UINT64]: uint64,
  [ScalarType.FIXED64]: uint64,
  [ScalarType.BOOL]: fc.boolean(),
  [ScalarType.STRING]: fc.oneof(
    fc.string(),
    fc.string({ unit: "binary" }),
    fc.string({ minLength: 40, maxLength: 200 }),
  ),
  [ScalarType.BYTES]: fc.oneof(fc.uint8Array(), fc.uint8Array({ minLength: 60, maxLength: 200 })),
};

/** `full` sets every field to something other than its zero value, down to `depth`. */
export function arbitraryMessage(schema, { depth = 3, full = false, accept = (_) => true } = {}) {
  const isZero = (value) => !value || value.length === 0;
  const scalar = (type) => SCALARS[type].filter((value) => accept(value) && !(full && isZero(value)));
  const value = (field) => {
    if (field.enum) return fc.constantFrom(...field.enum.values.slice(full ? -1 : 0).map(({ number }) => number));
    if (!field.message) return scalar(field.scalar);
    if (field.fieldKind === "message" && !field.oneof && isWrapperDesc(field.message))
      return scalar(field.message.fields[0].scalar);
    if (field.message.typeName === "google.protobuf.Struct" && field.parent.name !== "Value")
      return fc.constant({ a: [1, "b", null] });
    if (depth === 0) return fc.constant(null).map(() => create(field.message));
    // Built on demand: the schemas are large and recursive.
    return fc.constant(null).chain(() => arbitraryMessage(field.message, { depth: depth - 1, full, accept }));
  };
  const size = { minLength: full ? 1 : 0, maxLength: 3 };
  const member = (field) => {
    if (field.kind === "oneof") {
      return fc.oneof(
        ...field.fields.map((choice) => value(choice).map((value) => ({ case: choice.localName, value }))),
      );
    }
    if (field.fieldKind === "list") return fc.array(value(field), size);
    if (field.fieldKind === "map")
      return fc.array(fc.tuple(scalar(field.mapKey), value(field)), size).map(Object.fromEntries);
    return value(field);
  };
  const members = Object.fromEntries(schema.members.map((field) => [field.localName, member(field)]));
  return fc
    .record(members, { ...(full ? {} : { requiredKeys: [] }), noNullPrototype: true })
    .map((init) => create(schema, init));
}
