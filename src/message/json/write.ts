// Writes the JSON text of a message. All that depends only on a field is settled once, when its writer is made.
import { refuse } from "../../wire/errors.js";
import { type AnyMessage, checkMessage, fieldRuns, isList, isValidChoice, type Scalar } from "../codec.js";
import { parseBigInt } from "../maps.js";
import {
  type JsonField,
  type JsonType,
  jsonFieldsOf,
  type MessageWriter,
  type ValueWriter,
  type Written,
} from "./type.js";
import { isLeftOut, type Member, memberOf } from "./write-members.js";
import { enumWriter, scalarWriter } from "./write-scalars.js";
import { type JsonWriter, VALUE_COST } from "./writer.js";

export function writeMessage(type: JsonType, w: JsonWriter, message: AnyMessage): string {
  checkMessage(type.codec, message);
  type.write ??= type.form?.writer(type) ?? objectWriter(type);
  const text = `${type.write(w, message)}`;
  if (!message.$unknown?.length) return text;
  if (type.extensions) return joinObjects(text, type.extensions.write(w, message));
  w.dropsFields = true;
  return text;
}

/** One object with the keys of two. */
export function joinObjects(first: string, second: string): string {
  if (first === "{}" || second === "{}") return first === "{}" ? second : first;
  return `${first.slice(0, -1)},${second.slice(1)}`;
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
    const items: Written[] = [];
    try {
      for (let i = 0; i < list.length; i++) items.push(writeItem(w, list[i]));
    } catch (error) {
      throw w.failedAt(error, `[${items.length}]`);
    }
    if (items.length === 1) return `[${items[0]}]`;
    // One call prints many numbers in half the time.
    return items.every((item) => typeof item === "number") ? JSON.stringify(items) : `[${items.join()}]`;
  };
}

/** Writes all that a field holds. */
export function fieldWriter(field: JsonField): ValueWriter {
  const writeValue = valueWriter(field);
  if (field.maps) return field.maps.writer(field, writeValue);
  return isList(field) ? listWriter(writeValue) : writeValue;
}

function objectWriter(type: JsonType): MessageWriter {
  const members = fieldRuns(jsonFieldsOf(type)).map((fields) => {
    const run = fields.map((field) => memberOf(field, fieldWriter(field)));
    const cases = fields[0].oneof ? new Map(fields.map(({ local }, i) => [local, run[i]])) : undefined;
    return memberOf(fields[0], run[0].write, cases);
  });
  return (w, message) => {
    let text = "";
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
        const lead = w.useProtoFieldName ? member.protoLead : member.jsonLead;
        text += (text === "" ? lead.first : lead.later) + member.write(w, held);
      }
    } catch (error) {
      throw w.failedAt(error, member ? `.${member.name}` : "");
    }
    return text === "" ? "{}" : `${text}}`;
  };
}
