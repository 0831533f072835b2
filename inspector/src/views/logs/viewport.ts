// Which part of its axis a chart shows, and which place is pinned. It outlives the chart.
import { type Line, nearestPlace, nextPlace, type PlaceRange, placeRange } from "./lines.js";

function clamp(place: bigint, [first, last]: PlaceRange): bigint {
  return place < first ? first : place > last ? last : place;
}

export class Viewport {
  lines: readonly Line[] = [];
  zoom: PlaceRange | undefined;
  /** The place that was clicked, typed or reached by a key. The legend goes back to it when the pointer leaves. */
  pinned: bigint | undefined;

  get range(): PlaceRange {
    return this.zoom ?? placeRange(this.lines);
  }

  within(place: bigint): bigint {
    return clamp(place, this.range);
  }

  /** A zoom follows the place if it would be out of sight. */
  pin(place: bigint | undefined): void {
    this.pinned = place;
    if (this.zoom && place !== undefined && this.within(place) !== place)
      this.#zoomAround(place, this.zoom[1] - this.zoom[0]);
  }

  #zoomAround(place: bigint, length: bigint): void {
    const [first, last] = placeRange(this.lines);
    const start = clamp(place - length / 2n, [first, last - length]);
    this.zoom = length >= last - first ? undefined : [start, start + length];
  }

  /** What a key does, if anything. */
  actionOf(key: string): (() => void) | undefined {
    const { lines } = this;
    const [first, last] = this.range;
    const place = this.pinned ?? last;
    const length = last - first;
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => this.pin(nextPlace(lines, place, false)),
      ArrowRight: () => this.pin(nextPlace(lines, place, true)),
      PageDown: () => this.pin(nextPlace(lines, nearestPlace(lines, place - length / 10n), false)),
      PageUp: () => this.pin(nextPlace(lines, nearestPlace(lines, place + length / 10n), true)),
      Home: () => this.pin(placeRange(lines)[0]),
      End: () => this.pin(placeRange(lines)[1]),
      "+": () => this.#zoomAround(place, length / 2n || 1n),
      "-": () => this.#zoomAround(place, length * 2n),
    };
    return actions[key];
  }
}
