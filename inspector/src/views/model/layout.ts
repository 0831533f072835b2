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

function layOut({ boxes, edges, direction }: LayoutRequest): Layout {
  const graph = new Graph().setGraph({
    rankdir: direction,
    nodesep: 14,
    edgesep: 8,
    ranksep: 36,
    marginx: 12,
    marginy: 12,
  });
  for (const [place, box] of boxes.entries()) graph.setNode(`${place}`, box);
  for (const { from, to } of edges) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  const { width, height } = graph.graph();
  const centres = boxes.map((_, place) => graph.node(`${place}`));
  return { width, height, centres, courses: edges.map(({ from, to }) => graph.edge(`${from}`, `${to}`).points) };
}

self.onmessage = ({ data }: MessageEvent<LayoutRequest>) => postMessage(layOut(data));
