// What writing an object needs to know of each field: its key, and when it is left out.
import { refuse } from "../../wire/errors.js";
import { type AnyMessage, isRecord, type Value } from "../codec.js";
import { isSet } from "../field-steps.js";
import { zeroOf } from "../scalars.js";
import type { JsonField, ValueWriter } from "./type.js";
import type { JsonWriter } from "./writer.js";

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

/** What comes before a value, if it is the first in its object and if it is not. */
type Lead = Record<"first" | "later", string>;

function leadOf(key: string): Lead {
  // Unlike `+`, `join` makes one flat string, which is quicker to copy each time.
  const after = (separator: string): string => [separator, JSON.stringify(key), ":"].join("");
  return { first: after("{"), later: after(",") };
}

export interface Member {
  readonly name: string;
  readonly jsonLead: Lead;
  readonly protoLead: Lead;
  /** The property that holds the field or its oneof. */
  readonly property: string;
  readonly kind: Kind;
  readonly zero: unknown;
  readonly write: ValueWriter;
  /** For the first of some neighbouring members of a oneof, all of them by case. */
  readonly cases: Map<string, Member> | undefined;
}

export function memberOf(field: JsonField, write: ValueWriter, cases?: Member["cases"]): Member {
  const { name, jsonName, scalar } = field;
  const zero = field.asText ? "0" : scalar && zeroOf(scalar);
  return {
    name,
    jsonLead: leadOf(jsonName),
    protoLead: leadOf(name),
    property: field.oneof ?? field.local,
    kind: kindOf(field),
    zero,
    write,
    cases,
  };
}

function isEmptyMap(map: Value): boolean {
  for (const _ in map) return false;
  return isRecord(map);
}

/** Refuses an unset `required` field. */
export function isLeftOut(w: JsonWriter, { kind, zero, property }: Member, held: Value, message: AnyMessage): boolean {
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
