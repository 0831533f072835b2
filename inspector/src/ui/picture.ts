import { el } from "./dom.js";

/** Only formats that cannot hold a script, so no SVG. */
const FORMATS: [start: RegExp, format: string][] = [
  [/^\x89PNG/, "png"],
  [/^\xff\xd8\xff/, "jpeg"],
  [/^GIF8[79]a/, "gif"],
  [/^RIFF.{4}WEBP/s, "webp"],
  [/^BM.{4}\0{4}/s, "bmp"],
];

/** The picture's format, which is also its file extension. Undefined if the bytes are no picture. */
export function pictureFormat(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return FORMATS.find(([pattern]) => pattern.test(start))?.[1];
}

/** The bytes as a picture, or undefined if they are none. */
export function picture(bytes: Uint8Array, alt: string): HTMLImageElement | undefined {
  const format = pictureFormat(bytes);
  if (!format) return undefined;
  const src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: `image/${format}` }));
  const settle = ({ type }: Event): void => {
    URL.revokeObjectURL(src);
    if (type === "error") image.alt = `${alt}: a damaged ${format.toUpperCase()} picture`;
    else if (image.naturalHeight < 64) {
      image.classList.add("tiny");
      image.style.setProperty("--ratio", `${image.naturalWidth / image.naturalHeight}`);
    }
  };
  const image = el("img", { src, alt });
  for (const type of ["load", "error"]) image.addEventListener(type, settle);
  return image;
}
