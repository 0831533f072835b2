// Finds and loads types by name. Only the schema files that a command uses are loaded.
import type { DescEnum, DescMessage, DescService, Registry } from "@bufbuild/protobuf";
import { catalog } from "../gen/catalog.js";
import type { MessageClass } from "../message/full-class.js";
import { fromSchema } from "../schema/from-schema.js";
import { loadShippedSchema } from "../schema/shipped-types.js";
import { shippedMessagesNamed, type TypeName, typesNamed } from "../schema/type-names.js";
import { UsageError } from "./report.js";
import { didYouMean } from "./suggest.js";

export type Declaration = DescMessage | DescEnum | DescService;

/** A message, an enum or a service. */
export interface TypeEntry extends TypeName {
  readonly kind: Declaration["kind"];
  load(): Promise<Declaration>;
}

function shippedEntries(): TypeEntry[] {
  return catalog.flatMap(([loadFile, protoPackage, messages, enums, services]) => {
    const entry = (kind: TypeEntry["kind"], name: string): TypeEntry => ({
      kind,
      name,
      typeName: `${protoPackage}.${name}`,
      async load() {
        const exported = (await loadFile()) as Record<string, Declaration>;
        return exported[kind === "service" ? name : `${name.replaceAll(".", "_")}Schema`];
      },
    });
    return [
      ...messages.map((name) => entry("message", name)),
      ...enums.map((name) => entry("enum", name)),
      ...services.map((name) => entry("service", name)),
    ];
  });
}

function entriesOf(registry: Registry): TypeEntry[] {
  return [...registry].flatMap((desc) => {
    if (desc.kind === "extension") return [];
    const { kind, typeName, file } = desc;
    const name = file.proto.package ? typeName.slice(file.proto.package.length + 1) : typeName;
    return { kind, typeName, name, load: async () => desc };
  });
}

function isMessage({ kind }: TypeEntry): boolean {
  return kind === "message";
}

/** The types that a command knows: those of `--schema`, and then tfproto's. */
export class Schemas {
  readonly #shipped = shippedEntries();
  readonly #own: TypeEntry[];

  /** `own` is what `--schema` gave. */
  constructor(readonly own?: Registry) {
    this.#own = own ? entriesOf(own) : [];
  }

  /** What `types` lists. */
  get listed(): readonly TypeEntry[] {
    return this.own ? this.#own : this.#shipped;
  }

  messagesNamed(given: string): TypeEntry[] {
    const own = typesNamed(given, this.#own.filter(isMessage));
    return own.length > 0 ? own : shippedMessagesNamed(given, this.#shipped.filter(isMessage));
  }

  /** The messages that a name can mean or, if there are none, the enums and services. */
  named(given: string): TypeEntry[] {
    const choices = [typesNamed(given, this.#own), this.messagesNamed(given), typesNamed(given, this.#shipped)];
    return choices.find(({ length }) => length > 0) ?? [];
  }

  /** A suggestion to end an error with, or "". */
  similar(given: string): string {
    const names = new Set([...this.#own, ...this.#shipped].filter(isMessage).map(({ typeName }) => typeName));
    return didYouMean(given, [...names].sort(), (name) => name.slice(name.lastIndexOf(".") + 1));
  }

  /** The generated codecs would slow every start, and save little: JSON costs far more than decoding. */
  async loadType(given: string): Promise<MessageClass> {
    const matches = this.messagesNamed(given);
    if (matches.length > 1) {
      throw new UsageError(
        `${given} could be ${matches.map(({ typeName }) => typeName).join(" or ")}: give the full name`,
      );
    }
    // The well-known types are not listed, and go by their full names.
    const schema = await (matches[0]?.load() ?? loadShippedSchema(given.replace(/^\./, "")));
    if (schema?.kind === "message") return fromSchema(schema);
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
