// Test files run side by side, so what several of them need is installed first. Two installs at once would collide.
import { chromiumPath, firefoxPath } from "../support/tools.js";

export function setup() {
  chromiumPath();
  firefoxPath();
}
