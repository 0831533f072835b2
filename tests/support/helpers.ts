import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
/** Real files and large inputs that are not part of the repository. */
export const referenceFolder = process.env.TFPROTO_REFERENCE ?? join(root, "../shared");
export const fixturePath = (name) => join(root, "tests/fixtures", name);
export const fixture = (name) => new Uint8Array(readFileSync(fixturePath(name)));
export const fixtureText = (name) => readFileSync(fixturePath(name), "utf8");
export const fixtureJson = (name) => JSON.parse(fixtureText(name));

/** Every file below a fixture folder, by its path from that folder. */
export const fixtureNames = (folder) =>
  readdirSync(fixturePath(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(fixturePath(folder), join(entry.parentPath, entry.name)))
    .sort();

/** A fixture folder as `{ name, source }` pairs. */
export const fixtureFiles = (folder) =>
  fixtureNames(folder).map((name) => ({ name, source: fixture(`${folder}/${name}`) }));

export const fromHex = (text) => new Uint8Array(Buffer.from(text, "hex"));
export const toHex = (bytes) => Buffer.from(bytes).toString("hex");
export const toBase64 = (bytes) => Buffer.from(bytes).toString("base64");
export const utf8 = (text) => new TextEncoder().encode(text);
export const concat = (...parts) => new Uint8Array(Buffer.concat(parts));

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** The items before a failure, and the failure. */
export async function collectUntilError(iterable) {
  const items = [];
  try {
    for await (const item of iterable) items.push(item);
  } catch (error) {
    return { items, error };
  }
  return { items, error: undefined };
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

/** Chunks from a producer that overwrites each one with the next. */
export function* reusedChunks(bytes, size) {
  const chunk = new Uint8Array(size);
  for (let at = 0; at < bytes.length; at += size) {
    const part = bytes.subarray(at, at + size);
    chunk.set(part);
    yield chunk.subarray(0, part.length);
    chunk.fill(0xff);
  }
}

export function memorySink() {
  const chunks = [];
  const state = { chunks, closed: false, bytes: () => concat(...chunks) };
  const sink = new WritableStream({
    write: (chunk) => void chunks.push(chunk),
    close() {
      state.closed = true;
    },
  });
  return Object.assign(state, { sink });
}

export const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** A value as the `*.expected.json` files spell it. */
export function asExpected(value) {
  if (value instanceof Uint8Array) return toBase64(value);
  return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? `${value}` : value;
}

/** Options that gather warnings in `warnings`. */
export function listening(options = {}) {
  const warnings = [];
  return { ...options, warnings, onWarning: (warning) => warnings.push(warning) };
}

/** Seeded bytes that do not compress. */
export function noise(length, seed = 1) {
  return new Uint8Array(createHash("shake128", { outputLength: length }).update(`${seed}`).digest());
}
