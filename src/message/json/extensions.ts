// An extension's value is kept as unknown fields. It is converted through a message that has only that field.
import type { DescExtension, DescField, DescMessage } from "@bufbuild/protobuf";
import { decode, encode } from "../binary.js";
import type { AnyMessage } from "../codec.js";
import { codecOfFields } from "../described/codec-for.js";
import { readMessage } from "./read.js";
import type { JsonExtensions, JsonType } from "./type.js";
import { joinObjects, writeMessage } from "./write.js";

/** `holderOf` makes the type of a message with one field. */
export function makeExtensions(holderOf: (field: DescField) => JsonType): JsonExtensions {
  const holders = new WeakMap<DescExtension, JsonType>();
  const holderFor = (extension: DescExtension): JsonType => {
    const field = { ...extension, kind: "field", name: extension.jsonName, localName: "value" };
    const holder = holders.get(extension) ?? holderOf(field as unknown as DescField);
    holders.set(extension, holder);
    return holder;
  };
  const fieldless = codecOfFields("", []);
  return {
    read(r, message, key, json) {
      const extension = r.options.registry?.getExtension(key.slice(1, -1));
      if (extension?.jsonName !== key || extension.extendee.typeName !== message.$typeName) return false;
      const holder = holderFor(extension);
      // The holder is no level of nesting, and its key has been counted.
      r.depth--;
      r.keysRead--;
      let held: AnyMessage;
      try {
        held = readMessage(holder, r, { [key]: json });
      } finally {
        r.depth++;
        // Only an error leaves steps, and the caller adds this one.
        r.steps.shift();
      }
      const { $unknown } = decode(fieldless, encode(holder.codec, held));
      if ($unknown) message.$unknown = [...(message.$unknown ?? []), ...$unknown];
      return true;
    },
    write(w, { $typeName, $unknown = [] }) {
      let text = "{}";
      for (const no of new Set($unknown.map((field) => field.no))) {
        // A registry looks only at the name of the message that is extended.
        const extension = w.registry?.getExtensionFor({ typeName: $typeName } as DescMessage, no);
        if (!extension) {
          w.dropsFields = true;
          continue;
        }
        const holder = holderFor(extension);
        const bytes = encode(fieldless, { ...fieldless.make(), $unknown: $unknown.filter((field) => field.no === no) });
        text = joinObjects(text, writeMessage(holder, w, decode(holder.codec, bytes)));
      }
      return text;
    },
  };
}
