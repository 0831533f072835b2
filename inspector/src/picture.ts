import { el } from "./dom.js";

/** Only formats that cannot hold a script, so no SVG. */
const FORMATS: [start: RegExp, type: string][] = [
  [/^\x89PNG/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
];

/** The bytes as a picture, or undefined if they are none. */
export function picture(bytes: Uint8Array, alt: string): HTMLImageElement | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const type = FORMATS.find(([pattern]) => pattern.test(start))?.[1];
  if (!type) return undefined;
  const src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  const loaded = (): void => {
    URL.revokeObjectURL(src);
    image.classList.toggle("tiny", image.naturalHeight < 64);
  };
  const image = el("img", { src, alt, onload: loaded, onerror: loaded });
  return image;
}
