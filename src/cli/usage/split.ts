import { type Command, InvalidArgumentError, Option } from "commander";
import { declare, wholeNumber } from "./declare.js";

/** One `--into`. */
export interface Part {
  readonly name: string;
  /** Its size relative to the other parts'. */
  readonly weight: number;
}

function addPart(text: string, earlier: Part[] = []): Part[] {
  const [, name, size] = /^(.+)=(\d+\.?\d*|\.\d+)%?$/s.exec(text) ?? [];
  const weight = Number(size);
  if (weight > 0 && Number.isFinite(weight)) return [...earlier, { name, weight }];
  throw new InvalidArgumentError("Give a name and a share above zero, as in train.tfrecord=80.");
}

export function declareSplit(program: Command): void {
  declare(program, {
    syntax: "split [files...]",
    description: "deal the records of TFRecord files at random into parts, such as training and validation",
    examples: [
      "data@3 --into train.tfrecord=80 --into val.tfrecord=20 --seed 1",
      "examples.tfrecord --into train@2.tfrecord.gz=3 --into test.tfrecord.gz=1 --by id",
    ],
    load: () => import("../commands/split.js"),
  })
    .requiredOption("--into <name=share>", "a file or NAME@N, and its share; give it once for each part", addPart)
    .option("--seed <n>", "make the same split each time (default: a random seed, which is shown)", wholeNumber)
    .option("--by <feature>", "keep together the Examples that have the same value of this feature")
    .addOption(new Option("--compression <kind>", "(default: what each name says)").choices(["none", "gzip", "zlib"]));
}
