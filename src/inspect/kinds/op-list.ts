import { allPass, firstFieldIn, isName } from "../../fit/fit.js";
import { type OpDef, OpList } from "../../gen/tensorflow/core/framework/op_def_mini.js";
import { plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

type Summary = { kind: "op-list"; ops: string[] };

/** TensorFlow has over a thousand. */
const SHOWN_OPS = 20;

function hasNamedPart({ inputArg, outputArg, attr }: OpDef): boolean {
  return [inputArg, outputArg, attr].some((parts) => isName(parts[0]?.name));
}

const list: KnownType<OpList, Summary> = {
  type: OpList,
  description: "a list of op definitions",
  // A FunctionDef starts with one op, and goes on with fields that a list lacks.
  weigh: ({ op }, hasUnknownFields) =>
    sureIf(
      allPass(op, ({ name }) => /^_?[A-Z][\w>]*$/.test(name)) &&
        op.some(hasNamedPart) &&
        (op.length > 1 || !hasUnknownFields),
    ),
  matchText: (head) =>
    firstFieldIn(head) === "op" && /\b(input_arg|output_arg)\s*[:{<]|\battr\b[^}]{0,200}\btype:/.test(head),
  summarize: ({ op }) => ({ kind: "op-list", ops: op.map(({ name }) => name) }),
};

export const opList: Kind<"op-list", Summary> = {
  name: "op-list",
  types: [list],
  outline({ ops }) {
    const rest = ops.length > SHOWN_OPS ? ` and ${ops.length - SHOWN_OPS} more` : "";
    return [{ title: `${plural(ops.length, "op")}: ${ops.slice(0, SHOWN_OPS).join(", ")}${rest}` }];
  },
};
