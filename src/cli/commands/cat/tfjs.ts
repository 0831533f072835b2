import type { Message } from "@bufbuild/protobuf";
import type { MessageFile } from "../../../convert/read.js";
import { isTfjsModel, parseModel } from "../../../graph/decode.js";
import { readAllBytes } from "../../../io/input.js";
import { peek } from "../../../io/zlib/inflate.js";
import { decodeText } from "../../../text/decode.js";
import { heapBudget } from "../../heap.js";
import { onWarning } from "../../report.js";

const HEAD_BYTES = 1 << 16;

export async function holdsTfjsModel({ ahead }: MessageFile): Promise<boolean> {
  return isTfjsModel(new TextDecoder().decode(await peek(ahead, HEAD_BYTES)));
}

/** The GraphDef inside a TensorFlow.js `model.json`. Any other JSON is left unread. */
export async function readIfTfjsModel(file: MessageFile): Promise<Message | undefined> {
  if (!(await holdsTfjsModel(file))) return undefined;
  const { input } = file;
  const { message } = await parseModel(decodeText(await readAllBytes(input, undefined)), heapBudget());
  onWarning({ message: `${input.file}: of a TensorFlow.js model, only the graph in modelTopology is read` });
  return message;
}
