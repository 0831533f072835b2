// What the explorer shows of a node, and of a whole function or graph.
import { cutList } from "../../cut.js";
import { type Child, counted, el, link, muted } from "../../dom.js";
import type { Job } from "../../job.js";
import { attributeTable } from "./attributes.js";
import { drawing } from "./drawing.js";
import type { Explorer } from "./explorer.js";
import { nodeList } from "./node-list.js";
import { neighbourhood, type Scope, type Vertex } from "./scope.js";

/** A larger drawing takes long to lay out, so it is made only on request. */
const MOST_DRAWN_NODES = 500;
const MOST_DRAWN_NEIGHBOURS = 24;
const NEIGHBOUR_STEPS = 2;
const LINES_SHOWN = 8;

function listSection<Item>(title: string, items: readonly Item[], draw: (item: Item, index: number) => Child): Child {
  const list = cutList(items, draw, { shown: LINES_SHOWN });
  return (
    items.length > 0 &&
    el("section", { className: "card", ariaLabel: title }, el("h4", {}, `${title} (${items.length})`), list)
  );
}

function originsOf({ node }: Vertex): string[] {
  const { originalNodeNames = [], originalFuncNames = [] } = node?.experimentalDebugInfo ?? {};
  return Array.from({ length: Math.max(originalNodeNames.length, originalFuncNames.length) }, (_, i) =>
    [originalNodeNames[i], originalFuncNames[i] && `in ${originalFuncNames[i]}`].filter(Boolean).join(" "),
  );
}

export function showVertex(job: Job, vertex: Vertex, explorer: Explorer): void {
  const { scope, kind, inputs, node } = vertex;
  const near = neighbourhood(vertex, NEIGHBOUR_STEPS);
  const drawn = near.slice(0, MOST_DRAWN_NEIGHBOURS + 1);
  const leftOut = near.length - drawn.length;
  const exception = `, except ${leftOut.toLocaleString("en")} more that the lists below lead to`;
  const inputLine = (input: string): Child => {
    const source = scope.sourceOf(input);
    return source ? explorer.link(source, input) : el("span", {}, input, muted(` (not in ${scope.name})`));
  };
  job.add(
    el(
      "p",
      {},
      explorer.hasFunction(kind) ? explorer.functionLink(kind) : el("strong", {}, kind),
      " in ",
      explorer.link(scope),
      node?.device ? `, on ${node.device}` : false,
    ),
    drawing(job, drawn, explorer, {
      centre: vertex,
      caption: `These are its neighbours within ${NEIGHBOUR_STEPS} steps${leftOut > 0 ? exception : ""}.`,
    }),
    el(
      "div",
      { className: "cards" },
      listSection("Inputs", inputs, inputLine),
      listSection("Used by", scope.usersOf(vertex), (user) => explorer.link(user)),
      listSection("Original names", originsOf(vertex), String),
    ),
    node && attributeTable(job, node.attr, explorer),
  );
}

function wholeDrawing(job: Job, { vertices, nodes }: Scope, explorer: Explorer): HTMLElement {
  const size = `It has ${counted(nodes.length, "node")}`;
  const draw = (): HTMLElement => drawing(job, vertices, explorer, { caption: `${size}.` });
  if (vertices.length <= MOST_DRAWN_NODES) return draw();
  const offer: HTMLElement = el(
    "p",
    {},
    `${size}, which are slow to draw. Open a node to see its neighbours, or `,
    link("draw them all", () => offer.replaceWith(draw())),
    ".",
  );
  return offer;
}

export function showScope(job: Job, scope: Scope, explorer: Explorer): void {
  const { ports, detail, definition } = scope;
  const portLine = (port: Vertex): Child => el("span", {}, explorer.link(port), " ", muted(port.kind));
  job.add(
    wholeDrawing(job, scope, explorer),
    el(
      "div",
      { className: "cards" },
      listSection("Inputs", ports.inputs, portLine),
      listSection("Outputs", ports.outputs, portLine),
      listSection("Control outputs", ports.controlOutputs, (port) => explorer.link(port)),
      listSection("Calls", detail?.calls ?? [], (name) => explorer.functionLink(name)),
    ),
    definition && attributeTable(job, definition.attr, explorer),
    nodeList(job, [scope], explorer, el("h4", {}, "Nodes")),
  );
}
