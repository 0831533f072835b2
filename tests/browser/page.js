// Runs in the page, and in a Worker.
import { readDelimitedStream, writeDelimitedStream } from "tfproto";
import { GraphExecutionTrace } from "tfproto/tensorflow";
import { RecordWriter, readRecords } from "tfproto/tfrecord";

async function collect(items) {
  const found = [];
  try {
    for await (const item of items) found.push(item);
  } catch (error) {
    return { found, error: error.code || error.name };
  }
  return { found };
}

async function opNames(source, options) {
  const { found, error } = await collect(readDelimitedStream(GraphExecutionTrace, source, options));
  return error ?? found.map((trace) => GraphExecutionTrace.toJson(trace).opName);
}

async function written(write) {
  const chunks = [];
  await write(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
}

// Tried while the script loads: code that the test driver starts is exempt from the page's policy.
const canEval = (() => {
  try {
    return Function("return true")();
  } catch {
    return false;
  }
})();

globalThis.checks = {
  environment: () => ({ canEval, process: typeof process, Buffer: typeof Buffer }),
  fetch: async (url) => opNames(await fetch(url)),
  blob: async (url) => opNames(await (await fetch(url)).blob()),
  async withoutAsyncIterator(url) {
    delete ReadableStream.prototype[Symbol.asyncIterator];
    delete ReadableStream.prototype.values;
    return opNames((await fetch(url)).body);
  },
  worker: (url) =>
    new Promise((resolve, reject) => {
      Object.assign(new Worker("/page.js", { type: "module" }), {
        onmessage: ({ data }) => resolve(data),
        onerror: reject,
      }).postMessage(url);
    }),
  abort: async (url) => opNames(await fetch(url), { signal: AbortSignal.timeout(200) }),
  async stopEarly(url) {
    for await (const trace of readDelimitedStream(GraphExecutionTrace, await fetch(url))) return trace.opName;
  },
  writeBack: (url) =>
    written(async (sink) =>
      writeDelimitedStream(GraphExecutionTrace, readDelimitedStream(GraphExecutionTrace, await fetch(url)), sink),
    ),
  async records(url) {
    const { found, error } = await collect(readRecords(await fetch(url)));
    return [found.length, error];
  },
  compress: (url) =>
    written(async (sink) => {
      const writer = new RecordWriter(sink, { compression: "gzip" });
      for await (const payload of readRecords(await fetch(url))) await writer.write(payload);
      await writer.close();
    }),
};

if (!globalThis.document) globalThis.onmessage = async ({ data }) => postMessage(await globalThis.checks.fetch(data));
