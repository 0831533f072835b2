export interface Settings {
  /** Holds the six inputs. */
  readonly folder: string;
  /** A Python with TensorFlow, if there is one. */
  readonly python: string | undefined;
  /** Picks inputs by name. */
  readonly only: RegExp;
}
