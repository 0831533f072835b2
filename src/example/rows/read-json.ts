// From the JSON of a row to its plain values.
import { parse } from "lossless-json";
import { fromBase64 } from "../../text/bytes.js";
import { refuse } from "../../wire/errors.js";
import { labelOf } from "../spec.js";
import { badRow, isNonFinite, Literal, numberLiteral, type PlainRow, type PlainValue, quote } from "./values.js";

type JsonObject = Record<string, unknown>;
type Wants = (name: string) => boolean;

/** An escape, a quote, or one of the words that Python's `json` writes for a float that JSON lacks. */
const PYTHON_TOKEN = /\\.|"|NaN|-?Infinity/g;

function respellPythonFloats(json: string): string {
  let isInString = false;
  return json.replace(PYTHON_TOKEN, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || !isNonFinite(token) ? token : `{"float":"${token}"}`;
  });
}

/** Parses JSON, with each number as a `Literal`. */
export function parseExactJson(text: string): unknown {
  if (typeof text !== "string") refuse("JSON text", text);
  // A file read with Node's "utf8" keeps its byte order mark.
  const json = text.replace(/^\uFEFF/, "");
  try {
    return parse(/NaN|Infinity/.test(json) ? respellPythonFloats(json) : json, null, numberLiteral);
  } catch (error) {
    const fault = error instanceof SyntaxError ? error.message : "it is nested too deeply";
    throw badRow(`the text is not valid JSON: ${fault}`, error);
  }
}

export function isJsonObject(json: unknown): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json) && !(json instanceof Literal);
}

/** The string in `{"b64": "…"}` or `{"float": "…"}`. */
function taggedText(json: unknown, tag: "b64" | "float"): string | undefined {
  const text = isJsonObject(json) && Object.keys(json).length === 1 ? json[tag] : undefined;
  return typeof text === "string" ? text : undefined;
}

function readValue(name: string, json: unknown): PlainValue {
  if (typeof json === "string" || json instanceof Literal) return json;
  if (typeof json === "boolean") return new Literal(`${json}`, "int64");
  if (json === null) throw badRow(`${labelOf(name)} has null in a list, which an Example cannot hold`);
  if (Array.isArray(json)) throw badRow(`${labelOf(name)} has a list in a list; an Example's lists are flat`);
  const float = taggedText(json, "float");
  if (float !== undefined) return new Literal(float, "float");
  const base64 = taggedText(json, "b64");
  if (base64 === undefined) {
    throw badRow(`${labelOf(name)} has an object other than {"b64":…} or {"float":…}; features do not nest`);
  }
  try {
    return fromBase64(base64);
  } catch (error) {
    throw badRow(`${labelOf(name)} has ${quote(base64)}, which is not base64`, error);
  }
}

/** The values of one feature, from a bare value or an array of them. */
export function readValues(name: string, json: unknown): PlainValue[] {
  return Array.isArray(json) ? json.map((item) => readValue(name, item)) : [readValue(name, json)];
}

function readSteps(name: string, json: unknown): PlainValue[][] {
  if (!Array.isArray(json)) throw badRow(`${labelOf(name)} is in featureLists, so it must be an array of steps`);
  return json.map((step) => readValues(name, step));
}

function readMembers<Value>(
  json: unknown,
  read: (name: string, json: unknown) => Value,
  wants: Wants,
): Map<string, Value> {
  if (!isJsonObject(json)) throw badRow("a row, its context and its featureLists must each be a JSON object");
  const members = new Map<string, Value>();
  for (const [name, member] of Object.entries(json)) {
    if (!name.isWellFormed()) throw badRow(`${labelOf(name)} has a lone surrogate in its name`);
    if (wants(name) && member !== null) members.set(name, read(name, member));
  }
  return members;
}

/** An Example may have features of these two names, but their values are then never objects of features. */
function isSequenceRow(json: JsonObject): boolean {
  const isSection = (member: unknown): boolean =>
    isJsonObject(member) && (taggedText(member, "b64") ?? taggedText(member, "float")) === undefined;
  const hasOtherKeys = Object.keys(json).some((key) => key !== "context" && key !== "featureLists");
  return !hasOtherKeys && (isSection(json.context) || isSection(json.featureLists));
}

/** Reads one line of JSON. A feature that is `null` is missing, and so is one that is not wanted. */
export function readPlainRow(line: string, wants: Wants = () => true): PlainRow {
  const json = parseExactJson(line);
  if (!isJsonObject(json) || !isSequenceRow(json)) return { features: readMembers(json, readValues, wants) };
  return {
    features: readMembers(json.context ?? {}, readValues, wants),
    featureLists: readMembers(json.featureLists ?? {}, readSteps, wants),
  };
}
