// Makes the JSON value of a message. All that depends only on a field is settled once, when its writer is made.
import type { JsonObject, JsonValue } from "@bufbuild/protobuf";
import { refuse } from "../../wire/errors.js";
import {
  type AnyMessage,
  checkMessage,
  fieldRuns,
  isImplicitZero,
  isList,
  isRecord,
  isValidChoice,
  ownValue,
  type Scalar,
  setEntry,
  type Value,
} from "../codec.js";
import { keyInPath } from "../field-path.js";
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

/** Adds one field to a message's object, unless the field is left out. */
type MemberWriter = (w: JsonWriter, held: Value, json: JsonObject, message: AnyMessage) => void;

function memberWriter(field: JsonField): MemberWriter {
  const { name, jsonName } = field;
  const write = fieldWriter(field);
  return (w, held, json) => {
    try {
      w.charge(VALUE_COST);
      setEntry(json, w.useProtoFieldName ? name : jsonName, write(w, held));
    } catch (error) {
      throw w.failedAt(error, `.${name}`);
    }
  };
}

/** Writes neighbouring members of a oneof. Other fields may lie between them and the rest. */
function casesWriter(type: JsonType, oneof: string, run: JsonField[]): MemberWriter {
  const cases = new Map(run.map((field) => [field.local, memberWriter(field)]));
  return (w, choice, json, message) => {
    const write = cases.get(choice?.case);
    if (write) write(w, choice.value, json, message);
    else if (!isValidChoice(type.codec, oneof, choice)) refuse(`a case of the oneof ${oneof}`, choice?.case);
  };
}

function isEmptyMap(map: Value): boolean {
  for (const _ in map) return false;
  return isRecord(map);
}

/** For a field outside a oneof. */
function singleWriter(field: JsonField): MemberWriter {
  const write = memberWriter(field);
  if (field.label === "optional" || (field.child && !field.label)) {
    return (w, _, json, message) => {
      const held = ownValue(field, message);
      // An unset `required` field is refused as a value of the wrong type.
      if (held !== undefined || field.required) write(w, held, json, message);
    };
  }
  return (w, held, json, message) => {
    const isEmpty = field.key ? isEmptyMap(held) : isImplicitZero(field, held);
    if (!isEmpty || w.alwaysEmitImplicit) write(w, held, json, message);
  };
}

/** What a field holds when it is left out, if `===` can tell. Otherwise it is NaN, which equals nothing. */
function unsetValue(field: JsonField): unknown {
  const { label, oneof, scalar, required } = field;
  if (label || oneof || required || scalar === "float" || scalar === "double") return NaN;
  return scalar && zeroOf(scalar);
}

function objectWriter(type: JsonType): MessageWriter {
  const members = fieldRuns(jsonFieldsOf(type)).map((run) => {
    const [field] = run;
    const write = field.oneof ? casesWriter(type, field.oneof, run) : singleWriter(field);
    return { property: field.oneof ?? field.local, isList: isList(field), unset: unsetValue(field), write };
  });
  return (w, message) => {
    const json: JsonObject = {};
    for (const { property, isList, unset, write } of members) {
      const held = message[property];
      // Most fields are unset, and need no call.
      const isUnset = isList ? held?.length === 0 : held === unset;
      if (!isUnset || w.alwaysEmitImplicit) write(w, held, json, message);
    }
    return json;
  };
}
