// The little that a log needs to know of the files that it holds.

type Size = [width: number, height: number];

function hasText(bytes: Uint8Array, at: number, text: string): boolean {
  return String.fromCharCode(...bytes.subarray(at, at + text.length)) === text;
}

export function isWav(bytes: Uint8Array): boolean {
  return hasText(bytes, 0, "RIFF") && hasText(bytes, 8, "WAVE");
}

/** Markers C0 to CF start a frame, apart from three that hold tables or are reserved. */
function startsFrame(marker: number): boolean {
  return marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
}

/** A segment is FF, a marker and a 16-bit length. A frame's goes on with the precision, the height and the width. */
function jpegSize(view: DataView): Size {
  for (let at = 2; at + 9 <= view.byteLength && view.getUint8(at) === 0xff; ) {
    const marker = view.getUint8(at + 1);
    if (startsFrame(marker)) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    // Any number of FF bytes may come before a marker.
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  throw new TypeError("the JPEG file is cut or damaged: it does not give its size");
}

export function imageSize(image: Uint8Array): Size {
  const view = new DataView(image.buffer, image.byteOffset, image.length);
  if (image[0] === 0xff && image[1] === 0xd8) return jpegSize(view);
  if (image.length >= 24 && hasText(image, 1, "PNG") && hasText(image, 12, "IHDR"))
    return [view.getUint32(16), view.getUint32(20)];
  throw new TypeError("an image must be the bytes of a PNG or JPEG file");
}
