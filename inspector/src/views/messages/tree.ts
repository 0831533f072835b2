// A message as a tree that folds. A branch is built only when it is opened, so a large message costs little.
import { type DescField, type DescMessage, type Message, ScalarType, type UnknownField } from "@bufbuild/protobuf";
import { isReflectMessage, type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import type { Any } from "@bufbuild/protobuf/wkt";
import type { MessageClass } from "../../../../src/index.js";
import { ownSchemaOf } from "../../../../src/schema/from-schema.js";
import { hexDump, readableText } from "../../ui/bytes.js";
import { cutList, cutText } from "../../ui/cut.js";
import { type Child, counted, el, muted, nodes } from "../../ui/dom.js";
import { faultText } from "../../ui/faults.js";
import { numberText } from "../../ui/numbers.js";
import { picture } from "../../ui/picture.js";
import { loadType } from "./types.js";

const SHOWN_ITEMS = 100;
const SHOWN_NUMBERS = 20;
const PREVIEWED_FIELDS = 3;
const PREVIEWED_CHARACTERS = 60;

function leaf(name: string, content: Child): HTMLElement {
  return el("div", { className: "leaf" }, el("span", { className: "key" }, name), el("div", {}, content));
}

function branch(name: string, preview: string, isOpen: boolean, fill: () => Child[] | Promise<Child[]>): HTMLElement {
  const summary = el("summary", {}, el("span", { className: "key" }, name), muted(preview));
  const details = el("details", { className: "tree", open: isOpen }, summary);
  const open = async (): Promise<void> => details.append(el("div", {}, ...nodes(await fill())));
  // One that starts open gets this event too.
  details.addEventListener("toggle", open, { once: true });
  return details;
}

function scalarText(field: DescField, value: unknown): string {
  if (field.enum) return field.enum.value[value as number]?.name ?? `${value}`;
  return field.scalar === ScalarType.FLOAT ? numberText(value as number) : `${value}`;
}

function scalar(field: DescField, value: unknown): Child {
  const text = value instanceof Uint8Array ? readableText(value) : scalarText(field, value);
  if (text !== undefined) return text === "" ? muted('""') : cutText(text);
  const bytes = value as Uint8Array;
  return el(
    "div",
    {},
    muted(counted(bytes.length, "byte")),
    el("div", {}, picture(bytes, field.name) ?? hexDump(bytes)),
  );
}

function previewOf(message: ReflectMessage): string {
  const isPlain = ({ fieldKind, scalar }: DescField): boolean =>
    fieldKind === "enum" || (fieldKind === "scalar" && scalar !== ScalarType.BYTES);
  const fields = message.fields.filter((field) => message.isSet(field));
  const texts = fields
    .filter(isPlain)
    .slice(0, PREVIEWED_FIELDS)
    .map((field) => scalarText(field, message.get(field)));
  const short = texts.map((text) =>
    text.length > PREVIEWED_CHARACTERS ? `${text.slice(0, PREVIEWED_CHARACTERS)}…` : text,
  );
  return short.join(" · ") || fields.map(({ jsonName }) => jsonName).join(", ");
}

function valueNode(name: string, field: DescField, value: unknown, isOpen: boolean): HTMLElement {
  return isReflectMessage(value) ? messageNode(name, value, isOpen) : leaf(name, scalar(field, value));
}

function fieldNode(message: ReflectMessage, field: DescField, isOpen: boolean): HTMLElement {
  const { jsonName } = field;
  if (field.fieldKind === "map") {
    const entries = [...message.get(field)];
    const draw = ([key, value]: [unknown, unknown]): Child => valueNode(`${key}`, field, value, entries.length === 1);
    return branch(jsonName, counted(entries.length, "key"), isOpen, () => [
      cutList(entries, draw, { shown: SHOWN_ITEMS }),
    ]);
  }
  if (field.fieldKind !== "list") return valueNode(jsonName, field, message.get(field), isOpen);
  const list = message.get(field);
  const places = { length: list.size };
  if (field.listKind !== "message" && field.scalar !== ScalarType.STRING && field.scalar !== ScalarType.BYTES) {
    const draw = (_: unknown, index: number): string => scalarText(field, list.get(index));
    return leaf(jsonName, cutList(places, draw, { shown: SHOWN_NUMBERS, inline: true }));
  }
  const draw = (_: unknown, index: number): Child => valueNode(`${index}`, field, list.get(index), list.size === 1);
  return branch(jsonName, counted(list.size, "item"), isOpen, () => [cutList(places, draw, { shown: SHOWN_ITEMS })]);
}

function unknownNode({ no, wireType, data }: UnknownField): HTMLElement {
  const name = `unknown field ${no}`;
  if (wireType === WireType.Varint) return leaf(name, new BinaryReader(data).uint64());
  const bytes = wireType === WireType.LengthDelimited ? new BinaryReader(data).bytes() : data;
  const text = readableText(bytes);
  return leaf(name, text === undefined ? hexDump(bytes) : cutText(text || '""'));
}

/** What an `Any` holds, if the package ships its type. */
async function unpacked({ typeUrl, value }: Any): Promise<Child> {
  try {
    const type = await loadType(typeUrl.slice(typeUrl.lastIndexOf("/") + 1));
    return type && messageTree("unpacked", type, type.fromBinary(value), true);
  } catch (error) {
    return leaf("unpacked", el("span", { className: "bad" }, faultText(error)));
  }
}

function messageNode(name: string, message: ReflectMessage, isOpen: boolean): HTMLElement {
  const fields = message.fields.filter((field) => message.isSet(field));
  const unknown = message.getUnknown() ?? [];
  if (fields.length + unknown.length === 0) return leaf(name, muted("no field is set"));
  return branch(name, previewOf(message), isOpen, async () => [
    ...fields.map((field) => fieldNode(message, field, fields.length === 1)),
    cutList(unknown, unknownNode, { shown: SHOWN_ITEMS }),
    message.desc.typeName === "google.protobuf.Any" && (await unpacked(message.message as Any)),
  ]);
}

/** `type` comes from `loadType`. */
export function messageTree(name: string, type: MessageClass, message: Message, isOpen: boolean): HTMLElement {
  return messageNode(name, reflect(ownSchemaOf(type) as DescMessage, message), isOpen);
}
