// Makes empty messages by field table, laid out as a sample is.
import { isBytes } from "../wire/bytes.js";
import type { AnyMessage, Codec, Field, Value } from "./codec.js";

/** Nothing that can be changed is shared between messages, not even empty bytes, which a caller could transfer. */
function renewer(held: Value, isOneof: boolean): (() => unknown) | undefined {
  if (typeof held !== "object") return undefined;
  if (Array.isArray(held)) return () => [];
  if (isBytes(held)) return () => new Uint8Array();
  return isOneof ? () => ({ case: undefined }) : () => ({});
}

/** A codec's `make`. `sample` is Protobuf-ES's empty message, which has a prototype of defaults in proto2. */
export function tableMaker(sample: AnyMessage, fields: readonly Pick<Field, "oneof">[]): Codec["make"] {
  const properties = Object.entries(sample).map(([key, held]) => {
    const isOneof = fields.some(({ oneof }) => oneof === key);
    return { key, held, renew: renewer(held, isOneof) };
  });
  // V8 turns `{}` into a slow dictionary after 16 computed keys. What a constructor makes has room for more.
  function Message(): void {}
  Message.prototype = Object.getPrototypeOf(sample);
  return () => {
    const message = new (Message as unknown as new () => AnyMessage)();
    for (const { key, held, renew } of properties) message[key] = renew ? renew() : held;
    return message;
  };
}
