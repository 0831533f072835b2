import { allPass, isName } from "../../fit/fit.js";
import { type XPlane, XSpace } from "../../gen/tsl/profiler/protobuf/xplane_mini.js";
import { plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf } from "./contract.js";

type Summary = { kind: "profile"; hosts: string[]; planes: { name: string; lines: number; events: number }[] };

function countEvents({ lines }: XPlane): number {
  return lines.reduce((sum, { events }) => sum + events.length, 0);
}

const space: KnownType<XSpace, Summary> = {
  type: XSpace,
  description: "a profile",
  weigh: ({ planes }) =>
    sureIf(
      allPass(planes, ({ name }) => isName(name)) &&
        planes.some((plane) => plane.name.startsWith("/") || countEvents(plane) > 0),
    ),
  summarize: ({ hostnames, planes }) => ({
    kind: "profile",
    hosts: hostnames,
    planes: planes.map((plane) => ({ name: plane.name, lines: plane.lines.length, events: countEvents(plane) })),
  }),
};

export const profile: Kind<"profile", Summary> = {
  name: "profile",
  types: [space],
  outline: ({ planes }) => [
    {
      title: plural(planes.length, "plane"),
      header: ["PLANE", "LINES", "EVENTS"],
      rows: planes.map(({ name, lines, events }) => [name, lines, events]),
    },
  ],
};
