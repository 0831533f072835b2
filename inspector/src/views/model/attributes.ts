// The attributes of a node or a function. Whatever an attribute's short text leaves out can be opened.

import {
  AttrValue,
  type AttrValue_ListValue,
  type NameAttrList,
  type TensorProto,
} from "../../../../src/gen/mini/tensorflow.js";
import { formatAttrValue } from "../../../../src/graph/index.js";
import { fromTensorProto } from "../../../../src/tensor/index.js";
import { cutList } from "../../ui/cut.js";
import { type Child, el, link } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import { openTensor, stringValue } from "../weights/tensor.js";
import type { Links } from "./links.js";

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

function functionValue(job: Job, { name, attr }: NameAttrList, links: Links): Child {
  return el("div", {}, links.functionLink(name), tableOf(job, attr, links));
}

function attributeValue(job: Job, name: string, attr: AttrValue, links: Links): Child {
  const { value } = attr;
  switch (value.case) {
    case "s":
      return stringValue(value.value);
    case "tensor":
      return tensorValue(job, name, formatAttrValue(attr), value.value);
    case "func":
      return functionValue(job, value.value, links);
    case "list": {
      const draw = (item: AttrValue): Child => attributeValue(job, name, item, links);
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

function tableOf(job: Job, attributes: Attributes, links: Links): Child {
  const names = Object.keys(attributes).sort();
  const rows = names.map((name) => [name, attributeValue(job, name, attributes[name], links)]);
  return names.length > 0 && table(["Attribute", "Value"], rows);
}

export function attributeTable(job: Job, attributes: Attributes, links: Links): Child {
  return el("section", { className: "attributes", ariaLabel: "Attributes" }, tableOf(job, attributes, links));
}
