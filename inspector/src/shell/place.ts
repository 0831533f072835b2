// Where the user is: the file, the tab and the filters. The page's address holds them, after its `#`.
import { Watched } from "./watched.js";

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
  protected readonly changes = new Watched();

  setting(key: string): Setting {
    const read = (): string => this.params.get(key) ?? "";
    const write = (value: string, move: Move): void => {
      if (value === read()) return;
      if (value === "") this.params.delete(key);
      else this.params.set(key, value);
      this.record(move);
      this.changes.changed();
    };
    return {
      get value() {
        return read();
      },
      set: (value) => write(value, "replaceState"),
      visit: (value) => write(value, "pushState"),
      watch: (signal, update) => {
        let seen: string | undefined;
        this.changes.watch({ signal }, () => {
          if (seen === read()) return;
          seen = read();
          update(seen);
        });
      },
    };
  }

  protected record(_move: Move): void {}
}

/** The settings that the address holds. Watchers hear in the order that they began, so a part can end its own parts first. */
export class Address extends Settings {
  constructor() {
    super();
    const load = (): void => {
      this.params = new URLSearchParams(location.hash.slice(1));
    };
    load();
    window.addEventListener("popstate", () => {
      load();
      this.changes.changed();
    });
  }

  /** Goes to a place that has only these settings. */
  start(settings: Record<string, string>, move: Move): void {
    this.params = new URLSearchParams(Object.entries(settings).filter(([, value]) => value !== ""));
    this.record(move);
    this.changes.changed();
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
