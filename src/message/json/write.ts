// Makes the JSON value of a message. All that depends only on a field is settled once, when its writer is made.
import type { JsonObject, JsonValue } from "@bufbuild/protobuf";
import { refuse } from "../../wire/errors.js";
import {
  type AnyMessage,
  checkMessage,
  fieldRuns,
  isList,
  isRecord,
  isValidChoice,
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

/** How to tell that a field is left out. The first four have no presence, and are left out when they are empty. */
type Kind = "plain" | "float" | "sized" | "map" | "child" | "optional" | "required";

function kindOf(field: JsonField): Kind {
  const { label, scalar } = field;
  if (field.required) return "required";
  if (label === "map" || label === "optional") return label;
  if (label || scalar === "bytes") return "sized";
  if (!scalar) return "child";
  return scalar === "float" || scalar === "double" ? "float" : "plain";
}

/** A field, as the loop below needs it. */
interface Member {
  readonly name: string;
  readonly jsonName: string;
  /** The property that holds the field or its oneof. */
  readonly property: string;
  readonly kind: Kind;
  readonly zero: unknown;
  readonly write: ValueWriter;
  /** For the first of some neighbouring members of a oneof, all of them by case. */
  readonly cases: Map<string, Member> | undefined;
}

function memberOf(field: JsonField, cases?: Member["cases"]): Member {
  const { name, jsonName, scalar } = field;
  const zero = field.asText ? "0" : scalar && zeroOf(scalar);
  return {
    name,
    jsonName,
    property: field.oneof ?? field.local,
    kind: kindOf(field),
    zero,
    write: fieldWriter(field),
    cases,
  };
}

function isEmptyMap(map: Value): boolean {
  for (const _ in map) return false;
  return isRecord(map);
}

function isLeftOut(w: JsonWriter, { kind, zero, property }: Member, held: Value, message: AnyMessage): boolean {
  if (kind === "child") return held === undefined;
  if (kind === "optional" || kind === "required") {
    const isUnset = !isSet(message, property);
    return isUnset && kind === "required" ? refuse("a value in this required field", undefined) : isUnset;
  }
  if (w.alwaysEmitImplicit) return false;
  if (kind === "sized") return held?.length === 0;
  if (kind === "plain") return held === zero;
  return kind === "map" ? isEmptyMap(held) : Object.is(held, 0);
}

function objectWriter(type: JsonType): MessageWriter {
  const members = fieldRuns(jsonFieldsOf(type)).map((run) =>
    memberOf(run[0], run[0].oneof ? new Map(run.map((field) => [field.local, memberOf(field)])) : undefined),
  );
  return (w, message) => {
    const json: JsonObject = {};
    let member: Member | undefined;
    try {
      for (const next of members) {
        let held = message[next.property];
        member = next.cases ? next.cases.get(held?.case) : next;
        if (!member) {
          if (isValidChoice(type.codec, next.property, held)) continue;
          refuse(`a case of the oneof ${next.property}`, held?.case);
        }
        if (next.cases) held = held.value;
        else if (isLeftOut(w, member, held, message)) continue;
        w.charge(VALUE_COST);
        setEntry(json, w.useProtoFieldName ? member.name : member.jsonName, member.write(w, held));
      }
    } catch (error) {
      throw w.failedAt(error, member ? `.${member.name}` : "");
    }
    return json;
  };
}
