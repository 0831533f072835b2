// From the JSON of a row to its plain values.
import { parse } from "lossless-json";
import { fromBase64 } from "../../text/bytes.js";
import { refuse } from "../../wire/errors.js";
import { labelOf } from "../spec.js";
import { asLiteral, booleanLiteral, isNonFinite, numberLiteral } from "./numbers.js";
import { badRow, Literal, type PlainCell, type PlainRow, type PlainValue, quote } from "./values.js";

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
  if (json instanceof Literal) return json;
  if (typeof json === "string") {
    if (json.isWellFormed()) return json;
    throw badRow(`${labelOf(name)} has a lone surrogate in ${quote(json)}`);
  }
  if (typeof json === "boolean") return booleanLiteral(json);
  if (json === null) throw badRow(`${labelOf(name)} has null in a list, which an Example cannot hold`);
  if (Array.isArray(json)) throw badRow(`${labelOf(name)} has a list in a list; an Example's lists are flat`);
  const float = taggedText(json, "float");
  if (float !== undefined) {
    const number = asLiteral(float);
    if (number && number.kind !== "boolean") return new Literal(float, "float", number.value);
    throw badRow(`${labelOf(name)} has ${quote(float)}, which is not a float`);
  }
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

/** One feature, from a bare value or an array of them. */
export function readCell(name: string, json: unknown): PlainCell {
  return Array.isArray(json) ? json.map((item) => readValue(name, item)) : readValue(name, json);
}

function readSteps(name: string, json: unknown): PlainCell[] {
  if (!Array.isArray(json)) throw badRow(`${labelOf(name)} is in featureLists, so it must be an array of steps`);
  return json.map((step) => readCell(name, step));
}

function membersOf(json: unknown, wants: Wants): [string, unknown][] {
  if (!isJsonObject(json)) throw badRow("a row, its context and its featureLists must each be a JSON object");
  return Object.entries(json).filter(([name, member]) => {
    if (!name.isWellFormed()) throw badRow(`${labelOf(name)} has a lone surrogate in its name`);
    return wants(name) && member !== null;
  });
}

function readFeatures(json: unknown, wants: Wants): PlainRow {
  const members = membersOf(json, wants);
  return { names: members.map(([name]) => name), cells: members.map(([name, member]) => readCell(name, member)) };
}

/** An Example may have features of these two names, but their values are then never objects of features. */
function isSequenceRow(json: JsonObject): boolean {
  const isSection = (member: unknown): boolean =>
    isJsonObject(member) && (taggedText(member, "b64") ?? taggedText(member, "float")) === undefined;
  const hasOtherKeys = Object.keys(json).some((key) => key !== "context" && key !== "featureLists");
  return !hasOtherKeys && (isSection(json.context) || isSection(json.featureLists));
}

/** The row in what `parseExactJson` gave. A feature that is `null` is missing, and so is one that is not wanted. */
export function plainRowOf(json: unknown, wants: Wants = () => true): PlainRow {
  if (!isJsonObject(json) || !isSequenceRow(json)) return readFeatures(json, wants);
  const context = readFeatures(json.context ?? {}, wants);
  const lists = membersOf(json.featureLists ?? {}, wants);
  return { ...context, featureLists: new Map(lists.map(([name, steps]) => [name, readSteps(name, steps)])) };
}
