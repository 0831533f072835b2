// A map is an object, with each key as text.
import { entryCost } from "../../wire/decoded-size.js";
import { refuse } from "../../wire/errors.js";
import { isRecord, type Scalar, setEntry } from "../codec.js";
import { keyInPath } from "../field-path.js";
import { keyValue, parseKey } from "../maps.js";
import { checkNull, scalarReader } from "./read-scalars.js";
import { isJsonObject, refuseJson } from "./reader.js";
import type { JsonField, JsonMaps, MessageReader, ValueReader, ValueWriter } from "./type.js";
import { scalarWriter, writeString } from "./write-scalars.js";
import { VALUE_COST } from "./writer.js";

function mapReader(field: JsonField, readValue: ValueReader): MessageReader {
  const keyType = field.key as Scalar;
  const readKey = scalarReader(keyType);
  const cost = entryCost(field);
  return (r, message, json) => {
    if (!isJsonObject(json)) refuseJson("an object", json);
    const isInPlace = r.ownsJson && keyType === "string";
    const map = isInPlace ? json : {};
    for (const text of Object.keys(json)) {
      try {
        r.keysRead++;
        r.enter(cost);
        const key = String(readKey(r, keyType === "bool" ? parseKey(text) : text));
        if (!isInPlace && Object.hasOwn(map, key)) throw new TypeError(`the key ${key} is given twice`);
        const value = readValue(r, json[text] ?? checkNull(field));
        if (value === undefined) delete map[key];
        else if (isInPlace) map[key] = value;
        else setEntry(map, key, value);
        r.depth--;
      } catch (error) {
        throw r.failedAt(error, text, keyInPath(text));
      }
    }
    message[field.local] = map;
  };
}

function mapWriter(field: JsonField, writeValue: ValueWriter): ValueWriter {
  const keyType = field.key as Scalar;
  const checkKey = scalarWriter(keyType);
  return (w, map) => {
    if (!isRecord(map)) refuse("a plain object", map);
    let text = "";
    for (const key of Object.keys(map)) {
      try {
        w.charge(VALUE_COST);
        if (keyType !== "string") checkKey(w, keyValue(keyType, key));
        text += `${text === "" ? "{" : ","}${writeString(w, key)}:${writeValue(w, map[key])}`;
      } catch (error) {
        throw w.failedAt(error, keyInPath(key));
      }
    }
    return text === "" ? "{}" : `${text}}`;
  };
}

export const jsonMaps: JsonMaps = { reader: mapReader, writer: mapWriter };
