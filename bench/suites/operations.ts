// Cloning, comparing and merging the graph.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as protobufEs from "@bufbuild/protobuf";
import { merge } from "tfproto";
import { GraphDef } from "tfproto/tensorflow";
import { INPUTS } from "../inputs.js";
import { schemaOf } from "../peers.js";
import { type Job, nodeJob, race } from "../race.js";
import { atLeast, printTable, time } from "../report.js";
import type { Settings } from "../settings.js";

export async function job(work: string, peer: string, path: string): Promise<Job> {
  const schema = await schemaOf(GraphDef.typeName);
  const [graph, twin] = [0, 1].map(() => GraphDef.fromBinary(readFileSync(path)));
  const ours: Record<string, Job> = {
    clone: () => GraphDef.clone(graph),
    equals: () => GraphDef.equals(graph, twin),
    merge: () => merge(GraphDef, GraphDef.create(), graph),
  };
  const mergeInto = (source: protobufEs.Message): protobufEs.Message => {
    const target = protobufEs.create(schema);
    protobufEs.merge(schema, target, source);
    return target;
  };
  const theirs: Record<string, Job> = {
    clone: () => protobufEs.clone(schema, graph),
    equals: () => protobufEs.equals(schema, graph, twin),
    merge: () => mergeInto(peer === "sharing" ? graph : protobufEs.clone(schema, graph)),
  };
  const chosen = (peer === "tfproto" ? ours : theirs)[work];
  assert.deepEqual(chosen(), work === "equals" ? true : twin);
  return chosen;
}

export async function operations({ folder }: Settings): Promise<void> {
  const rows: string[][] = [];
  for (const [name, work, peer] of [
    ["`clone`", "clone", "copying"],
    ["`equals`", "equals", "copying"],
    ["`merge`, beside a `merge` of a `clone`, which also shares nothing", "merge", "copying"],
    ["`merge`, beside a bare `merge`, which shares the source's nodes", "merge", "sharing"],
  ]) {
    const candidate = (who: string): ReturnType<typeof nodeJob> =>
      nodeJob("operations", work, who, join(folder, INPUTS.graph.file));
    const { ours, theirs } = await race({ ours: candidate("tfproto"), theirs: candidate(peer) });
    rows.push([name, time(ours), time(theirs), atLeast(name, theirs / ours, 2)]);
  }
  printTable("Operations on the graph (ms)", ["Work", "tfproto", "Protobuf-ES", "Lead"], rows);
}
