/** What the caller's user calls each option, for the errors and warnings that say how to go on. */
export type OptionNames = Readonly<Record<"names" | "features" | "decimalComma" | "keepFormulas", string>>;
