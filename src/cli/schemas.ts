// The types that a command knows, and what it says of a name that fits none or several.
import type { MessageClass } from "../message/full-class.js";
import { fromSchema } from "../schema/from-schema.js";
import { loadShippedClass } from "../schema/shipped-classes.js";
import { loadShippedSchema } from "../schema/shipped-types.js";
import { TypeIndex } from "../schema/type-index.js";
import { UsageError } from "./report.js";
import { didYouMean } from "./suggest.js";

/** The types of `--schema`, and then tfproto's. */
export class Schemas extends TypeIndex {
  /** A suggestion to end an error with, or "". */
  similar(given: string): string {
    return didYouMean(given, this.messageNames, (name) => name.slice(name.lastIndexOf(".") + 1));
  }

  async loadType(given: string): Promise<MessageClass> {
    const matches = this.messagesNamed(given);
    if (matches.length > 1) {
      throw new UsageError(
        `${given} could be ${matches.map(({ typeName }) => typeName).join(" or ")}: give the full name`,
      );
    }
    // The well-known types are not listed, and go by their full names.
    const typeName = matches[0]?.typeName ?? given.replace(/^\./, "");
    const own = this.own?.getMessage(typeName);
    const generated = own ? undefined : await loadShippedClass(typeName);
    if (generated) return generated;
    const schema = own ?? (await loadShippedSchema(typeName));
    if (schema) return fromSchema(schema);
    const [other] = this.named(given);
    if (other) throw new UsageError(`${given} is ${other.kind === "enum" ? "an" : "a"} ${other.kind}, not a message`);
    throw new UsageError(`there is no message named ${given}${this.similar(given) || "; `tfproto types` lists them"}`);
  }
}

/** `path` is the value of `--schema`. */
export async function loadSchemas(path: string | undefined): Promise<Schemas> {
  if (path === undefined) return new Schemas();
  const { readDescriptorSet } = await import("./descriptor-set.js");
  return new Schemas(await readDescriptorSet(path));
}
