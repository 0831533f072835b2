import type { Message } from "@bufbuild/protobuf";
import { refuse } from "../wire/errors.js";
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

/** How many values a field has. One with no label has no presence: it is absent when it holds its zero value. */
export type Label = "optional" | "list" | "packed" | "map";

/** Converts a well-known type that Protobuf-ES stores as a plain value: a wrapper, or a `Struct`. */
export interface Box {
  wrap<Boxed extends Message>(plain: unknown, empty: Boxed): Boxed;
  unwrap<Plain>(boxed: Message): Plain;
  equal(field: Field, a: Value, b: Value): boolean;
}

/** Makes one value of a field's type from another. */
export type Convert = (field: Field, value: Value) => unknown;

/** Reaches into a map or a oneof. The field names it, so that a bundle with neither leaves it out. */
export interface Container {
  /** Refuses what an init object gives, if its value would be lost. */
  check?(field: Field, given: Value, codec: Codec): void;
  convert(field: Field, held: Value, convertValue: Convert, codec: Codec): unknown;
  equal(field: Field, a: Value, b: Value, codec: Codec): boolean;
}

/** The facts that only some fields have. */
export interface FieldExtras {
  /** The property that holds the field's oneof. */
  readonly oneof?: string | undefined;
  readonly required?: boolean | undefined;
  /** A map's key type. Every map has one, and no other field does. */
  readonly key?: Scalar | undefined;
  /** A closed enum's numbers, its default first. */
  readonly closed?: readonly number[] | undefined;
  readonly box?: Box | undefined;
  /** Set on a map, and on a oneof's first member. */
  readonly container?: Container | undefined;
  /** Whether a child message is written as a group. */
  readonly group?: boolean | undefined;
  /** Whether a 64-bit integer is held as decimal text (`jstype = JS_STRING`). */
  readonly asText?: boolean | undefined;
}

/**
 * The part of a field that errors need, and so all that a decode class keeps. A singular message, or a member of a
 * oneof, has no label. `name` is the name in the schema, where it is not the plain snake case of `local`.
 */
export type PlaceSpec = readonly [no: number, local: string, label?: Label | undefined, name?: string];

/** The rest of a field. */
export type TypeSpec = readonly [type: Scalar | Codec, extras?: FieldExtras];

/** The type of a field's value, list item or map value: a scalar or a child message. Either property tells which. */
export type FieldType<Child> =
  { readonly scalar: Scalar; readonly child: undefined } | { readonly scalar: undefined; readonly child: Child };

/** Where a field's values are, on the wire and in a message. */
export interface FieldPlace {
  readonly no: number;
  /** The name in JavaScript. */
  readonly local: string;
  readonly label: Label | undefined;
}

export type Field = FieldPlace & FieldType<Codec> & FieldExtras;

/** A message seen by the table-driven operations. */
// biome-ignore lint/suspicious/noExplicitAny: the field table, not the compiler, knows each property's type
export type AnyMessage = Message & Record<string, any>;

/** Whatever a field holds. */
export type Value = AnyMessage[string];

/** All that reading one message type takes. It leads to no code that writes, so a bundle can leave that out. */
export interface Decoder<Shape extends Message = AnyMessage> {
  readonly typeName: string;
  /** Reads a length, unless it is given, and the message: into `target`, or into a new one. */
  read(r: Reader, target?: Shape, length?: number): Shape;
}

/** A message type's fields. */
export interface FieldTable {
  /** In number order. */
  readonly places: readonly PlaceSpec[];
  /** One for each of `places`. A function, because types refer to each other in cycles. */
  listTypes(): TypeSpec[];
  /** Filled in by `fieldsOf`. */
  fields?: readonly Field[];
}

/** All that the library knows of one message type. */
export interface Codec<Shape extends Message = AnyMessage> extends Decoder<Shape>, FieldTable {
  /** A new message with no field set. */
  make(): Shape;
  /** Writes `tag`, the length and the message. */
  write(w: Writer, tag: number, message: Shape): void;
}

/** The name in the schema of a field with an ordinary name. Deriving it keeps a second name out of bundles. */
export function snakeCase(local: string): string {
  return local.replace(/[A-Z]/g, "_$&").toLowerCase();
}

/** A field's name in the schema. */
export function nameOf([, local, , name = snakeCase(local)]: PlaceSpec): string {
  return name;
}

