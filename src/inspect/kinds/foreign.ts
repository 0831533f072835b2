// Files that turn up beside models and logs, and hold no message.
import { isLayersModel } from "../../graph/decode.js";
import { describeForeign } from "../../io/foreign.js";
import { isUtf16 } from "../../text/decode.js";
import type { Kind } from "./contract.js";

export const foreign: Kind<"foreign"> = {
  name: "foreign",
  describeBytes(head) {
    const marked = describeForeign(head);
    if (marked) return marked;
    if (isUtf16(head)) return "UTF-16 text; save it as UTF-8";
    const isLayers = isLayersModel(new TextDecoder().decode(head));
    return isLayers ? "a TensorFlow.js layers model, which holds Keras's layers and no graph" : undefined;
  },
};
