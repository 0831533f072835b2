declare module "virtual:packages" {
  /** Each protobuf package, the names of its messages within it, and a way to load its classes. */
  export const packages: { name: string; messages: string[]; load(): Promise<Record<string, unknown>> }[];
  /** The messages that a name can mean, by the rule that `tfproto cat` follows. */
  export function shippedMessagesNamed<Type extends { typeName: string; name: string }>(
    given: string,
    messages: readonly Type[],
  ): Type[];
}
