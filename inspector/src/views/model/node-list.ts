import { parseNodeInput } from "../../../../src/graph/index.js";
import { cutList } from "../../ui/cut.js";
import type { Child } from "../../ui/dom.js";
import { filteredList } from "../../ui/filter.js";
import type { Job } from "../../ui/job.js";
import { table } from "../../ui/table.js";
import type { Links } from "./links.js";
import type { Scope, Vertex } from "./scope.js";

const NODES_A_PAGE = 25;

/** A node's name, or a tensor's such as `dense/Relu:0`, comes first: in its own letter case, and then in any. */
function rankOf({ name }: Vertex, query: string): number | undefined {
  const wanted = parseNodeInput(query.trim()).node;
  if (name === wanted) return 0;
  return name.toLowerCase() === wanted.toLowerCase() ? 1 : undefined;
}

/** The nodes of some scopes, to be searched by name or op. `heading` goes before the search box. */
export function nodeList(job: Job, scopes: Scope[], links: Links, heading: Child): HTMLElement {
  const showsScope = scopes.length > 1;
  const cellsOf = (vertex: Vertex): Child[] => [
    links.link(vertex),
    vertex.kind,
    cutList(vertex.inputs, String, { shown: 3 }),
    ...(showsScope ? [links.link(vertex.scope)] : []),
  ];
  return filteredList(job, {
    label: "Search by name or op",
    heading,
    items: scopes.flatMap(({ nodes }) => nodes),
    textOf: ({ name, kind }) => `${name} ${kind}`,
    rank: rankOf,
    pageSize: NODES_A_PAGE,
    draw: (page) => table(["Node", "Op", "Inputs", ...(showsScope ? ["In"] : [])], page.map(cellsOf)),
    onEnter: (vertex) => links.open(vertex),
  });
}