function toField([no, local, label]: PlaceSpec, [type, extras]: TypeSpec): Field {
  const held = typeof type === "string" ? { scalar: type, child: undefined } : { scalar: undefined, child: type };
  // V8 reads a property quickly only from objects of a few shapes, so every field has `oneof` and `container`.
  return { no, local, label, oneof: undefined, container: undefined, ...held, ...extras };
}

export function fieldsOf(table: FieldTable): readonly Field[] {
  table.fields ??= table.listTypes().map((type, i) => toField(table.places[i], type));
  return table.fields;
}

/** `type` is a codec, or a class of any kind. */
export function checkMessage(type: { readonly typeName: string }, message: Message): AnyMessage {
  return message?.$typeName === type.typeName ? message : refuse(`a ${type.typeName} message`, message);
}

/** Each field alone, except that neighbouring members of a oneof are together. */
export function fieldRuns<Member extends Pick<Field, "oneof">>(fields: readonly Member[]): Member[][] {
  const runs: Member[][] = [];
  for (const field of fields) {
    const run = runs.at(-1);
    if (field.oneof && run?.[0].oneof === field.oneof) run.push(field);
    else runs.push([field]);
  }
  return runs;
}

/** Whether a oneof holds one of its cases, or none. */
export function isValidChoice(table: FieldTable, oneof: string, choice: Value): boolean {
  if (choice?.case === undefined) return !!choice;
  return fieldsOf(table).some((field) => field.oneof === oneof && field.local === choice.case);
}

export function isList({ label }: FieldPlace): boolean {
  return label === "list" || label === "packed";
}

/** Whether a value is an object with keys, and not a list, bytes or a `Map`. */
export function isRecord(value: unknown): boolean {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value);
}

/** The property that holds a field or its oneof. A proto2 scalar's default, on the prototype, does not count. */
export function ownValue({ label, local, oneof }: Field, message: AnyMessage): Value {
  return label === "optional" && !Object.hasOwn(message, local) ? undefined : message[oneof ?? local];
}

/** The value of a singular field, or undefined when it is unset. A field without presence always has one. */
export function singularValue(field: Field, message: AnyMessage): Value {
  const value = ownValue(field, message);
  if (!field.oneof) return value;
  return value.case === field.local ? value.value : undefined;
}

export function setSingular(field: Field, message: AnyMessage, value: unknown): void {
  if (field.oneof) message[field.oneof] = { case: field.local, value };
  else message[field.local] = value;
}

export function lacksPresence({
  label,
  oneof,
  child,
}: FieldPlace & FieldType<unknown> & Pick<Field, "oneof">): boolean {
  return !label && !oneof && !child;
}

/** Whether the field holds the zero value that its lack of presence leaves off the wire. −0 is not one. */
export function isImplicitZero(field: Field, value: unknown): boolean {
  const { scalar, asText } = field;
  if (!lacksPresence(field)) return false;
  if (scalar === "string") return value === "";
  if (scalar === "bytes") return (value as Uint8Array)?.length === 0;
  if (scalar === "bool") return value === false;
  if (scalar === "float" || scalar === "double") return Object.is(value, 0);
  if (asText) return value === "0";
  return value === (scalar?.endsWith("64") ? 0n : 0);
}

/** V8 keeps an object's integer keys in a hash table, and not in an array, once it has had one this high. */
const SPARSE_INDEX = 1e9;

/** Whether a key is a number that leaves a gap after the map's others. Testing its first character is quickest. */
function leavesGap(map: object, key: string | number): boolean {
  return (typeof key === "number" || key.charCodeAt(0) <= 0x39) && +key > 4 && !(+key - 1 in map);
}

/** Sets a map entry. */
export function setEntry<Value>(map: Record<string, Value>, key: string | number, value: Value): void {
  // V8 would fill the gap, so that the one key 1000 took 12 KB.
  if (leavesGap(map, key) && !(SPARSE_INDEX in map)) {
    map[SPARSE_INDEX] = value;
    delete map[SPARSE_INDEX];
  }
  // Plain assignment would replace the map's prototype.
  if (key === "__proto__") {
    Object.defineProperty(map, key, { value, writable: true, enumerable: true, configurable: true });
  } else {
    map[key] = value;
  }
}
