// The modules that vite.config.ts makes.

declare module "virtual:packages" {
  /** Each protobuf package, the names of its messages within it, and a way to load its classes. */
  export const packages: { name: string; messages: string[]; load(): Promise<Record<string, unknown>> }[];
  /** The messages that a name can mean, by the rule that `tfproto cat` follows. */
  export function shippedMessagesNamed<Type extends { typeName: string; name: string }>(
    given: string,
    messages: readonly Type[],
  ): Type[];
}

declare module "virtual:float-text" {
  /** The number with the fewest digits that gives back this 32-bit float, as the command prints it. */
  export function shortestFloat(value: number): number;
}
