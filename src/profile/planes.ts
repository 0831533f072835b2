// A plane is a host or a device. Its events and stats hold only ids, which mean nothing in another plane.
import type { XEvent, XEventMetadata, XPlane, XSpace, XStat } from "../gen/tsl/profiler/protobuf/xplane_decode.js";
import { refuse } from "../wire/errors.js";

export const HOST_PLANE = "/host:CPU";
export const PS_PER_US = 1e6;

const DEVICE_KINDS = ["/device:GPU:", "/device:TPU:", "/device:CUSTOM:"];

export function planesOf(space: XSpace): XPlane[] {
  return Array.isArray(space?.planes) ? space.planes : refuse("an XSpace, as readProfile gives", space);
}

export function hasEvents({ lines }: XPlane): boolean {
  return lines.some(({ events }) => events.length > 0);
}

/** The accelerators that did the work. Custom planes beside a GPU's or a TPU's only annotate theirs. */
export function devicePlanes(planes: XPlane[]): XPlane[] {
  const ofKind = DEVICE_KINDS.map((kind) => planes.filter(({ name }) => name.startsWith(kind)));
  return ofKind.find((devices) => devices.some(hasEvents)) ?? ofKind.find((devices) => devices.length > 0) ?? [];
}

export function metadataOf(plane: XPlane, event: XEvent): XEventMetadata | undefined {
  return plane.eventMetadata[`${event.metadataId}`];
}

export function eventName(plane: XPlane, event: XEvent): string {
  return metadataOf(plane, event)?.name ?? "";
}

export function statName(plane: XPlane, id: bigint): string {
  // A reference is unsigned, and the keys are signed.
  return plane.statMetadata[`${BigInt.asIntN(64, id)}`]?.name ?? "";
}

/** The stats of the event's metadata, and then its own, which override them. */
export function statsOf(plane: XPlane, event: XEvent): XStat[] {
  const shared = metadataOf(plane, event)?.stats ?? [];
  return shared.length === 0 ? event.stats : shared.concat(event.stats);
}

/** Six significant digits, as C's `%g` prints them. */
function sixDigits(value: number): string {
  if (Number.isNaN(value)) return "nan";
  if (value < 0 || Object.is(value, -0)) return `-${sixDigits(-value)}`;
  if (value === Number.POSITIVE_INFINITY) return "inf";
  // C rounds an exact tie to the even digit, where JavaScript rounds it up.
  const tie = /^(\d\.\d{4}[02468])50*(e.*)$/.exec(value.toExponential(40));
  const rounded = tie ? tie[1] + tie[2] : value.toExponential(5);
  const [digits, exponent] = rounded.split("e").map(Number);
  if (exponent >= -4 && exponent < 6) return `${Number(rounded)}`;
  return `${digits}e${exponent < 0 ? "-" : "+"}${`${Math.abs(exponent)}`.padStart(2, "0")}`;
}

/** The value as TensorFlow prints it, or undefined if the stat has none. */
export function statText(plane: XPlane, { value }: XStat): string | undefined {
  switch (value.case) {
    case undefined:
      return undefined;
    case "doubleValue":
      return sixDigits(value.value);
    case "bytesValue":
      return "<opaque bytes>";
    case "refValue":
      return statName(plane, value.value);
    default:
      return `${value.value}`;
  }
}

/** Makes a function that finds an event's stat of this name: its own, or else its metadata's. */
function statFinder(plane: XPlane, name: string): (event: XEvent) => XStat | undefined {
  const ids = Object.entries(plane.statMetadata).flatMap(([id, stat]) => (stat.name === name ? [BigInt(id)] : []));
  if (ids.length === 0) return () => undefined;
  const isWanted = ({ metadataId }: XStat): boolean => ids.includes(metadataId);
  return (event) => event.stats.findLast(isWanted) ?? metadataOf(plane, event)?.stats.findLast(isWanted);
}

export function textStat(plane: XPlane, name: string): (event: XEvent) => string | undefined {
  const find = statFinder(plane, name);
  return (event) => {
    const stat = find(event);
    return stat && statText(plane, stat);
  };
}

/** One stat can be signed in one event and unsigned in the next. */
export function integerOf(stat: XStat | undefined): bigint | undefined {
  const value = stat?.value;
  return value?.case === "int64Value" || value?.case === "uint64Value" ? value.value : undefined;
}

export function integerStat(plane: XPlane, name: string): (event: XEvent) => bigint | undefined {
  const find = statFinder(plane, name);
  return (event) => integerOf(find(event));
}
