// Reads a message from parsed JSON. All that depends only on a field is settled once, when its reader is made.
import { FLOAT_ITEM_COST, ITEM_COST, messageCost } from "../../wire/decoded-size.js";
import { type AnyMessage, fieldsOf, isList, type Scalar } from "../codec.js";
import { checkNull, enumReader, scalarReader, takesNull } from "./read-scalars.js";
import { isJsonObject, type JsonReader, refuseJson } from "./reader.js";
import { type JsonField, type JsonType, jsonFieldsOf, type MessageReader, type ValueReader } from "./type.js";

export function readMessage(type: JsonType, r: JsonReader, json: unknown): AnyMessage {
  type.cost ??= messageCost(fieldsOf(type.codec));
  type.read ??= type.form?.reader(type) ?? objectReader(type);
  r.enter(type.cost);
  const message = type.codec.make();
  type.read(r, message, json);
  r.depth--;
  return message;
}

function valueReader(field: JsonField): ValueReader {
  const { childType, box, enumNames } = field;
  if (enumNames) return enumReader(enumNames, field.closed);
  if (childType) {
    if (box) return (r, json) => box.unwrap(readMessage(childType, r, json));
    return (r, json) => readMessage(childType, r, json);
  }
  const read = scalarReader(field.scalar as Scalar);
  return field.asText ? (r, json) => String(read(r, json)) : read;
}

function listReader(field: JsonField, readItem: ValueReader): MessageReader {
  const { local, scalar } = field;
  const itemCost = scalar === "float" || scalar === "double" ? FLOAT_ITEM_COST : ITEM_COST;
  return (r, message, json) => {
    if (!Array.isArray(json)) refuseJson("an array", json);
    r.charge(json.length * itemCost);
    const list = r.ownsJson ? json : [...json];
    let kept = 0;
    let index = 0;
    try {
      for (; index < list.length; index++) {
        const item = readItem(r, list[index] ?? checkNull(field));
        if (item !== undefined) list[kept++] = item;
      }
    } catch (error) {
      throw r.failedAt(error, index, `[${index}]`);
    }
    if (kept < index) list.length = kept;
    message[local] = list;
  };
}

/** Reads one field into a message. The caller deals with a null that leaves the field unset. */
export function fieldReader(field: JsonField): MessageReader {
  const { local, oneof } = field;
  const readValue = valueReader(field);
  if (field.maps) return field.maps.reader(field, readValue);
  if (isList(field)) return listReader(field, readValue);
  return (r, message, json) => {
    const value = readValue(r, json);
    if (value === undefined) return;
    if (oneof) message[oneof] = { case: local, value };
    else message[local] = value;
  };
}

/** What a key of a message's object stands for. */
interface Member {
  readonly field: JsonField;
  readonly oneof: string | undefined;
  readonly read: MessageReader;
  readonly skipsNull: boolean;
  /** For a field's name in the schema, the other key that it may have. */
  readonly twin: string | undefined;
}

function membersByKey(type: JsonType): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const field of jsonFieldsOf(type)) {
    const { name, jsonName, oneof } = field;
    const member = {
      field,
      oneof,
      read: fieldReader(field),
      skipsNull: !takesNull(field) || isList(field) || !!field.key,
    };
    members.set(name, { ...member, twin: jsonName }).set(jsonName, { ...member, twin: undefined });
  }
  return members;
}

function readOtherKey(type: JsonType, r: JsonReader, message: AnyMessage, key: string, json: unknown): void {
  if (type.extensions?.read(r, message, key, json) || r.options.ignoreUnknownFields) return;
  throw new TypeError(`${type.codec.typeName} has no field ${JSON.stringify(key.slice(0, 100))}`);
}

function objectReader(type: JsonType): MessageReader {
  const members = membersByKey(type);
  return (r, message, json) => {
    if (!isJsonObject(json)) refuseJson("an object", json);
    /** The oneofs that a key has claimed, and left unset. */
    let claimed: string[] | undefined;
    for (const key of Object.keys(json)) {
      const member = members.get(key);
      const value = json[key];
      r.keysRead++;
      try {
        if (!member) {
          readOtherKey(type, r, message, key, value);
          continue;
        }
        const { field, oneof, twin } = member;
        if (twin && Object.hasOwn(json, twin)) throw new TypeError(`the field is given twice, also as ${twin}`);
        // As in Protobuf-ES, a null claims a oneof only for a message or an enum.
        const claims = oneof !== undefined && (value !== null || field.childType || field.enumNames);
        if (claims && (message[oneof].case || claimed?.includes(oneof))) {
          throw new TypeError(`another field of the oneof ${oneof} is given too`);
        }
        if (value !== null || !member.skipsNull) member.read(r, message, value);
        if (claims && !message[oneof].case) claimed = [...(claimed ?? []), oneof];
      } catch (error) {
        throw r.failedAt(error, key, member ? `.${member.field.name}` : "");
      }
    }
  };
}
