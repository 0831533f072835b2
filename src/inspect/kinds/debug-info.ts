// A SavedModel's debug/saved_model_debug_info.pb: the Python stack that made each node.
import { allPass, firstFieldIn, isName } from "../../fit/fit.js";
import { GraphDebugInfo } from "../../gen/tensorflow/core/framework/graph_debug_info_mini.js";
import { plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

type Summary = { kind: "debug-info"; files: string[]; nodes: number };

const graphDebugInfo: KnownType<GraphDebugInfo, Summary> = {
  type: GraphDebugInfo,
  description: "the source locations of a graph's nodes",
  weigh({ files, framesById, traces }) {
    // Older files keep the frames inside each trace.
    const frames = [...Object.values(framesById), ...Object.values(traces).flatMap(({ fileLineCols }) => fileLineCols)];
    return sureIf(allPass(files, isName) && frames.some(({ line, fileIndex }) => line > 0 && fileIndex < files.length));
  },
  matchText: (head) => firstFieldIn(head) === "files" && /\b(file_line_cols|frames_by_id)\s*[:{<]/.test(head),
  summarize: ({ files, traces, nameToTraceId }) => ({
    kind: "debug-info",
    files,
    nodes: Object.keys({ ...traces, ...nameToTraceId }).length,
  }),
};

export const debugInfo: Kind<"debug-info", Summary> = {
  name: "debug-info",
  types: [graphDebugInfo],
  outline: ({ files, nodes }) => [{ title: `${plural(nodes, "node")}, from ${plural(files.length, "source file")}` }],
};
