// Lays a graph out. It runs in a worker, because a tangled graph can take many seconds.
import { Graph, layout } from "@dagrejs/dagre";

interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface LayoutRequest {
  readonly boxes: Size[];
  /** Each joins two boxes, by their places in the list. */
  readonly edges: { from: number; to: number }[];
  readonly direction: "LR" | "TB";
}

/** The middle of each box and the course of each edge, in the order of the request. */
export interface Layout extends Size {
  readonly centres: Point[];
  readonly courses: Point[][];
}

/**
 * Makes a forward edge leave and enter by the sides that face the flow. Aimed at a box's middle, it could pass behind
 * a neighbour, and seem to come from there.
 */
function courseBetween(from: Point & Size, to: Point & Size, points: Point[], isAcross: boolean): Point[] {
  const side = ({ x, y, width, height }: Point & Size, sign: number): Point =>
    isAcross ? { x: x + (sign * width) / 2, y } : { x, y: y + (sign * height) / 2 };
  const isForward = isAcross ? to.x > from.x : to.y > from.y;
  return isForward ? [side(from, 1), ...points.slice(1, -1), side(to, -1)] : points;
}

function layOut({ boxes, edges, direction }: LayoutRequest): Layout {
  const graph = new Graph().setGraph({
    rankdir: direction,
    nodesep: 14,
    edgesep: 8,
    ranksep: 44,
    marginx: 12,
    marginy: 12,
  });
  for (const [place, box] of boxes.entries()) graph.setNode(`${place}`, box);
  for (const { from, to } of edges) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  const { width, height } = graph.graph();
  const centres = boxes.map((_, place) => graph.node(`${place}`));
  const courses = edges.map(({ from, to }) =>
    courseBetween(centres[from], centres[to], graph.edge(`${from}`, `${to}`).points, direction === "LR"),
  );
  return { width, height, centres, courses };
}

self.onmessage = ({ data }: MessageEvent<LayoutRequest>) => postMessage(layOut(data));
