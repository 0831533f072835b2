import { firstFieldIn } from "../../fit/fit.js";
import { FingerprintDef } from "../../gen/tensorflow/core/protobuf/fingerprint_mini.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

/** The hashes are decimal text, since JSON's numbers cannot hold them. */
type Summary = { kind: "fingerprint"; uuid: string; hashes: Record<string, string> };

const HASHES = [
  "savedModelChecksum",
  "graphDefProgramHash",
  "signatureDefHash",
  "savedObjectGraphHash",
  "checkpointHash",
] as const;

/** All but one hash in four billion are larger. Counts, sizes and ids seldom are. */
const LEAST_HASH = 1n << 32n;

const fingerprintDef: KnownType<FingerprintDef, Summary> = {
  type: FingerprintDef,
  description: "the fingerprint of a SavedModel",
  weigh(message, hasUnknownFields) {
    const hashes = HASHES.map((name) => message[name]).filter((hash) => hash !== 0n);
    const isEvident = hashes.length >= 3 || (hashes.length > 0 && message.version !== undefined && !hasUnknownFields);
    return sureIf(isEvident && hashes.every((hash) => hash > LEAST_HASH));
  },
  matchText: (head) => firstFieldIn(head) === "saved_model_checksum",
  summarize: (message) => ({
    kind: "fingerprint",
    uuid: message.uuid,
    hashes: Object.fromEntries(HASHES.map((name) => [name, `${message[name]}`])),
  }),
};

export const fingerprint: Kind<"fingerprint", Summary> = {
  name: "fingerprint",
  types: [fingerprintDef],
  outline: ({ uuid, hashes }) => [{ title: uuid ? `hashes of ${uuid}` : "hashes", rows: Object.entries(hashes) }],
};
