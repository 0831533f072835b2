// The attributes of a node or a function. Whatever an attribute's short text leaves out can be opened.
import { formatAttrValue } from "tfproto/graph";
import { AttrValue, type AttrValue_ListValue, type NameAttrList, type TensorProto } from "tfproto/mini/tensorflow";
import { fromTensorProto } from "tfproto/tensor";
import { cutList } from "../../cut.js";
import { type Child, el, link } from "../../dom.js";
import type { Job } from "../../job.js";
import { table } from "../../table.js";
import { openTensor, stringValue } from "../weights/tensor.js";
import type { Explorer } from "./explorer.js";

type Attributes = Record<string, AttrValue>;

const ITEMS_SHOWN = 12;

/** Each item of a list as an attribute of its own. */
function itemsOf(list: AttrValue_ListValue): AttrValue[] {
  const kinds = ["s", "i", "f", "b", "type", "shape", "tensor", "func"] as const;
  return kinds.flatMap((kind) =>
    list[kind].map((item) => AttrValue.create({ value: { case: kind, value: item } as AttrValue["value"] })),
  );
}

function tensorValue(job: Job, name: string, text: string, proto: TensorProto): Child {
  const open = link("Open", () => openTensor(job, name, async () => fromTensorProto(proto)));
  return el("span", { className: "values" }, text, " ", open);
}

function functionValue(job: Job, { name, attr }: NameAttrList, explorer: Explorer): Child {
  return el("div", {}, explorer.functionLink(name), tableOf(job, attr, explorer));
}

function attributeValue(job: Job, name: string, attr: AttrValue, explorer: Explorer): Child {
  const { value } = attr;
  switch (value.case) {
    case "s":
      return stringValue(value.value);
    case "tensor":
      return tensorValue(job, name, formatAttrValue(attr), value.value);
    case "func":
      return functionValue(job, value.value, explorer);
    case "list": {
      const draw = (item: AttrValue): Child => attributeValue(job, name, item, explorer);
      return el(
        "span",
        { className: "values" },
        "[",
        cutList(itemsOf(value.value), draw, { shown: ITEMS_SHOWN, inline: true }),
        "]",
      );
    }
    default:
      return formatAttrValue(attr);
  }
}

function tableOf(job: Job, attributes: Attributes, explorer: Explorer): Child {
  const names = Object.keys(attributes).sort();
  const rows = names.map((name) => [name, attributeValue(job, name, attributes[name], explorer)]);
  return names.length > 0 && table(["Attribute", "Value"], rows);
}

export function attributeTable(job: Job, attributes: Attributes, explorer: Explorer): Child {
  return el("section", { className: "attributes", ariaLabel: "Attributes" }, tableOf(job, attributes, explorer));
}
