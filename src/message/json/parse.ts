// The way into JSON reading: text is parsed without loss, and an error gets its field and its line.
import { FILE_START, faultInText, type TextPlace } from "../../text/place.js";
import { type DecodedSizeOptions, maxDecodedBytesOf, tooLargeToDecode } from "../../wire/decoded-size.js";
import { DecodeError, NO_OFFSET, refuse } from "../../wire/errors.js";
import type { AnyMessage, Value } from "../codec.js";
import { mayMislead, SpelledNumber } from "./numbers.js";
import { readMessage } from "./read.js";
import { JsonReader, type JsonReadOptions, type Step } from "./reader.js";
import { surveyJson } from "./survey.js";
import type { JsonType } from "./type.js";
import { walkJson } from "./walk.js";

function readFailure(type: JsonType, r: JsonReader, cause: unknown): DecodeError {
  const path = (type.codec.typeName + r.path).slice(0, 400);
  if (cause instanceof DecodeError) return new DecodeError(cause.code, NO_OFFSET, cause.detail, { path, cause });
  // Only a raised recursionLimit lets the call stack run out.
  const code = cause instanceof RangeError ? "too-deep" : "malformed";
  return new DecodeError(code, NO_OFFSET, (cause as Error).message, { path, cause });
}

export function fromJson(type: JsonType, json: unknown, options: JsonReadOptions | undefined): AnyMessage {
  const r = new JsonReader(options);
  try {
    return readMessage(type, r, json);
  } catch (error) {
    throw readFailure(type, r, error);
  }
}

/** Throws for a fault of syntax or a repeated key, if the text has one. */
function checkSyntax(text: string, start: TextPlace, cause?: unknown): void {
  const fault = walkJson(text);
  if (fault) throw faultInText(text, fault, start, { cause });
}

/** Puts a `SpelledNumber` in place of each number that `JSON.parse` may have changed. No key is repeated. */
function respell(text: string, json: unknown): unknown {
  const top = { json };
  /** The object or array that is open at each depth. */
  const holders: Value[] = [top];
  walkJson(text, (steps, token) => {
    const holder = holders[steps.length];
    const step = steps.at(-1) ?? "json";
    if (token === "{" || token === "[") holders[steps.length + 1] = holder[step];
    else if (mayMislead(token)) holder[step] = new SpelledNumber(token);
    return false;
  });
  return top.json;
}

function indexOfValue(text: string, wanted: readonly Step[]): number {
  const isWanted = (steps: readonly Step[]): boolean =>
    steps.length === wanted.length && wanted.every((step, depth) => step === steps[depth]);
  return walkJson(text, isWanted)?.index ?? 0;
}

/** A file read with Node's "utf8" keeps its byte order mark. Three spaces take as many bytes. */
function withoutMark(text: string): string {
  if (typeof text !== "string") refuse("JSON text", text);
  return text.charCodeAt(0) === 0xfeff ? `   ${text.slice(1)}` : text;
}

/** `keys` counts those in the text, where the caller must still look for one that is repeated. */
function parse(text: string, limit: number, start: TextPlace): { json: unknown; keys: number } {
  const { keys, cost, hasMisleadingNumber } = surveyJson(text);
  if (cost > limit) throw tooLargeToDecode(start.offset, limit);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    checkSyntax(text, start, cause);
    throw cause;
  }
  if (!hasMisleadingNumber) return { json, keys };
  checkSyntax(text, start);
  return { json: respell(text, json), keys };
}

/** Parses JSON that has messages somewhere inside it. `fromJson` reads them with every digit. */
export function parseEnvelope(given: string, options: DecodedSizeOptions | undefined): unknown {
  const text = withoutMark(given);
  const { json } = parse(text, maxDecodedBytesOf(options), FILE_START);
  checkSyntax(text, FILE_START);
  return json;
}

/** `start` says where the text lies in its file. */
export function fromJsonString(
  type: JsonType,
  given: string,
  options: JsonReadOptions | undefined,
  start = FILE_START,
): AnyMessage {
  const text = withoutMark(given);
  const r = new JsonReader(options);
  const { json, keys } = parse(text, r.maxDecodedBytes, start);
  r.ownsJson = true;
  let message: AnyMessage;
  try {
    message = readMessage(type, r, json);
  } catch (error) {
    checkSyntax(text, start);
    const { code, detail, path, cause } = readFailure(type, r, error);
    throw faultInText(text, { index: indexOfValue(text, r.steps), reason: detail, code }, start, { path, cause });
  }
  // `JSON.parse` keeps only the last of a repeated key.
  if (r.keysRead !== keys) checkSyntax(text, start);
  return message;
}
