import { type Command, InvalidArgumentError, Option } from "commander";

/** A command's code. It is loaded only when the command runs, which keeps `--help` quick. */
type Load = () => Promise<{ run(...args: never[]): Promise<void> }>;

export interface Usage {
  /** The name and the arguments, such as `cat <files...>`. */
  readonly syntax: string;
  readonly description: string;
  /** What follows the command's name. The tests run each one among the sample files. */
  readonly examples: readonly string[];
  readonly load: Load;
}

export function declare(program: Command, { syntax, description, examples, load }: Usage): Command {
  const [name] = syntax.split(" ");
  const lines = examples.map((example) => `  tfproto ${name} ${example}`);
  return program
    .command(syntax)
    .description(description)
    .addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`)
    .action(async (...args: unknown[]) => (await load()).run(...(args.slice(0, -1) as never[])));
}

export const PARTIAL_HELP = "go on without a shard that is missing, or a file that cannot be listed";
export const JSON_HELP = "print a JSON object a line";
export const SCHEMA_HELP = "your own types: a descriptor set, from `buf build -o` or `protoc -o`";

export function tagsOption(): Option {
  return new Option("--tags <list>", "the comma-separated tags of the meta graph, if there are several").argParser(
    (text) => text.split(",").filter(Boolean),
  );
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}
