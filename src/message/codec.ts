import type { Message } from "@bufbuild/protobuf";
import { describe } from "../wire/errors.js";
import type { Reader } from "../wire/reader.js";
import type { Writer } from "../wire/writer.js";

/** A scalar type by its name in a `.proto` file. An enum is an `int32`. */
export type Scalar =
  | "double"
  | "float"
  | "int32"
  | "int64"
  | "uint32"
  | "uint64"
  | "sint32"
  | "sint64"
  | "fixed32"
  | "fixed64"
  | "sfixed32"
  | "sfixed64"
  | "bool"
  | "string"
  | "bytes";

/** How many values a field has. An `implicit` field is absent when it holds its zero value. */
export type Label = "implicit" | "optional" | "required" | "oneof" | "list" | "packed" | "map";

/** Converts a well-known type that Protobuf-ES stores as a plain value: a wrapper, or a `Struct`. */
export interface Box {
  wrap<Boxed extends Message>(plain: unknown, empty: Boxed): Boxed;
  unwrap<Plain>(boxed: Message): Plain;
}

/** The facts that only some fields have. */
export interface FieldExtras {
  /** The name in JavaScript, where it is not the plain camel case of the field's name. */
  readonly local?: string | undefined;
  /** The property that holds the field's oneof. */
  readonly oneof?: string | undefined;
  /** A map's key type. */
  readonly key?: Scalar | undefined;
  /** A closed enum's numbers, its default first. */
  readonly closed?: readonly number[] | undefined;
  readonly box?: Box | undefined;
  /** Whether a child message is written as a group. */
  readonly group?: boolean | undefined;
  /** Whether a 64-bit integer is held as decimal text (`jstype = JS_STRING`). */
  readonly asText?: boolean | undefined;
}

/** A field as generated code lists it. */
export type FieldSpec = readonly [no: number, name: string, type: Scalar | Codec, label?: Label, extras?: FieldExtras];

export interface Field extends FieldExtras {
  readonly no: number;
  readonly name: string;
  readonly local: string;
  readonly label: Label;
  /** The type of the value, list item or map value: exactly one of `scalar` and `child` is set. */
  readonly scalar: Scalar | undefined;
  readonly child: Codec | undefined;
}

/** A message seen by the table-driven operations. */
// biome-ignore lint/suspicious/noExplicitAny: the field table, not the compiler, knows each property's type
export type AnyMessage = Message & Record<string, any>;

/** All that the library knows of one message type. `tag` is the field that holds the message, or `NO_TAG`. */
export interface Codec<Shape extends Message = AnyMessage> {
  readonly typeName: string;
  /** A new message with no field set. */
  make(): Shape;
  /** Reads into `target`, or into a new message. */
  read(r: Reader, tag: number, target?: Shape): Shape;
  write(w: Writer, tag: number, message: Shape): void;
  /** In number order. A function, because types refer to each other in cycles. */
  listFields(): FieldSpec[];
  fields?: readonly Field[];
}

/** The name in JavaScript of a field with an ordinary name. */
export function camelCase(name: string): string {
  return name.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase());
}

export function fieldsOf(codec: Codec): readonly Field[] {
  // Every entry has the same properties, which keeps the loops over them monomorphic.
  codec.fields ??= codec.listFields().map(([no, name, type, label = "implicit", extras = {}]) => ({
    no,
    name,
    label,
    local: extras.local ?? camelCase(name),
    scalar: typeof type === "string" ? type : undefined,
    child: typeof type === "string" ? undefined : type,
    oneof: extras.oneof,
    key: extras.key,
    closed: extras.closed,
    box: extras.box,
    group: extras.group,
    asText: extras.asText,
  }));
  return codec.fields;
}

export function checkMessage(codec: Codec, message: Message): AnyMessage {
  if (message?.$typeName === codec.typeName) return message;
  throw new TypeError(`expected a ${codec.typeName} message, got ${describe(message)}`);
}

/** The value of a singular field, or undefined when it is unset. An `implicit` field always has one. */
export function singularValue(field: Field, message: AnyMessage): AnyMessage[string] {
  if (field.oneof !== undefined) {
    const chosen = message[field.oneof];
    return chosen.case === field.local ? chosen.value : undefined;
  }
  const value = message[field.local];
  // A proto2 scalar's default lives on the prototype.
  return field.label === "implicit" || field.child || Object.hasOwn(message, field.local) ? value : undefined;
}

export function setSingular(field: Field, message: AnyMessage, value: unknown): void {
  if (field.oneof !== undefined) message[field.oneof] = { case: field.local, value };
  else message[field.local] = value;
}

/** Whether the field holds the zero value that its lack of presence leaves off the wire. −0 is not one. */
export function isImplicitZero({ label, scalar, asText }: Field, value: unknown): boolean {
  if (label !== "implicit") return false;
  if (scalar === "string") return value === "";
  if (scalar === "bytes") return (value as Uint8Array)?.length === 0;
  if (scalar === "bool") return value === false;
  if (scalar === "float" || scalar === "double") return Object.is(value, 0);
  return value === (asText ? "0" : scalar?.endsWith("64") ? 0n : 0);
}

/** Sets a map entry. Plain assignment to `__proto__` would replace the map's prototype. */
export function setEntry<Value>(map: Record<string, Value>, key: string | number, value: Value): void {
  if (key === "__proto__") {
    Object.defineProperty(map, key, { value, writable: true, enumerable: true, configurable: true });
  } else {
    map[key] = value;
  }
}
