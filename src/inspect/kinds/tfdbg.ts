import { isName } from "../../fit/fit.js";
import { DebugEvent } from "../../gen/tensorflow/core/protobuf/debug_event_mini.js";
import { countsText } from "../../text/words.js";
import { modeName } from "../../tfdbg/health.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

type Summary = { kind: "tfdbg"; events: Record<string, number>; modes: string[] };

const debugEvent: KnownType<DebugEvent, Summary> = {
  type: DebugEvent,
  description: "a file of a tfdbg dump",
  weigh({ what, wallTime }) {
    if (what.case === "debugMetadata") return sureIf(what.value.fileVersion.startsWith("debug.Event:"));
    // An Event's graph, session log and source metadata have the same field numbers as some of these.
    const isEvident =
      (what.case === "sourceFile" && isName(what.value.filePath) && isName(what.value.hostName)) ||
      (what.case === "stackFrameWithId" && isName(what.value.id) && what.value.fileLineCol !== undefined) ||
      (what.case === "graphOpCreation" && isName(what.value.opType) && isName(what.value.graphId)) ||
      (what.case === "execution" && isName(what.value.opType) && what.value.codeLocation !== undefined) ||
      (what.case === "graphExecutionTrace" && isName(what.value.tfdbgContextId) && isName(what.value.opName));
    return sureIf(isEvident && wallTime > 0, wallTime > 0 && what.case !== undefined);
  },
  summarizeRows() {
    const counts: Record<string, number> = {};
    const modes = new Set<number>();
    return {
      add({ what }) {
        const name = what.case ?? "empty";
        counts[name] = (counts[name] ?? 0) + 1;
        if (what.case === "execution" || what.case === "graphExecutionTrace") modes.add(what.value.tensorDebugMode);
      },
      finish: () => ({ kind: "tfdbg", events: counts, modes: Array.from(modes, modeName) }),
    };
  },
};

export const tfdbg: Kind<"tfdbg", Summary> = {
  name: "tfdbg",
  types: [debugEvent],
  isLive: true,
  outline: ({ events, modes }) => [{ title: [countsText(events), ...modes.map((mode) => `mode ${mode}`)].join("; ") }],
};
