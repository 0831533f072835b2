import { InvalidArgumentError } from "commander";

/** One `--into`. */
export interface Part {
  readonly name: string;
  /** Its size relative to the other parts'. */
  readonly weight: number;
}

export function addPart(text: string, earlier: Part[] = []): Part[] {
  const [, name, size] = /^(.+)=(\d+\.?\d*|\.\d+)%?$/s.exec(text) ?? [];
  const weight = Number(size);
  if (weight > 0 && Number.isFinite(weight)) return [...earlier, { name, weight }];
  throw new InvalidArgumentError("Give a name and a share above zero, as in train.tfrecord=80.");
}
