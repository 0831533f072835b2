import type { OpenFile } from "../files/open-file.js";

async function filesIn(entry: FileSystemEntry): Promise<OpenFile[]> {
  if (entry.isFile) {
    const source = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), source }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: OpenFile[] = [];
  // A folder comes in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const file of (await Promise.all(batch.map(filesIn))).flat()) files.push(file);
  }
}

/** All the files of a drop, those inside folders included. */
async function droppedFiles({ items }: DataTransfer): Promise<OpenFile[]> {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    const source = item.getAsFile();
    return entry ? filesIn(entry) : source ? [{ name: source.name, source }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Takes files that are dropped anywhere on the page. Dragged text, and the page's own pictures, are left alone. */
export function onDrop(open: (files: Promise<OpenFile[]>) => unknown): void {
  // A browser offers a dragged picture as a file, so only the drag's start tells it from one.
  let isFromPage = false;
  const bringsFiles = ({ dataTransfer }: DragEvent): boolean => !isFromPage && !!dataTransfer?.types.includes("Files");
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle("dragging", isOn);
  document.addEventListener("dragstart", () => {
    isFromPage = true;
  });
  // If the dragged element is removed meanwhile, no `dragend` arrives. The pointer reports no moves during a drag.
  for (const type of ["dragend", "pointermove"]) {
    document.addEventListener(type, () => {
      isFromPage = false;
    });
  }
  document.addEventListener("dragover", (event) => {
    if (highlight(bringsFiles(event))) event.preventDefault();
  });
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer || !bringsFiles(event)) return;
    event.preventDefault();
    open(droppedFiles(event.dataTransfer));
  });
}
