// What a short name of a type means.

export interface TypeName {
  /** The full name, such as `tensorflow.NodeDef.ExperimentalDebugInfo`. */
  readonly typeName: string;
  /** The name within its package, such as `NodeDef.ExperimentalDebugInfo`. */
  readonly name: string;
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

/** Serving's messages, and those nested in XLA's, reuse common names such as `Input` and `Entry`. */
function givesWay({ typeName, name }: TypeName): boolean {
  return typeName.startsWith("tensorflow.serving.") || (typeName.startsWith("xla.") && name.includes("."));
}

/** `typesNamed`, for the messages that tfproto ships. A message that gives way is meant only if no single other is. */
export function shippedMessagesNamed<Type extends TypeName>(given: string, messages: readonly Type[]): Type[] {
  const preferred = typesNamed(
    given,
    messages.filter((message) => !givesWay(message)),
  );
  return preferred.length === 1 ? preferred : typesNamed(given, messages);
}
