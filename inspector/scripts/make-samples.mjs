// Makes inspector/samples again, with TensorFlow and JAX: node --import tsx inspector/scripts/make-samples.mjs
// The data and the weights are seeded. Clock times, timings and ids differ from run to run.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { condaEnvironment, run, tensorflowEnv, tensorflowPython } from "../../tests/support/tools.js";

const samples = fileURLToPath(new URL("../samples", import.meta.url));
const tensorflow = tensorflowPython();
const jax = join(condaEnvironment("jax=0.10.2", "jaxlib=0.10.2=cpu*", "python=3.12"), "bin/python");

/** A process for each, because the debugger and the profiler watch everything that their process runs. */
const SCRIPTS = {
  "sweep.py": tensorflow,
  "signs.py": tensorflow,
  "overfit.py": tensorflow,
  "profile_steps.py": tensorflow,
  "xla_step.py": jax,
};

rmSync(samples, { recursive: true, force: true });
for (const [script, python] of Object.entries(SCRIPTS)) {
  console.log(script);
  run(python, [script, samples], { cwd: new URL("samples", import.meta.url), env: tensorflowEnv });
}
