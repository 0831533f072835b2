import type { OpenFile } from "./job.js";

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
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

/** All the files of a drop, those inside folders included. */
export async function droppedFiles({ items }: DataTransfer): Promise<OpenFile[]> {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    const source = item.getAsFile();
    return entry ? filesIn(entry) : source ? [{ name: source.name, source }] : [];
  });
  return (await Promise.all(found)).flat();
}
