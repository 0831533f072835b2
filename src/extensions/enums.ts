import { describe } from "../wire/errors.js";

/** An enum object: one of ours, or a TypeScript `enum` from a user's own schema. */
export type EnumObject = Readonly<Record<string, number | string>>;

function declaredValues(values: EnumObject, number: number): [string, number][] {
  if (typeof number !== "number") throw new TypeError(`expected an enum's number, got ${describe(number)}`);
  const declared = Object.entries(values ?? {}).filter(
    (entry): entry is [string, number] => typeof entry[1] === "number",
  );
  if (declared.length === 0) throw new TypeError(`expected an enum such as DataType, got ${describe(values)}`);
  return declared;
}

/** The key for `number` (the first, if it has aliases), or undefined if the enum does not declare it. */
export function enumKey<Enum extends EnumObject>(values: Enum, number: number): (keyof Enum & string) | undefined {
  return declaredValues(values, number).find(([, value]) => value === number)?.[0];
}

/** `number` if the enum declares it, and otherwise the enum's default, as prost's getters give. */
export function enumOrDefault<Enum extends EnumObject>(
  values: Enum,
  number: number,
): Extract<Enum[keyof Enum], number> {
  const declared = declaredValues(values, number);
  return (declared.find(([, value]) => value === number) ?? declared[0])[1] as Extract<Enum[keyof Enum], number>;
}
