// Each folder in api/ is the record of a release. Nothing writes to it, and all that it holds must still be there.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { program } from "../../src/cli/program.js";
import { root } from "../support/helpers.js";
import { breaksSince, sectionsOf } from "../support/released.js";

const releases = readdirSync(join(root, "api")).filter((name) => /^\d/.test(name));
const recordOf = (release, part) => readFileSync(join(root, "api", release, `${part}.txt`), "utf8");

const exceptions = {
  /** Programs call these and never implement them, so their methods may take more. */
  givenByUs: ["MiniClass", "MessageClass", "FileSource", "ShardedWriter"],
  /** Programs only read these, so a new member breaks nothing. */
  mayGainMembers: ["KindArrays", "KindValues", "Inspection"],
};

test("there is a record of the first release", () => {
  expect(releases).toContain("0.1.0");
});

describe.each(releases)("since %s", (release) => {
  test("no import path is gone", () => {
    const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    expect(Object.keys(exports)).toEqual(expect.arrayContaining(sectionsOf(recordOf(release, "library")).get("paths")));
  });

  test("no export is gone or narrowed", () => {
    expect(breaksSince(recordOf(release, "library"), exceptions)).toEqual([]);
  });

  test("no generated name is gone", async () => {
    for (const [entry, names] of sectionsOf(recordOf(release, "generated"))) {
      const full = await import(/* @vite-ignore */ entry);
      const mini = await import(/* @vite-ignore */ entry.replace("/", "/mini/"));
      expect(names.filter((name) => !(full[name] && full[`${name}Schema`] && mini[name]))).toEqual([]);
    }
  });

  test("each command takes the arguments, flags and choices that it took", () => {
    for (const block of recordOf(release, "cli")
      .trimEnd()
      .split(/\n(?=tfproto )/)) {
      const [usage, ...flags] = block.split("\n");
      const [, name, , ...released] = usage.split(" ");
      const { registeredArguments, options } = program.commands.find((command) => command.name() === name);
      for (const [n, { required }] of registeredArguments.entries())
        expect(!required || released[n]?.startsWith("<"), usage).toBe(true);
      for (const [n, argument] of released.entries())
        expect(argument.includes("...") ? registeredArguments[n].variadic : n in registeredArguments, usage).toBe(true);
      for (const line of flags) {
        const [, short, long, value, choices] = /^ +(?:(-\w), )?(--[\w-]+)( <\w+>)?(?: (.*))?$/.exec(line);
        const option = options.find((each) => each.long === long);
        expect(option, `${name} ${long}`).toMatchObject({ required: Boolean(value), ...(short && { short }) });
        if (option.argChoices) expect(option.argChoices).toEqual(expect.arrayContaining(choices.split("|")));
      }
    }
  });
});

test("the check sees what is gone, and what is narrowed", () => {
  const wider = [
    ["function parseIndex(", "function readIndex("],
    ["createEventWriter(directory: string)", "createEventWriter(directory: string | number)"],
    ['"gzip" | "zlib"', '"gzip" | "zlib" | "snappy"'],
    ["    batchSize?:", "    dropRemainder?:"],
    ["scalar(tag: string,", "scalar(tag: string | symbol,"],
  ];
  const record = wider.reduce((text, [was, now]) => text.replace(was, now), recordOf("0.1.0", "library"));
  const breaks = breaksSince(record, exceptions).join("\n");
  for (const name of ["readIndex", "createEventWriter", "Compression", "ReadColumnsOptions", "value.scalar"])
    expect(breaks).toContain(name);
});
