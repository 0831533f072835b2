// Where the user is: the file, the tab and the filters. The page's address holds them, after its `#`.

/** One text of a place. An empty one is the default, and is left out of the address. */
export interface Setting {
  readonly value: string;
  set(value: string): void;
  /** Sets it as a step that Back undoes. */
  visit(value: string): void;
  /** Calls `update` now, and whenever the value changes, by Back too, until the signal aborts. */
  watch(signal: AbortSignal, update: (value: string) => void): void;
}

type Move = "pushState" | "replaceState";

/** Named texts. Those of a plain `Settings` are only in memory. */
export class Settings {
  protected params = new URLSearchParams();
  readonly #events = new EventTarget();

  setting(key: string): Setting {
    const read = (): string => this.params.get(key) ?? "";
    const write = (value: string, move: Move): void => {
      if (value === read()) return;
      if (value === "") this.params.delete(key);
      else this.params.set(key, value);
      this.record(move);
      this.changed();
    };
    return {
      get value() {
        return read();
      },
      set: (value) => write(value, "replaceState"),
      visit: (value) => write(value, "pushState"),
      watch: (signal, update) => {
        let seen = read();
        const check = (): void => {
          if (seen === read()) return;
          seen = read();
          update(seen);
        };
        this.#events.addEventListener("change", check, { signal });
        update(seen);
      },
    };
  }

  protected record(_move: Move): void {}

  protected changed(): void {
    this.#events.dispatchEvent(new Event("change"));
  }
}

/** The settings that the address holds. */
export class Address extends Settings {
  /** `onMove` hears of Back, Forward and an edited address before the watchers do, so that it can end their jobs. */
  constructor(onMove: () => void) {
    super();
    const load = (): void => {
      this.params = new URLSearchParams(location.hash.slice(1));
    };
    load();
    window.addEventListener("popstate", () => {
      load();
      onMove();
      this.changed();
    });
  }

  /** Goes to a place that has only these settings. No watcher is told, since none belongs to that place. */
  start(settings: Record<string, string>, move: Move): void {
    this.params = new URLSearchParams(Object.entries(settings).filter(([, value]) => value !== ""));
    this.record(move);
  }

  protected override record(move: Move): void {
    history[move](null, "", `#${this.params}`);
  }
}

/** The settings of one part of the page, such as a tab. Each is named by its control's label. */
export class Place {
  constructor(
    private readonly settings = new Settings(),
    private readonly prefix = "",
  ) {}

  setting(label: string): Setting {
    return this.settings.setting(this.#keyOf(label));
  }

  within(label: string): Place {
    return new Place(this.settings, `${this.#keyOf(label)}.`);
  }

  #keyOf(label: string): string {
    return this.prefix + label.toLowerCase().replaceAll(" ", "-");
  }
}
