// Draws nodes as buttons, over a picture of the edges between them.
import { parseNodeInput } from "../../../../src/graph/index.js";
import { button, el, muted } from "../../ui/dom.js";
import { Job } from "../../ui/job.js";
import { svg } from "../../ui/svg.js";
import type { Layout, LayoutRequest, Point } from "./layout.js";
import type { Links } from "./links.js";
import type { Vertex } from "./scope.js";

interface Edge {
  readonly from: number;
  readonly to: number;
  readonly isControl: boolean;
}

/** A box's measures, in pixels, for the font that the style sheet gives it. */
const BOX_HEIGHT = 40;
const BOX_PADDING = 18;
const CHARACTER_WIDTH = 7.3;
const LONGEST_LABEL = 24;

/** The end of a name says most. The whole name is the box's tooltip, and the box opens the node. */
function shortened(text: string): string {
  return text.length > LONGEST_LABEL ? `…${text.slice(1 - LONGEST_LABEL)}` : text;
}

function sizeOf({ name, kind }: Vertex): { width: number; height: number } {
  const characters = Math.min(Math.max(name.length, kind.length), LONGEST_LABEL);
  return { width: Math.ceil(characters * CHARACTER_WIDTH) + BOX_PADDING, height: BOX_HEIGHT };
}

/** One edge for each pair of vertices. It is a control edge only if no value goes the same way. */
function edgesAmong(vertices: Vertex[]): Edge[] {
  const places = new Map<Vertex | undefined, number>(vertices.map((vertex, place) => [vertex, place]));
  return vertices.flatMap(({ scope, inputs }, to) => {
    const edges = new Map<number, Edge>();
    for (const input of inputs) {
      const from = places.get(scope.sourceOf(input));
      if (from === undefined || edges.get(from)?.isControl === false) continue;
      edges.set(from, { from, to, isControl: parseNodeInput(input).isControl });
    }
    return [...edges.values()];
  });
}

function layOut(request: LayoutRequest, signal: AbortSignal): Promise<Layout> {
  const worker = new Worker(new URL("./layout.ts", import.meta.url), { type: "module" });
  return new Promise<Layout>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (cause) =>
      reject(new Error("The graph could not be drawn whole. Open a node to see its neighbours.", { cause }));
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

/** A line through the points, with its corners rounded off. */
function pathThrough([first, ...rest]: Point[]): string {
  const turns = rest.map(({ x, y }, i) => {
    const next = rest[i + 1];
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return `M${first.x},${first.y}${turns.join("")}`;
}

function edgePicture(edges: Edge[], { width, height, courses }: Layout): SVGElement {
  const tip = { id: "arrow", markerWidth: 7, markerHeight: 6, refX: 7, refY: 3, orient: "auto" };
  const picture = svg(
    "svg",
    { width, height, "aria-hidden": "true" },
    svg("marker", tip, svg("polygon", { points: "0,0 7,3 0,6" })),
  );
  for (const [place, { isControl }] of edges.entries()) {
    picture.append(
      svg("path", { d: pathThrough(courses[place]), class: isControl ? "control" : "", "marker-end": "url(#arrow)" }),
    );
  }
  return picture;
}

function boxFor(vertex: Vertex, { x, y }: Point, links: Links): HTMLElement {
  const { name, kind, node } = vertex;
  const { width, height } = sizeOf(vertex);
  const label = `${name}: ${kind}`;
  const box = el(
    "button",
    {
      type: "button",
      className: node ? "" : "port",
      title: label,
      ariaLabel: label,
      onclick: () => links.open(vertex),
    },
    el("strong", {}, shortened(kind)),
    muted(shortened(name)),
  );
  box.style.cssText = `left: ${x - width / 2}px; top: ${y - height / 2}px; width: ${width}px; height: ${height}px`;
  return box;
}

/** Switches between the true size, and the size at which the whole drawing is in sight. */
function fitButton(frame: HTMLElement, sheet: HTMLElement, { width, height }: Layout): HTMLElement {
  const fit = button("Fit to window", () => {
    const isFitted = fit.ariaPressed !== "true";
    fit.ariaPressed = `${isFitted}`;
    sheet.style.zoom = isFitted ? `${Math.min(frame.clientWidth / width, frame.clientHeight / height, 1)}` : "";
  });
  fit.ariaPressed = "false";
  return fit;
}

/** With a `centre`, the drawing runs from left to right, and starts with that vertex in sight. */
export function drawing(
  parent: Job,
  vertices: Vertex[],
  links: Links,
  { caption, centre }: { caption: string; centre?: Vertex },
): HTMLElement {
  const job = new Job(parent);
  const edges = edgesAmong(vertices);
  const request: LayoutRequest = { boxes: vertices.map(sizeOf), edges, direction: centre ? "LR" : "TB" };
  const draw = async (): Promise<void> => {
    const layout = await job.read("Drawing", [], (_, signal) => layOut(request, signal));
    if (!layout) return;
    const boxes = vertices.map((vertex, place) => boxFor(vertex, layout.centres[place], links));
    const sheet = el("div", {}, edgePicture(edges, layout), ...boxes);
    const frame = el("div", { className: "scroller drawing", tabIndex: 0 }, sheet);
    const key = edges.some(({ isControl }) => isControl) && " A dashed arrow is a control input.";
    job.add(frame, el("div", { className: "controls" }, fitButton(frame, sheet, layout), muted(caption, key)));
    const start = centre ? vertices.indexOf(centre) : 0;
    if (centre) boxes[start].ariaCurrent = "true";
    const { x, y } = layout.centres[start];
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
  };
  if (vertices.length > 0) draw().catch(job.fail);
  return job.root;
}
