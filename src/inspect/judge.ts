// Weighs samples against every known type: what makes bytes a message of that type, and not merely decodable as one.
import type { Message } from "@bufbuild/protobuf";
import { fitOf, mayBeMessage, type Sample } from "../fit/fit.js";
import type { KnownType, Verdict } from "./kinds/contract.js";
import { type AnyKind, type FileSummary, KINDS } from "./kinds/registry.js";

/** A type, and the kind of file that holds it. */
export interface Match {
  readonly kind: AnyKind;
  readonly known: KnownType<Message, FileSummary>;
}

/** The one type that the evidence points to, or else the names of those that it allows. */
export interface Judgement {
  readonly match?: Match | undefined;
  readonly candidates: string[];
}

export function matchesOf(kind: AnyKind): Match[] {
  return (kind.types ?? []).map((known) => ({ kind, known }));
}

function verdictOn({ known }: Match, samples: readonly Sample[]): Verdict {
  if (!known.weigh) return undefined;
  let verdict: Verdict;
  for (const sample of samples) {
    const fit = fitOf(known.type, sample);
    if (!fit) return undefined;
    const weight = known.weigh(fit.message, fit.hasUnknownFields);
    // Fields that a newer writer added are believable only beside strong evidence.
    if (weight === "sure" || (!verdict && !fit.hasUnknownFields)) verdict = weight;
  }
  return verdict;
}

/** Judges samples that must all be of one type: the records of a file, the frames of a stream, or one message. */
export function judge(samples: readonly Sample[], kinds = KINDS): Judgement {
  if (!samples.every(mayBeMessage)) return { candidates: [] };
  const sure: Match[] = [];
  const possible: Match[] = [];
  for (const kind of kinds) {
    for (const match of matchesOf(kind)) {
      const verdict = verdictOn(match, samples);
      if (verdict) (verdict === "sure" ? sure : possible).push(match);
      if (verdict === "sure") break;
    }
  }
  if (sure.length === 1) return { match: sure[0], candidates: [] };
  return { candidates: (sure.length > 0 ? sure : possible).map(({ known }) => known.type.typeName) };
}
