import type { Child } from "../../ui/dom.js";
import type { Scope, Vertex } from "./scope.js";

export type Place = Scope | Vertex;

/** How one place of a model leads to another. */
export interface Links {
  open(place: Place): void;
  link(place: Place, label?: string): HTMLElement;
  hasFunction(name: string): boolean;
  functionLink(name: string): Child;
}
