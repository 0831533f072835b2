import { cutList } from "../../cut.js";
import type { Child } from "../../dom.js";
import { filteredList } from "../../filter.js";
import type { Job } from "../../job.js";
import { table } from "../../table.js";
import type { Explorer } from "./explorer.js";
import type { Scope, Vertex } from "./scope.js";

const NODES_A_PAGE = 25;

/** The nodes of some scopes, to be searched by name or op. `heading` goes before the search box. */
export function nodeList(job: Job, scopes: Scope[], explorer: Explorer, heading: Child): HTMLElement {
  const showsScope = scopes.length > 1;
  const cellsOf = (vertex: Vertex): Child[] => [
    explorer.link(vertex),
    vertex.kind,
    cutList(vertex.inputs, String, { shown: 3 }),
    ...(showsScope ? [explorer.link(vertex.scope)] : []),
  ];
  return filteredList(job, {
    label: "Search by name or op",
    heading,
    items: scopes.flatMap(({ nodes }) => nodes),
    textOf: ({ name, kind }) => `${name} ${kind}`,
    pageSize: NODES_A_PAGE,
    draw: (page) => table(["Node", "Op", "Inputs", ...(showsScope ? ["In"] : [])], page.map(cellsOf)),
    onEnter: (vertex) => explorer.open(vertex),
  });
}
