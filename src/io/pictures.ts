// What the header of a picture's file says. Nothing here decodes pixels.

export type PictureFormat = "png" | "jpeg" | "gif" | "webp" | "bmp";

/** Only formats that cannot hold a script, so no SVG. */
const SIGNATURES: [start: RegExp, format: PictureFormat][] = [
  [/^\x89PNG/, "png"],
  [/^\xff\xd8\xff/, "jpeg"],
  [/^GIF8[79]a/, "gif"],
  [/^RIFF.{4}WEBP/s, "webp"],
  [/^BM.{4}\0{4}/s, "bmp"],
];

/** The picture's format, which is also its file extension. Undefined if the bytes are no picture. */
export function pictureFormat(bytes: Uint8Array): PictureFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
}

/** Each of a JPEG's segments is FF, a marker, and a 16-bit length that counts itself. */
export function* jpegSegments(view: DataView): Generator<{ marker: number; start: number }> {
  for (let at = 2; at + 4 <= view.byteLength; ) {
    const marker = view.getUint8(at + 1);
    // Decoders step over stray bytes, and any number of FF bytes may come before a marker.
    if (view.getUint8(at) !== 0xff || marker === 0xff || marker === 0) at++;
    else {
      yield { marker, start: at };
      at += 2 + view.getUint16(at + 2);
    }
  }
}

/** Markers C0 to CF start a frame, apart from three that hold tables or are reserved. */
function startsFrame(marker: number): boolean {
  return marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
}

type Size = [width: number, height: number];

/** After its length, a frame's segment has the precision, the height and the width. */
function jpegSize(view: DataView): Size | undefined {
  for (const { marker, start } of jpegSegments(view)) {
    if (startsFrame(marker) && start + 9 <= view.byteLength)
      return [view.getUint16(start + 7), view.getUint16(start + 5)];
  }
  return undefined;
}

const IHDR = 0x49484452;

function pngSize(view: DataView): Size | undefined {
  return view.byteLength >= 24 && view.getUint32(12) === IHDR ? [view.getUint32(16), view.getUint32(20)] : undefined;
}

/** The size as stored, before any turn that its Exif data asks for. Throws unless it is a PNG or a JPEG. */
export function pictureSize(bytes: Uint8Array): Size {
  const format = pictureFormat(bytes);
  if (format !== "png" && format !== "jpeg") throw new TypeError("an image must be the bytes of a PNG or JPEG file");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = format === "png" ? pngSize(view) : jpegSize(view);
  if (size) return size;
  throw new TypeError(`the ${format.toUpperCase()} file is cut or damaged: it does not give its size`);
}
