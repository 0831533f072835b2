import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Example } from "tfproto/mini/tensorflow";
import { fromExample } from "tfproto/tfrecord";
import { expect, test } from "vitest";
import { openPictureFolder, pictureExamples } from "../../src/dataset/pictures/folder.js";
import { collect, fixture } from "../support/helpers.js";
import { tempDir } from "../support/temp-dir.js";

/** 16 wide and 8 high. */
const JPEG = Buffer.from(fixture("images/pets.jpg"));
/** 3 wide and 2 high, from TensorFlow's `encode_png`. */
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAIAAAASFvFNAAAAF0lEQVQImWNkYGRiZmZmZmZm4eTkhLAAAo4ASI3rOgwAAAAASUVORK5CYII=",
  "base64",
);

const SPEC = {
  "image/filename": { kind: "string" },
  "image/format": { kind: "string" },
  "image/width": { kind: "int32" },
  "image/height": { kind: "int32" },
  "image/class/text": { kind: "string", default: "none" },
  "image/class/label": { kind: "int32", default: -1 },
  "image/encoded": { kind: "bytes" },
};

function folderOf(files) {
  const folder = tempDir();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

async function rowsIn(folder) {
  const payloads = await collect(pictureExamples(await openPictureFolder(folder)));
  return payloads.map((payload) => Object.values(fromExample(Example.fromBinary(payload), SPEC)));
}

test("each picture takes its class from the first folder, and its format from its content", async () => {
  const withTrailer = Buffer.concat([JPEG, Buffer.from("a camera's video")]);
  const folder = folderOf({
    "dog/old/b.jpg": PNG,
    "cat/a.JPG": JPEG,
    "cat/.DS_Store": "x",
    ".cache/c.txt": "x",
    "cow/.keep": "",
    "loose.jpeg": withTrailer,
  });
  expect((await openPictureFolder(folder)).classes).toEqual(["cat", "cow", "dog"]);
  expect(await rowsIn(folder)).toEqual([
    ["cat/a.JPG", "jpeg", 16, 8, "cat", 0, new Uint8Array(JPEG)],
    ["dog/old/b.jpg", "png", 3, 2, "dog", 2, new Uint8Array(PNG)],
    ["loose.jpeg", "jpeg", 16, 8, "none", -1, new Uint8Array(withTrailer)],
  ]);
});

test.each([
  ["text", "notes", "not a JPEG or PNG picture"],
  ["an empty file", "", "the file is empty"],
  ["a GIF", "GIF89a......", "it is a GIF file"],
  ["a PNG with a changed pixel", PNG.map((byte, at) => (at === 45 ? byte ^ 1 : byte)), "checksum"],
])("%s is an error that names the file", async (_, bytes, reason) => {
  await expect(rowsIn(folderOf({ "cat/a.png": bytes }))).rejects.toThrow(new RegExp(`cat/a.png: .*${reason}`));
});

test("a picture is refused wherever it is cut", async () => {
  const folder = tempDir();
  for (const picture of [PNG, JPEG]) {
    for (let size = picture.length - 1; size > 0; size -= 7) {
      writeFileSync(join(folder, "a"), picture.subarray(0, size));
      await expect(rowsIn(folder), `cut at ${size}`).rejects.toThrow(/a: (a damaged|not a JPEG)/);
    }
  }
});

test("a folder with no pictures, or with a link that leads nowhere, is refused", async () => {
  await expect(openPictureFolder(tempDir())).rejects.toThrow("has no pictures");
  const folder = folderOf({ "a.png": PNG });
  symlinkSync("gone", join(folder, "b.png"));
  await expect(openPictureFolder(folder)).rejects.toThrow("b.png: cannot be read");
});
