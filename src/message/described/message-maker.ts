// Makes empty messages from a descriptor's fields, laid out as Protobuf-ES lays them out.
import type { DescField, DescMessage } from "@bufbuild/protobuf";
import { type AnyMessage, type Codec, isList, lacksPresence } from "../codec.js";
import { zeroOf } from "../scalars.js";
import { type FieldFacts, factsOf } from "./field-facts.js";

// Values of `Edition`.
const PROTO2 = 998;
const PROTO3 = 999;

/** Whether the scalars that are unset read their defaults from a prototype. */
export function hasDefaults({ file, fields }: DescMessage): boolean {
  if (file.edition === PROTO3) return false;
  return file.edition === PROTO2 || fields.some((field) => factsOf(field).label === "optional");
}

/** What a singular scalar or enum holds while it is unset. Undefined for any other field. */
function defaultOf(field: DescField): unknown {
  const { scalar, asText } = factsOf(field);
  if (!scalar || field.oneof) return undefined;
  if (field.fieldKind === "enum") return field.getDefaultValue() ?? field.enum.values[0].number;
  if (field.fieldKind !== "scalar") return undefined;
  const value = field.getDefaultValue() ?? zeroOf(scalar);
  return asText ? String(value) : value;
}

function prototypeOfDefaults(fields: DescField[]): object {
  const defaults = fields.map((field) => [field.localName, defaultOf(field)]);
  return Object.fromEntries(defaults.filter(([, value]) => value !== undefined));
}

/** Nothing that can be changed is shared between messages, not even empty bytes, which a caller could transfer. */
function renewer(field: FieldFacts): (() => unknown) | undefined {
  if (isList(field)) return () => [];
  if (field.container) return field.oneof ? () => ({ case: undefined }) : () => ({});
  return field.scalar === "bytes" && lacksPresence(field) ? () => new Uint8Array() : undefined;
}

/** A codec's `make`. `fields` are in the order of their declaration. */
export function messageMaker(typeName: string, fields: DescField[], withDefaults: boolean): Codec["make"] {
  const properties = fields.flatMap((field) => {
    const facts = factsOf(field);
    const renew = renewer(facts);
    return renew || lacksPresence(facts) ? { key: facts.oneof ?? facts.local, zero: defaultOf(field), renew } : [];
  });
  // V8 turns `{}` into a slow dictionary after 16 computed keys. What a constructor makes has room for more.
  function Message(this: { $typeName: string }): void {
    this.$typeName = typeName;
  }
  Message.prototype = withDefaults ? prototypeOfDefaults(fields) : Object.prototype;
  return () => {
    const message = new (Message as unknown as new () => AnyMessage)();
    for (const { key, zero, renew } of properties) message[key] = renew ? renew() : zero;
    return message;
  };
}
