// Finds types by a full or a short name. A type's schema file is loaded only when it is wanted.
import type { DescEnum, DescMessage, DescService, Registry } from "@bufbuild/protobuf";
import { catalog } from "../gen/catalog.js";
import { shippedMessagesNamed, type TypeName, typesNamed } from "./type-names.js";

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

/** The types of the user's own registry, and then tfproto's. */
export class TypeIndex {
  readonly #shipped = shippedEntries();
  readonly #own: TypeEntry[];

  constructor(readonly own?: Registry) {
    this.#own = own ? entriesOf(own) : [];
  }

  /** The user's own types, or tfproto's if there is no registry. */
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

  /** The full name of every message, sorted. */
  get messageNames(): string[] {
    return [...new Set([...this.#own, ...this.#shipped].filter(isMessage).map(({ typeName }) => typeName))].sort();
  }
}
