import { pictureFormat } from "../../../src/io/pictures.js";
import { el } from "./dom.js";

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
