// Test files run side by side, so what several of them need is installed first. Two installs at once would collide.
import { tensorflowPython } from "../support/tools.js";

export function setup() {
  tensorflowPython();
}
