import { type Command, Option } from "commander";
import { declare, PARTIAL_HELP, wholeNumber } from "../../declare.js";
import { addPart } from "./part.js";

export function declareSplit(program: Command): void {
  declare(program, {
    syntax: "split [files...]",
    description: "deal the records of TFRecord files at random into parts, such as training and validation",
    examples: [
      "data@3 --into train.tfrecord=80 --into val.tfrecord=20 --seed 1",
      "examples.tfrecord --into train@2.tfrecord.gz=3 --into test.tfrecord.gz=1 --by id",
    ],
    load: () => import("./run.js"),
  })
    .requiredOption("--into <name=share>", "a file or NAME@N, and its share; give it once for each part", addPart)
    .option("--seed <n>", "make the same split each time (default: a random seed, which is shown)", wholeNumber)
    .option("--by <feature>", "keep together the Examples that have the same value of this feature")
    .option("--partial", PARTIAL_HELP)
    .addOption(new Option("--compression <kind>", "(default: what each name says)").choices(["none", "gzip", "zlib"]));
}
