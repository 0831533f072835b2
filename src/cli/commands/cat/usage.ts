import { type Command, InvalidArgumentError, Option } from "commander";
import { declare, PARTIAL_HELP, SCHEMA_HELP, wholeNumber } from "../../declare.js";

const FORMATS = ["binary", "delimited", "json", "text", "tfrecord", "rows", "csv", "tsv"];

const KINDS = ["int64", "int32", "float", "string", "bytes"];

function splitNames(text: string): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.includes("")) throw new InvalidArgumentError("Give names with commas between them, as in id,label.");
  return names;
}

function addNames(text: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...splitNames(text)])];
}

function addKind(text: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, name, kind] = /^(.*)=(.*)$/s.exec(text) ?? [];
  if (KINDS.includes(kind)) return earlier.set(name, kind);
  throw new InvalidArgumentError(`Give a name and a kind, as in zip=string. The kinds are ${KINDS.join(", ")}.`);
}

function addCondition(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function declareCat(program: Command): void {
  declare(program, {
    syntax: "cat [files...]",
    description: "print messages, or convert them to another format",
    examples: [
      "traces.delimited --type GraphExecutionTrace -n 2",
      "function_def.json --type FunctionDef --to binary -o function.binpb",
      "bad_data_crc.tfrecord --recover --to tfrecord -o saved.tfrecord",
      "examples.tfrecord --to rows --features id,label",
      "examples.tfrecord --where id=1 --to rows",
      "datasets/pets.csv --shuffle --seed 1 -o pets@2.tfrecord.gz",
    ],
    load: () => import("./run.js"),
  })
    .option("-t, --type <name>", "the message's full name, or an unambiguous short one (default: by content)")
    .option("--schema <file>", SCHEMA_HELP)
    .addOption(
      new Option("--from <format>", "the input's format (default: by content and name)").choices([
        ...FORMATS,
        "images",
      ]),
    )
    .addOption(
      new Option("--to <format>", "the output's format (default: by the output's name, and json on stdout)").choices(
        FORMATS,
      ),
    )
    .addOption(
      new Option("--compression <kind>", "compress the output (default: by its name, such as .gz)").choices([
        "none",
        "gzip",
        "zlib",
      ]),
    )
    .option("--pretty", "indent JSON")
    .option("--skip <n>", "leave out this many messages at the start", wholeNumber)
    .option("-n, --limit <n>", "stop after this many messages", wholeNumber)
    .option("--recover", "skip the damaged parts of a TFRecord file, and say which")
    .option("--partial", PARTIAL_HELP)
    .option("--drop-unknown", "accept that JSON, text and rows leave out fields that the type does not have")
    .option("-o, --output <file>", "write to a file, or to the N shards of NAME@N; they appear whole or not at all")
    .option("--shuffle", "write in a random order, through a temporary file if the data is large")
    .option("--seed <n>", "shuffle the same way each time (default: a random seed, which is shown)", wholeNumber)
    .optionsGroup("Examples, and their plain rows (rows, csv and tsv):")
    .option(
      "--where <condition>",
      "keep those that match, as in label=dog or 'score>0.5'; may be repeated",
      addCondition,
    )
    .option("--features <names>", "keep only these features, as in id,label", addNames)
    .option("--kind <name=kind>", "read a feature as int64, float, string or bytes; may be repeated", addKind)
    .option("--names <names>", "name the columns of a CSV that has no header, as in id,label", splitNames)
    .option("--spec <file>", 'JSON with kinds and lengths, as in {"zip":{"kind":"string"}} (default: by the values)')
    .option("--decimal-comma", "read 12,5 and 1.234,5 in a CSV as numbers")
    .option("--keep-formulas", "write text such as =A1 to a CSV as it is, with no ' before it");
}
