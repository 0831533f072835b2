/** Something that changes, and that several parts of the page follow. */
export class Watched {
  readonly #events = new EventTarget();

  changed(): void {
    this.#events.dispatchEvent(new Event("change"));
  }

  /** Calls `update` now, and after every change until the job ends. */
  watch({ signal }: { readonly signal: AbortSignal }, update: () => void): void {
    this.#events.addEventListener("change", update, { signal });
    update();
  }
}
