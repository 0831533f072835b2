// `tfproto view`: what its server gives and refuses, and the page that it opens.
import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Example } from "tfproto/mini/tensorflow";
import { toExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { tfproto } from "../support/cli.js";
import { fixturePath } from "../support/helpers.js";
import { fileWith, folderWith, useInspector } from "../support/inspector.js";
import { recordFile } from "../support/records.js";
import { startView } from "../support/view.js";

const openPage = useInspector();

test("it prints an address on 127.0.0.1 with a new token each time", async () => {
  const [first, second] = [await startView(), await startView()];
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  expect(new URL(first.url).pathname).not.toBe(new URL(second.url).pathname);
  expect((await first.ask("")).body).toContain("<title>tfproto inspector</title>");
  expect((await first.ask(new URL(first.url).pathname.slice(0, -1))).status).toBe(308);
  expect((await first.ask("files.json")).status).toBe(404);
});

test("it answers only a holder of the token who uses its own name, and only reads", async () => {
  const folder = folderWith({ "a.txt": "secret" });
  const { ask, port } = await startView(folder);
  expect(await ask("files/a.txt")).toMatchObject({ status: 200, body: "secret" });
  for (const path of ["/", "/index.html", "/files/a.txt", `/${"0".repeat(32)}/files/a.txt`])
    expect((await ask(path)).status, path).toBe(403);
  for (const [host, status] of [
    [`localhost:${port}`, 200],
    ["127.0.0.1:9000", 200],
    [`other.example:${port}`, 403],
    ["localhost.other.example", 403],
  ])
    expect((await ask("files/a.txt", { headers: { host } })).status, host).toBe(status);
  for (const method of ["PUT", "POST", "DELETE"]) expect((await ask("files/a.txt", { method })).status).toBe(405);
  expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe("secret");
});

test("it serves only what is under its path, and says which links it left out", async () => {
  const parent = folderWith({ "shared/run 1/50%#.html": "<b>in</b>", "shared-too/out.txt": "out" });
  const folder = join(parent, "shared");
  symlinkSync("../shared-too/out.txt", join(folder, "file-link"));
  symlinkSync("../shared-too", join(folder, "folder-link"));
  symlinkSync("run 1/50%#.html", join(folder, "inner-link"));
  symlinkSync(".", join(folder, "loop"));
  const { ask, listing } = await startView(folder);
  const { files, warnings } = await listing();
  expect(files.map(({ name }) => name)).toEqual(["inner-link", "run 1/50%#.html"]);
  expect(warnings).toEqual([expect.stringMatching(/^file-link: .* outside/), expect.stringMatching(/^folder-link: /)]);
  expect(await ask(`files/${encodeURIComponent(files[1].name)}`)).toMatchObject({
    body: "<b>in</b>",
    headers: { "content-type": "application/octet-stream", "x-content-type-options": "nosniff" },
  });
  const outside = encodeURIComponent(join(parent, "shared-too/out.txt"));
  const names = ["../shared-too/out.txt", "..%2fshared-too%2fout.txt", outside, "file-link", "folder-link/out.txt"];
  for (const name of [...names, "run%201", "", "%00"]) expect((await ask(`files/${name}`)).status, name).toBe(404);
  expect((await ask("../bin/tfproto.js")).status).toBe(404);
  expect((await ask("files/%ff")).status).toBe(400);
});

test("given one file, it serves none of its neighbours", async () => {
  const folder = folderWith({ "a.txt": "a", "b.txt": "b" });
  const { ask, listing } = await startView(join(folder, "a.txt"));
  expect((await listing()).files).toMatchObject([{ name: "a.txt", size: 1 }]);
  expect((await ask("files/a.txt")).body).toBe("a");
  for (const name of ["b.txt", "../b.txt", "a.txt/../b.txt"]) expect((await ask(`files/${name}`)).status).toBe(404);
});

test("it gives ranges, and refuses a file that has changed unless it is a log that grew", async () => {
  const folder = folderWith({ "data.bin": "0123456789", "events.out.tfevents.1": "0123456789" });
  const { ask, listing } = await startView(folder);
  const { files } = await listing();
  const range = ({ name, version }, bytes) =>
    ask(`files/${name}`, { headers: { range: `bytes=${bytes}`, "if-match": `"${version}"` } });
  expect(await range(files[0], "2-4")).toMatchObject({
    status: 206,
    body: "234",
    headers: { "content-range": "bytes 2-4/10" },
  });
  expect((await range(files[0], "-2")).body).toBe("89");
  expect((await range(files[0], "10-")).status).toBe(416);
  for (const { name } of files) appendFileSync(join(folder, name), "more");
  expect((await range(files[0], "2-4")).status).toBe(412);
  expect((await range(files[1], "2-4")).body).toBe("234");
});

test("it neither lists nor serves a hidden file or folder, by its name or through a link", async () => {
  const hidden = [".env", ".git/config", "run/.secret", "run/.cache/a.txt"];
  const parent = folderWith(Object.fromEntries([...hidden, "run/a.txt"].map((name) => [`.project/${name}`, "text"])));
  const folder = join(parent, ".project");
  symlinkSync(".env", join(folder, "file-link"));
  symlinkSync(".git", join(folder, "folder-link"));
  const { ask, listing } = await startView(folder);
  expect((await listing()).files.map(({ name }) => name)).toEqual(["run/a.txt"]);
  expect((await ask("files/run/a.txt")).status).toBe(200);
  for (const name of [...hidden, "%2eenv", "file-link", "folder-link/config"])
    expect((await ask(`files/${name}`)).status, name).toBe(404);
  expect((await (await startView(join(folder, ".env"))).ask("files/.env")).body).toBe("text");
});

test("it answers ranges as RFC 9110 says", async () => {
  const { ask } = await startView(folderWith({ a: "0123456789", empty: "" }));
  const answer = async (name, range, headers, method) => {
    const reply = await ask(`files/${name}`, { method, headers: { range, ...headers } });
    return [reply.status, reply.headers["content-range"], reply.status === 416 ? "" : reply.body];
  };
  const whole = [200, undefined, "0123456789"];
  for (const [range, expected] of [
    ["bytes=-48", [206, "bytes 0-9/10", "0123456789"]],
    ["bytes=8-99", [206, "bytes 8-9/10", "89"]],
    ["Bytes=0-0", [206, "bytes 0-0/10", "0"]],
    ["bytes=-0", [416, "bytes */10", ""]],
    ["bytes=10-12", [416, "bytes */10", ""]],
    ["bytes=5-2", whole],
    ["bytes=0-1,4-5", whole],
    ["lines=0-1", whole],
  ])
    expect(await answer("a", range), range).toEqual(expected);
  expect(await answer("empty", "bytes=-5")).toEqual([200, undefined, ""]);
  expect(await answer("empty", "bytes=0-")).toEqual([416, "bytes */0", ""]);
  const { etag } = (await ask("files/a")).headers;
  expect(await answer("a", "bytes=1-2", { "if-range": etag })).toEqual([206, "bytes 1-2/10", "12"]);
  expect(await answer("a", "bytes=1-2", { "if-range": '"other"' })).toEqual(whole);
  expect(await answer("a", "bytes=1-2", {}, "HEAD")).toEqual([200, undefined, ""]);
});

test("given a checkpoint's prefix or its index, it shows that checkpoint and serves no other", async () => {
  for (const name of ["ckpt-9", "ckpt-9.index"]) {
    const { listing, ask, url } = await startView(join(fixturePath("checkpoints/training"), name));
    expect((await listing()).files.map(({ name }) => name)).toEqual(["ckpt-9.data-00000-of-00001", "ckpt-9.index"]);
    expect((await ask("files/ckpt-10.index")).status).toBe(404);
    await (await openPage({ url })).page.getByRole("heading", { name: "ckpt-9.index" }).waitFor();
  }
});

test("a missing path, a busy port and a bad port each get a plain error", async () => {
  const { port } = await startView();
  expect(tfproto("view nowhere")).toMatchObject({ status: 1, err: "tfproto: nowhere: no such file or directory\n" });
  expect(tfproto(`view --port ${port}`)).toMatchObject({ status: 1, err: expect.stringContaining("already in use") });
  expect(tfproto("view --port 70000").status).toBe(2);
});

test("the page opens the path", async () => {
  const { url } = await startView(fixturePath("graphs/saved_model"));
  await (await openPage({ url })).shows("serving_default");
});

test("the page reads a large shard by range, and names a change, a deletion and a stopped server", async () => {
  const row = (id) => Example.toBinary(toExample({ id: BigInt(id), padding: new Uint8Array(2000) }));
  const bytes = await recordFile(Array.from({ length: 3000 }, (_, id) => row(id)));
  const path = fileWith("train.tfrecord", bytes);
  const { url, child } = await startView(path);
  const { page, shows, click, settled } = await openPage({ url });
  const statuses = new Set();
  page.on("response", (response) => response.url().includes("/files/") && statuses.add(response.status()));
  const reopen = async () => {
    await page.reload();
    await shows("of 3,000");
    await settled();
  };
  await reopen();
  expect([...statuses]).toEqual([206]);

  writeFileSync(path, bytes);
  await click("Next");
  await shows("has changed on disk");

  await reopen();
  rmSync(path);
  await click("Next");
  await shows("has been moved or deleted");

  writeFileSync(path, bytes);
  await reopen();
  child.kill();
  await once(child, "exit");
  await click("Next");
  await shows("tfproto view has stopped");
});
