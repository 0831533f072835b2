// What a short name of a type means. It imports nothing, so that a page's build can take it as it is.

export interface TypeName {
  /** The full name, such as `tensorflow.NodeDef.ExperimentalDebugInfo`. */
  readonly typeName: string;
  /** The name within its package, such as `NodeDef.ExperimentalDebugInfo`. */
  readonly name: string;
}

/**
 * What each release after 0.1.0 added, oldest first: packages, and messages with all that is nested in them.
 * A test holds this to the schema that was released.
 */
const ADDITIONS: readonly (readonly string[])[] = [
  [
    "object_detection",
    "tensorflow.serving",
    "xla.AxisRefProto",
    "xla.BufferAssignmentProto.PeakBuffers",
    "xla.CubScanOptions",
    "xla.GemmPerfTable",
    "xla.GemmPerfTableEntry",
    "xla.GemmPerfTableEntryValues",
    "xla.HloInputs.LiteralDescriptor",
    "xla.MemoryUsageReportProto",
    "xla.MeshAxesReplicaGroupListProto",
    "xla.MeshProto",
    "xla.NamedShardingProto",
    "xla.NewerOriginalArrayProto",
    "xla.OriginalValueElementProto",
    "xla.OriginalValueRecoveryTableProto",
    "xla.Payload",
    "xla.SparsityConfig",
    "xla.TagMetric",
    "xla.WhileLoopBackendConfig.DynamicVariable",
    "xla.WhileLoopBackendConfig.KnownInductionVariable",
    "xla.WhileLoopBackendConfig.KnownInitStep",
  ],
];

/** The release that brought a message, counted from 0. */
export function releaseOf(typeName: string): number {
  const holds = (scope: string): boolean => `${typeName}.`.startsWith(`${scope}.`);
  return ADDITIONS.findLastIndex((scopes) => scopes.some(holds)) + 1;
}

/** The types that a name can mean: by its full name, else by its name within its package, else by a dotted ending. */
export function typesNamed<Type extends TypeName>(given: string, types: readonly Type[]): Type[] {
  const wanted = given.replace(/^\./, "");
  const endingAlike = types.filter(
    ({ typeName, name }) => `.${typeName}`.endsWith(`.${wanted}`) || name.replaceAll(".", "_") === wanted,
  );
  const byFullName = endingAlike.filter(({ typeName }) => typeName === wanted);
  const byName = endingAlike.filter(({ name }) => name === wanted || name.replaceAll(".", "_") === wanted);
  return [byFullName, byName].find(({ length }) => length > 0) ?? endingAlike;
}

/** `typesNamed`, for the messages that tfproto ships. A name that meant one message in a release still means it. */
export function shippedMessagesNamed<Type extends TypeName>(given: string, messages: readonly Type[]): Type[] {
  const matches = typesNamed(given, messages);
  if (matches[0]?.typeName === given.replace(/^\./, "")) return matches;
  for (let release = 0; release < ADDITIONS.length; release++) {
    const released = messages.filter(({ typeName }) => releaseOf(typeName) <= release);
    const earlier = typesNamed(given, released);
    if (earlier.length === 1) return earlier;
  }
  return matches;
}
