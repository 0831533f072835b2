import type { ScalarCurve } from "tfproto/events";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { el } from "../dom.js";

/** Each can be seen on white and on near black. */
const COLORS = ["#3b82f6", "#f97316", "#10b981", "#ec4899", "#8b5cf6", "#ca8a04", "#06b6d4", "#ef4444"];
const HEIGHT = 190;
/** Steps are whole numbers. */
const STEP_TICKS = Array.from({ length: 16 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

function themeColor(name: string): () => string {
  return () => getComputedStyle(document.body).getPropertyValue(name);
}

function short(value: number | null | undefined): string {
  if (value === null || value === undefined) return "";
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6);
  return isPlain ? `${Number(value.toPrecision(6))}` : value.toExponential(1);
}

/** One tag's curves, overlaid. A run has the same colour in every chart. */
export function chart(curves: ScalarCurve[], runs: string[], signal: AbortSignal): HTMLElement {
  const { tag } = curves[0];
  const latest = curves.map(({ run, values }) => `${run} ends at ${short(values.at(-1))}`).join("; ");
  const area = el("div", { role: "img", ariaLabel: `${tag}: ${latest}` });
  const axis: uPlot.Axis = {
    stroke: themeColor("--muted"),
    grid: { stroke: themeColor("--line"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map(short),
  };
  const series = curves.map(({ run, values }): uPlot.Series => {
    const stroke = COLORS[runs.indexOf(run) % COLORS.length];
    // The legend shows the last value until the pointer picks another.
    const value: uPlot.Series.Value = (_, picked, __, index) => short(index === null ? values.at(-1) : picked);
    return { label: run, stroke, width: 2, points: { fill: stroke }, value };
  });
  const tables = curves.map(
    ({ steps, values }): uPlot.AlignedData => [steps, values.map((value) => (Number.isFinite(value) ? value : null))],
  );
  // uPlot cannot pad a range of one point once the step is too large to add 1 to.
  const range: uPlot.Range.Function = (_, min, max) =>
    min < max ? [min, max] : [min - (Math.abs(min) / 2 || 1), max + (Math.abs(max) / 2 || 1)];
  const options = {
    width: 300,
    height: HEIGHT,
    scales: { x: { time: false, range } },
    axes: [
      { ...axis, size: 28, incrs: STEP_TICKS },
      { ...axis, size: 56 },
    ],
  };
  const plot = new uPlot({ ...options, series: [{ label: "step" }, ...series] }, uPlot.join(tables), area);

  const resize = new ResizeObserver(
    () =>
      area.clientWidth > 0 &&
      area.clientWidth !== plot.width &&
      plot.setSize({ width: area.clientWidth, height: HEIGHT }),
  );
  resize.observe(area);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw(), { signal });
  signal.addEventListener("abort", () => {
    resize.disconnect();
    plot.destroy();
  });
  return el("figure", { className: "card" }, el("figcaption", {}, tag), area);
}
