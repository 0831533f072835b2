// A model's signatures and functions, and one function's nodes.
import {
  type Argument,
  describeFunction,
  type FunctionDetail,
  listFunctions,
  listSignatures,
  type Model,
  readModel,
  type SignatureTensor,
} from "tfproto/graph";
import type { Inspection } from "tfproto/inspect";
import { button, type Child, el, muted, nodes, searchBox, select, shapeText } from "../dom.js";
import type { OpenFile } from "../files.js";
import { Job } from "../job.js";
import { pagedList } from "../pager.js";
import { table } from "../table.js";

function linesOf(texts: string[], most = 4): HTMLElement {
  return el(
    "div",
    {},
    ...texts.slice(0, most).map((text) => el("div", {}, text)),
    texts.length > most && muted(`and ${texts.length - most} more`),
  );
}

function argumentLines(list: Argument[]): HTMLElement {
  return linesOf(
    list.map(({ name, type }) => `${name}: ${type}`),
    2,
  );
}

function tensorLines(tensors: SignatureTensor[]): HTMLElement {
  return linesOf(
    tensors.map(({ name, dtype, shape }) => `${name}: ${dtype} ${shapeText(shape)}`),
    50,
  );
}

function functionParts(job: Job, detail: FunctionDetail, link: (name: string) => HTMLElement): Child[] {
  const pairs = (record: Record<string, string>): string[] =>
    Object.entries(record).map(([name, value]) => `${name} = ${value}`);
  const draw = (page: FunctionDetail["nodes"]): HTMLElement =>
    table(
      ["Node", "Op", "Inputs", "Attributes", "Originally"],
      page.map((node) => [
        node.name,
        node.op,
        linesOf(node.inputs),
        linesOf(pairs(node.attributes)),
        linesOf([...node.originalNodeNames, ...node.originalFuncNames]),
      ]),
    );
  return [
    el("p", {}, muted("Returns "), [...pairs(detail.returns), ...pairs(detail.controlReturns)].join(", ")),
    detail.calls.length > 0 && el("p", { className: "controls" }, muted("Calls"), ...detail.calls.map(link)),
    pagedList(job, detail.nodes, draw),
  ];
}

function showModel(job: Job, model: Model): void {
  const signatures = listSignatures(model);
  if (signatures.length > 0) {
    const rows = signatures.map(({ name, inputs, outputs }) => [name, tensorLines(inputs), tensorLines(outputs)]);
    job.add(el("h3", {}, "Signatures"), table(["Name", "Inputs", "Outputs"], rows));
  }

  const chosen = el("section");
  const showFunction = (name: string): void => {
    const detail = describeFunction(model, name);
    const heading = el("h3", { tabIndex: -1 }, name);
    chosen.replaceChildren(
      heading,
      ...nodes(detail ? functionParts(job, detail, link) : [muted("The model does not define it.")]),
    );
    heading.focus();
    heading.scrollIntoView();
  };
  const link = (name: string): HTMLElement =>
    Object.assign(
      button(name, () => showFunction(name)),
      { className: "link" },
    );
  const functions = listFunctions(model);
  const list = el("div");
  const draw = (page: typeof functions): HTMLElement =>
    table(
      ["Name", "Nodes", "Inputs", "Outputs"],
      page.map((f) => [link(f.name), f.nodeCount, argumentLines(f.inputs), argumentLines(f.outputs)]),
    );
  const filter = (text: string): void =>
    list.replaceChildren(
      pagedList(
        job,
        functions.filter(({ name }) => name.toLowerCase().includes(text)),
        draw,
        15,
      ),
    );
  if (functions.length > 0) {
    job.add(
      el("div", { className: "controls" }, el("h3", {}, "Functions"), searchBox("Filter functions", filter)),
      list,
      chosen,
    );
    filter("");
  }

  const drawNodes = (page: Model["graph"]["node"]): HTMLElement =>
    table(
      ["Node", "Op", "Inputs"],
      page.map(({ name, op, input }) => [name, op, linesOf(input)]),
    );
  job.add(el("h3", {}, "Nodes of the graph"), pagedList(job, model.graph.node, drawNodes, 15));
}

export async function show(parent: Job, file: OpenFile, { summary }: Inspection): Promise<void> {
  const graphs = summary?.kind === "model" ? summary.graphs : [];
  const area = el("div");
  const showGraph = async (index: number): Promise<void> => {
    const job = new Job(parent);
    area.replaceChildren(job.root);
    const tags = graphs.length > 1 ? graphs[index].tags : undefined;
    const model = await job.read("Reading", [file], ([source], signal) => readModel(source, { tags, signal }));
    if (model) showModel(job, model);
  };
  parent.add(
    graphs.length > 1 &&
      select(
        "Meta graph",
        graphs.map(({ tags }) => tags.join(", ")),
        showGraph,
      ),
    area,
  );
  await showGraph(0);
}
