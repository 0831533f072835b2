// A model's signatures, nodes, functions and weights.
import "./model.css";
import {
  type Argument,
  listFunctions,
  listSignatures,
  type Model,
  readModel,
  type Signature,
  type SignatureTensor,
} from "../../../../src/graph/index.js";
import { shapeText } from "../../../../src/text/shape.js";
import type { Picked } from "../../files/picked.js";
import { cutList } from "../../ui/cut.js";
import { button, el } from "../../ui/dom.js";
import { filteredList, menu } from "../../ui/filter.js";
import { inTurn, type Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import { tabs } from "../../ui/tabs.js";
import { Explorer } from "./explorer.js";
import { nodeList } from "./node-list.js";
import { Scope } from "./scope.js";

const FUNCTIONS_A_PAGE = 25;

function signatureTable(signatures: Signature[]): HTMLElement {
  const lines = (tensors: SignatureTensor[]): HTMLElement =>
    cutList(tensors, ({ name, dtype, shape }) => `${name}: ${dtype} ${shapeText(shape)}`, { shown: 12 });
  return table(
    ["Name", "Inputs", "Outputs"],
    signatures.map(({ name, inputs, outputs }) => [name, lines(inputs), lines(outputs)]),
  );
}

function functionList(job: Job, model: Model, explorer: Explorer): HTMLElement {
  const lines = (list: Argument[]): HTMLElement => cutList(list, ({ name, type }) => `${name}: ${type}`, { shown: 2 });
  return filteredList(job, {
    label: "Filter functions",
    items: listFunctions(model),
    textOf: ({ name }) => name,
    pageSize: FUNCTIONS_A_PAGE,
    draw: (page) =>
      table(
        ["Name", "Nodes", "Inputs", "Outputs"],
        page.map((f) => [explorer.functionLink(f.name), f.nodeCount, lines(f.inputs), lines(f.outputs)]),
        { numeric: [1] },
      ),
  });
}

function showModel(job: Job, model: Model, picked: Picked): void {
  const graph = new Scope(model);
  const functions = (model.graph.library?.function ?? []).map((definition) => new Scope(model, definition));
  const explorer = new Explorer(job, picked.file.name, functions);
  const signatures = listSignatures(model);
  const drawButton = button("Draw the main graph", () => explorer.open(graph));
  job.add(
    tabs(job, {
      ...(signatures.length > 0 && { Signatures: (tab: Job) => tab.add(signatureTable(signatures)) }),
      Nodes: (tab) => tab.add(nodeList(tab, [graph, ...functions], explorer, drawButton)),
      ...(functions.length > 0 && { Functions: (tab: Job) => tab.add(functionList(tab, model, explorer)) }),
      Weights: async (tab) => (await import("../weights/index.js")).showModelWeights(tab, model, picked),
    }),
  );
}

export async function show(parent: Job, picked: Picked): Promise<void> {
  const { summary } = picked.found;
  const graphs = summary?.kind === "model" ? summary.graphs : [];
  const area = el("div");
  const nextJob = inTurn(parent);
  const showGraph = async (index: number): Promise<void> => {
    const job = nextJob();
    area.replaceChildren(job.root);
    const tags = graphs.length > 1 ? graphs[index].tags : undefined;
    const model = await job.read("Reading", [picked.file], ([source], signal) => readModel(source, { tags, signal }));
    if (model) showModel(job, model, picked);
  };
  const choices = graphs.map(({ tags }) => tags.join(", "));
  parent.add(
    graphs.length > 1 && menu(parent, "Meta graph", choices, (index) => showGraph(index).catch(parent.fail)),
    area,
  );
  if (graphs.length <= 1) await showGraph(0);
}
