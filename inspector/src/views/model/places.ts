// What the explorer shows of a node, and of a whole function or graph.
import { cutList } from "../../ui/cut.js";
import { type Child, counted, el, link, muted } from "../../ui/dom.js";
import type { Job } from "../../ui/job.js";
import { attributeTable } from "./attributes.js";
import { drawing } from "./drawing.js";
import type { Links } from "./links.js";
import { nodeList } from "./node-list.js";
import { neighbourhood, type Scope, type Vertex } from "./scope.js";

/** A larger drawing takes long to lay out, so it is made only on request. */
const MOST_DRAWN_NODES = 500;
/** The layout calls itself for each node along a path. A chain of 1,000 overflows the stack of a worker in Chromium. */
const MOST_DRAWABLE_NODES = 800;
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

export function showVertex(job: Job, vertex: Vertex, links: Links): void {
  const { scope, kind, inputs, node } = vertex;
  const near = neighbourhood(vertex, NEIGHBOUR_STEPS);
  const drawn = near.slice(0, MOST_DRAWN_NEIGHBOURS + 1);
  const leftOut = near.length - drawn.length;
  const exception = `, except ${leftOut.toLocaleString("en")} more that the lists below lead to`;
  const inputLine = (input: string): Child => {
    const source = scope.sourceOf(input);
    return source ? links.link(source, input) : el("span", {}, input, muted(` (not in ${scope.name})`));
  };
  job.add(
    el(
      "p",
      {},
      links.hasFunction(kind) ? links.functionLink(kind) : el("strong", {}, kind),
      " in ",
      links.link(scope),
      node?.device ? `, on ${node.device}` : false,
    ),
    drawing(job, drawn, links, {
      centre: vertex,
      caption: `These are its neighbours within ${NEIGHBOUR_STEPS} steps${leftOut > 0 ? exception : ""}.`,
    }),
    el(
      "div",
      { className: "cards" },
      listSection("Inputs", inputs, inputLine),
      listSection("Used by", scope.usersOf(vertex), (user) => links.link(user)),
      listSection("Original names", originsOf(vertex), String),
    ),
    node && attributeTable(job, node.attr, links),
  );
}

function wholeDrawing(job: Job, { vertices, nodes }: Scope, links: Links): HTMLElement {
  const size = `It has ${counted(nodes.length, "node")}`;
  const draw = (): HTMLElement => drawing(job, vertices, links, { caption: `${size}.` });
  if (vertices.length <= MOST_DRAWN_NODES) return draw();
  if (vertices.length > MOST_DRAWABLE_NODES)
    return el("p", {}, `${size}, which are too many to draw. Open a node to see its neighbours.`);
  const offer: HTMLElement = el(
    "p",
    {},
    `${size}, which are slow to draw. Open a node to see its neighbours, or `,
    link("draw them all", () => offer.replaceWith(draw())),
    ".",
  );
  return offer;
}

export function showScope(job: Job, scope: Scope, links: Links): void {
  const { ports, detail, definition } = scope;
  const portLine = (port: Vertex): Child => el("span", {}, links.link(port), " ", muted(port.kind));
  job.add(
    wholeDrawing(job, scope, links),
    el(
      "div",
      { className: "cards" },
      listSection("Inputs", ports.inputs, portLine),
      listSection("Outputs", ports.outputs, portLine),
      listSection("Control outputs", ports.controlOutputs, (port) => links.link(port)),
      listSection("Calls", detail?.calls ?? [], (name) => links.functionLink(name)),
    ),
    definition && attributeTable(job, definition.attr, links),
    nodeList(job, [scope], links, el("h4", {}, "Nodes")),
  );
}
