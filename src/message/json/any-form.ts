// The JSON of an `Any`: the message that it holds, with the key "@type".
import type { DescMessage, Registry } from "@bufbuild/protobuf";
import { isBytes } from "../../wire/bytes.js";
import { refuse } from "../../wire/errors.js";
import { decode, encode } from "../binary.js";
import { readMessage } from "./read.js";
import { readString } from "./read-scalars.js";
import { isJsonObject, refuseJson } from "./reader.js";
import type { JsonForm, JsonType } from "./type.js";
import { joinObjects, writeMessage } from "./write.js";
import { writeString } from "./write-scalars.js";

/** `typeFor` is given, and not imported, because it needs this form itself. */
export function makeAnyForm(typeFor: (schema: DescMessage) => JsonType): JsonForm {
  const typeAt = (url: string, registry: Registry | undefined): JsonType => {
    const schema = registry?.getMessage(url.slice(url.lastIndexOf("/") + 1));
    if (!schema) throw new TypeError(`the type ${url.slice(0, 200)} of an Any is not in the registry`);
    return typeFor(schema);
  };
  return {
    reader: () => (r, any, json) => {
      if (!isJsonObject(json)) refuseJson("an object", json);
      if (Object.keys(json).length === 0) return;
      const { "@type": url, ...fields } = json;
      any.typeUrl = url ? readString(r, url) : refuseJson('a type in "@type"', url);
      const type = typeAt(any.typeUrl, r.options.registry);
      const isUnderValue = type.form && Object.hasOwn(fields, "value");
      r.keysRead += isUnderValue ? 2 : 1;
      try {
        any.value = encode(type.codec, readMessage(type, r, isUnderValue ? fields.value : fields));
      } catch (error) {
        throw isUnderValue ? r.failedAt(error, "value", "") : error;
      }
    },
    writer:
      () =>
      (w, { typeUrl, value }) => {
        if (!isBytes(value)) refuse("a Uint8Array", value);
        const url = writeString(w, typeUrl);
        if (typeUrl === "") {
          w.dropsFields ||= value.length > 0;
          return "{}";
        }
        const type = typeAt(typeUrl, w.registry);
        const text = writeMessage(type, w, decode(type.codec, value));
        return joinObjects(type.form ? `{"value":${text}}` : text, `{"@type":${url}}`);
      },
  };
}
