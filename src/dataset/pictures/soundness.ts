// Finds the damage that shows without decoding a picture, such as that of a download that stopped early.
import { crc32 } from "node:zlib";
import { jpegSegments, pictureFormat, pictureSize } from "../../io/pictures.js";

const PNG_SIGNATURE = "89504e470d0a1a0a";
/** A PNG's chunk is a 32-bit size, a type of four letters, the data, and a CRC-32 of the type and the data. */
const CHUNK_FRAMING_BYTES = 12;
const START_OF_SCAN = 0xda;
const END_OF_IMAGE = Buffer.of(0xff, 0xd9);

function pngFault(bytes: Buffer): string | undefined {
  if (bytes.toString("hex", 0, 8) !== PNG_SIGNATURE) return "its signature is damaged";
  let hasPixels = false;
  for (let at = 8; at + CHUNK_FRAMING_BYTES <= bytes.length; ) {
    const end = at + CHUNK_FRAMING_BYTES + bytes.readUInt32BE(at);
    if (end > bytes.length) break;
    const type = bytes.toString("latin1", at + 4, at + 8);
    // Decoders skip a damaged chunk whose type starts in lower case, which holds no part of the picture.
    const isIntact = /^[a-z]/.test(type) || crc32(bytes.subarray(at + 4, end - 4)) === bytes.readUInt32BE(end - 4);
    if (!isIntact) return `the checksum of its chunk at byte ${at} is wrong`;
    if (type === "IEND") return hasPixels ? undefined : "it has no pixels";
    hasPixels ||= type === "IDAT";
    at = end;
  }
  return "it is cut short";
}

/** A JPEG has no checksum. Its end marker cannot occur within a scan, and cameras may put more data after it. */
function jpegFault(bytes: Buffer): string | undefined {
  for (const { marker, start } of jpegSegments(new DataView(bytes.buffer, bytes.byteOffset, bytes.length))) {
    if (marker === START_OF_SCAN) return bytes.includes(END_OF_IMAGE, start) ? undefined : "it is cut short";
  }
  return "it has no pixels, and may be cut short";
}

export interface PictureFacts {
  readonly format: "png" | "jpeg";
  readonly width: number;
  readonly height: number;
}

/** Goes by the content, and never by a name. Throws unless it is a sound PNG or JPEG. */
export function checkPicture(picture: Uint8Array): PictureFacts {
  const format = pictureFormat(picture);
  if (format !== "png" && format !== "jpeg") {
    const found = picture.length === 0 ? "the file is empty" : format && `it is a ${format.toUpperCase()} file`;
    throw new Error(`not a JPEG or PNG picture${found ? `: ${found}` : ""}`);
  }
  const bytes = Buffer.from(picture.buffer, picture.byteOffset, picture.length);
  const fault = format === "png" ? pngFault(bytes) : jpegFault(bytes);
  if (fault) throw new Error(`a damaged ${format.toUpperCase()} picture: ${fault}`);
  const [width, height] = pictureSize(picture);
  if (width === 0 || height === 0)
    throw new Error(`a damaged ${format.toUpperCase()} picture: its size is ${width}×${height}`);
  return { format, width, height };
}
