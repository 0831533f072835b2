// The first non-finite op with its source line, then the traces.
import { type EagerOutput, firstNonFinite, readTraces, type TensorFacts, type Trace } from "tfproto/tfdbg";
import { type Child, el, muted, shapeText } from "../dom.js";
import { type OpenFile, paced } from "../files.js";
import type { Job } from "../job.js";
import { Pager, skipping } from "../pager.js";
import { table } from "../table.js";

function health({ nonFinite, nan, negativeInfinity, positiveInfinity }: TensorFacts): Child {
  if (!nonFinite) return muted(nonFinite === null ? "not recorded" : "finite");
  const counts = Object.entries({ NaN: nan, "−∞": negativeInfinity, "+∞": positiveInfinity }).filter(
    ([, count]) => count,
  );
  return el("strong", { className: "bad" }, counts.map(([name, count]) => `${count} ${name}`).join(", ") || "NaN or ∞");
}

function finding(found: Trace | EagerOutput): HTMLElement {
  const { opName, opType, graphName, traceIndex, source } = found;
  const where =
    traceIndex === null ? ", run eagerly: " : ` in ${graphName ?? "an unknown graph"}, trace ${traceIndex}: `;
  return el(
    "section",
    { className: "card finding" },
    el("h3", {}, "First non-finite op"),
    el(
      "p",
      {},
      el("strong", {}, opName ?? opType),
      opName !== null && opType !== opName && ` (${opType})`,
      where,
      health(found),
    ),
    el(
      "p",
      {},
      muted(source ? `${source.file}:${source.line}, in ${source.func}` : "No frame lies in your own program."),
    ),
    source?.text && el("pre", {}, source.text.trim()),
  );
}

function traceRow(trace: Trace): Child[] {
  const { traceIndex, graphName, opName, outputSlot, opType, dtype, shape, size, source } = trace;
  const tensor = [dtype, shape ? shapeText(shape) : size !== undefined && `size ${size}`].filter(Boolean).join(" ");
  return [
    muted(traceIndex),
    graphName,
    `${opName}:${outputSlot}`,
    opType,
    tensor,
    health(trace),
    source && `${source.file}:${source.line}`,
  ];
}

export async function show(job: Job, files: OpenFile[]): Promise<void> {
  const answer = el("div");
  const pager = new Pager<Trace>(job, {
    pageSize: 50,
    from: (start, signal) =>
      skipping(
        start,
        readTraces(
          files.map((file) => paced(file, signal)),
          { onWarning: job.warn },
        ),
      ),
    draw: (traces) => table(["#", "Graph", "Output", "Op", "Tensor", "Health", "Source"], traces.map(traceRow)),
  });
  job.add(answer, el("h3", {}, "Traces"), pager.root);
  await pager.show(0);
  const found = await job.read("Looking for a NaN", files, (sources, signal) => firstNonFinite(sources, { signal }));
  if (found !== undefined)
    answer.append(
      found ? finding(found) : el("p", { className: "card" }, "No recorded tensor has a NaN or an infinity."),
    );
}
