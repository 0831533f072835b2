// Makes the JSON value of a message. All that depends only on a field is settled once, when its writer is made.
import type { JsonObject, JsonValue } from "@bufbuild/protobuf";
import { refuse } from "../../wire/errors.js";
import {
  type AnyMessage,
  checkMessage,
  isImplicitZero,
  isList,
  isRecord,
  lacksPresence,
  type Scalar,
  setEntry,
  type Value,
} from "../codec.js";
import { keyInPath } from "../field-path.js";
import { isSet } from "../field-steps.js";
import { keyValue, parseBigInt } from "../maps.js";
import { zeroOf } from "../scalars.js";
import { type JsonField, type JsonType, jsonFieldsOf, type MessageWriter } from "./type.js";
import { enumWriter, scalarWriter, type ValueWriter } from "./write-scalars.js";
import { type JsonWriter, VALUE_COST } from "./writer.js";

export function writeMessage(type: JsonType, w: JsonWriter, message: AnyMessage): JsonValue {
  checkMessage(type.codec, message);
  type.write ??= type.form?.writer(type) ?? objectWriter(type);
  const json = type.write(w, message);
  if (message.$unknown?.length) {
    if (type.extensions) type.extensions.write(w, message, json as JsonObject);
    else w.dropsFields = true;
  }
  return json;
}

function valueWriter(field: JsonField): ValueWriter {
  const { childType, box, enumNames } = field;
  if (enumNames) return enumWriter(enumNames, field.closed);
  if (childType && box) return (w, value) => writeMessage(childType, w, box.wrap(value, childType.codec.make()));
  if (childType) return (w, value) => writeMessage(childType, w, value);
  const write = scalarWriter(field.scalar as Scalar);
  return field.asText ? (w, value) => write(w, parseBigInt(value)) : write;
}

function listWriter(writeItem: ValueWriter): ValueWriter {
  return (w, list) => {
    if (!Array.isArray(list)) refuse("an array", list);
    w.charge(list.length * VALUE_COST);
    const json: JsonValue[] = [];
    try {
      for (let i = 0; i < list.length; i++) json.push(writeItem(w, list[i]));
    } catch (error) {
      throw w.failedAt(error, `[${json.length}]`);
    }
    return json;
  };
}

function mapWriter(keyType: Scalar, writeValue: ValueWriter): ValueWriter {
  const checkKey = scalarWriter(keyType);
  return (w, map) => {
    if (!isRecord(map)) refuse("a plain object", map);
    const json: JsonObject = {};
    for (const key of Object.keys(map)) {
      try {
        w.charge(VALUE_COST);
        checkKey(w, keyType === "string" ? key : keyValue(keyType, key));
        setEntry(json, key, writeValue(w, map[key]));
      } catch (error) {
        throw w.failedAt(error, keyInPath(key));
      }
    }
    return json;
  };
}

/** Writes all that a field holds. */
export function fieldWriter(field: JsonField): ValueWriter {
  const writeValue = valueWriter(field);
  if (field.key) return mapWriter(field.key, writeValue);
  return isList(field) ? listWriter(writeValue) : writeValue;
}

/** Whether a field is left out. It refuses an unset `required` field, and a case that a oneof lacks. */
type Omission = (held: Value, w: JsonWriter, message: AnyMessage) => boolean;

function oneofOmission({ oneof, local, container }: JsonField, fields: JsonField[]): Omission {
  const cases = new Set<unknown>(fields.filter((field) => field.oneof === oneof).map((field) => field.local));
  return (choice) => {
    const chosen = choice?.case;
    // A oneof's first member stands for them all.
    if (container && chosen !== local && !(choice && (chosen === undefined || cases.has(chosen)))) {
      refuse(`a case of the oneof ${oneof}`, chosen);
    }
    return chosen !== local;
  };
}

function omission(field: JsonField, fields: JsonField[]): Omission {
  const { local, scalar, required } = field;
  if (field.oneof) return oneofOmission(field, fields);
  if (field.key) return (map, w) => !w.alwaysEmitImplicit && isRecord(map) && Object.keys(map).length === 0;
  if (isList(field)) return (list, w) => !w.alwaysEmitImplicit && list?.length === 0;
  if (scalar && lacksPresence(field)) {
    if (scalar === "bytes" || field.asText) return (held, w) => !w.alwaysEmitImplicit && isImplicitZero(field, held);
    const zero = zeroOf(scalar);
    if (scalar === "float" || scalar === "double") return (held, w) => !w.alwaysEmitImplicit && Object.is(held, 0);
    return (held, w) => !w.alwaysEmitImplicit && held === zero;
  }
  return (held, _, message) => {
    const isUnset = scalar ? !isSet(message, local) : held === undefined;
    return isUnset && required ? refuse("a value in this required field", undefined) : isUnset;
  };
}

function objectWriter(type: JsonType): MessageWriter {
  const fields = jsonFieldsOf(type);
  const members = fields.map((field) => ({
    name: field.name,
    jsonName: field.jsonName,
    property: field.oneof ?? field.local,
    isInOneof: field.oneof !== undefined,
    isOmitted: omission(field, fields),
    write: fieldWriter(field),
  }));
  return (w, message) => {
    const json: JsonObject = {};
    for (const member of members) {
      try {
        const held = message[member.property];
        if (member.isOmitted(held, w, message)) continue;
        w.charge(VALUE_COST);
        const key = w.useProtoFieldName ? member.name : member.jsonName;
        setEntry(json, key, member.write(w, member.isInOneof ? held.value : held));
      } catch (error) {
        throw w.failedAt(error, `.${member.name}`);
      }
    }
    return json;
  };
}
