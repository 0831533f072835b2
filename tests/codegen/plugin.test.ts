// Runs the plugin on a small schema with what TensorFlow's lacks, and runs its output. Protobuf-ES gives the expected bytes.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as pb from "@bufbuild/protobuf";
import { buildSync } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { fromHex, root, thrownBy, toHex } from "../support/helpers.js";
import { run } from "../support/tools.js";

const work = join(root, ".cache/codegen-test");
const generated = (path) => readFileSync(join(work, path), "utf8");
const made = {};

beforeAll(async () => {
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work, { recursive: true });
  const opt = ["target=ts", "import_extension=js"];
  const plugins = [
    { local: join(root, "node_modules/.bin/protoc-gen-es"), opt },
    { local: [process.execPath, "--import", "tsx", "codegen/plugin.ts"], opt: [...opt, "library=../../src"] },
  ].map((plugin) => ({ ...plugin, out: work, strategy: "all" }));
  const template = JSON.stringify({ version: "v2", plugins });
  run(join(root, "node_modules/.bin/buf"), ["generate", "tests/codegen/schema", "--template", template], { cwd: root });

  const entries = ["full", "mini", "decode", "schema"].map((kind) => `export * as ${kind} from "./${kind}/shop.js";`);
  writeFileSync(join(work, "all.ts"), [...entries, 'export { catalog } from "./catalog.js";'].join("\n"));
  const outfile = join(work, "all.mjs");
  buildSync({ entryPoints: [join(work, "all.ts")], outfile, bundle: true, format: "esm", packages: "external" });
  Object.assign(made, await import(/* @vite-ignore */ outfile));
});

test("every kind of field is written and read as Protobuf-ES does it", () => {
  const { full, mini, decode, schema } = made;
  for (const payment of [
    { case: "card", value: "4242" },
    { case: "token", value: Uint8Array.of(1) },
  ]) {
    const order = pb.create(schema.OrderSchema, {
      URL: "u",
      payment,
      lines: [{ count: -3 }],
      byId: { "-9007199254740993": { count: 1 } },
      byFlag: { true: "yes" },
      ids: [1n, -1n],
      weights: [0.5],
      codes: [2 ** 32 - 1],
      rank: 0,
      isGift: false,
      item: { sizes: [1, 2], note: { text: "t" } },
      constructor$: "c",
    });
    const bytes = pb.toBinary(schema.OrderSchema, order);
    expect(toHex(mini.Order.toBinary(order))).toBe(toHex(bytes));
    expect(decode.Order.fromBinary(bytes)).toEqual(order);
    expect(mini.Order.clone(order)).toEqual(order);
    for (const options of [{}, { useProtoFieldName: true, alwaysEmitImplicit: true }]) {
      const text = pb.toJsonString(schema.OrderSchema, order, options);
      expect(full.Order.toJsonString(order, options)).toBe(text);
      expect(full.Order.fromJsonString(text)).toEqual(order);
    }
  }
});

test("an error gives a field its name in the schema, however odd", () => {
  const pathOf = (hex) => thrownBy(() => made.decode.Order.fromBinary(fromHex(hex))).path;
  expect(["0a01ff", "6a01ff", "1a001a0108"].map(pathOf)).toEqual([
    "shop.Order.URL",
    "shop.Order.constructor",
    "shop.Order.lines[1].count",
  ]);
});

test("proto2 has its defaults, its closed enums and its required fields", () => {
  const { Order } = made.mini;
  const { item } = Order.fromBinary(fromHex("62020809"));
  expect([item.size, item.$unknown]).toEqual([2, [{ no: 1, wireType: 0, data: Uint8Array.of(9) }]]);
  expect(() => Order.toBinary(Order.create({ item: { note: {} } }))).toThrow(/item.note.text: .* required field/);
});

test("a service is in the schema entry alone, and a file that only forwards makes no entry", () => {
  expect(made.schema.Till.method.place.input).toBe(made.schema.OrderSchema);
  expect([made.full, made.mini, made.decode].map(Object.keys)).toEqual(Array(3).fill(["Order", "Order_Line"]));
  expect(readdirSync(join(work, "full")).sort()).toEqual(["shop.ts", "stock.ts"]);
});

test("the catalog lists each file's messages, enums and services", () => {
  expect(made.catalog.map(([, ...names]) => names).sort()).toEqual([
    ["shop", [], [], ["Till"]],
    ["shop", ["Order", "Order.Line"], [], []],
    ["stock", ["Item", "Item.Note"], ["Size"], []],
  ]);
});

test("the bulk loops are chosen by a field's type", () => {
  const code = generated("shop_mini.ts");
  for (const call of ["readBulkInt64(r, m.ids)", "writeBulkFloat(w, 66, m.weights)", "readPacked(r, tag, m.codes"]) {
    expect(code).toContain(call);
  }
});

test("each kind of class carries the schema's comment", () => {
  for (const path of ["shop_mini.ts", "shop_decode.ts", "full/shop.ts"]) {
    expect(generated(path)).toContain(
      " * What a customer asked for. A comment may hold *\\/ safely.\n */\nexport const Order:",
    );
  }
});
