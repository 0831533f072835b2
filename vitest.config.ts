import { defineConfig } from "vitest/config";

// Tests import the built package by its public names, and Node loads it just as it does for a user.
const shared = { server: { deps: { external: [/\/dist\//, /\/\.cache\//] } } };
// Node reads these certificates at every start, which can double a short command's time. Local tests need none.
const offline = { env: { NODE_EXTRA_CA_CERTS: "" } };
/** Each needs an outside program or other people's files, and has a folder. The other folders mirror `src`. */
const OUTSIDE_SUITES = ["real", "conformance", "interop", "browser", "package"];
/** Their test files share a program, which `setup.ts` installs. */
const SUITES_WITH_SETUP = ["interop", "browser"];
const SLOW_TESTS = "tests/**/*.slow.test.ts";

export default defineConfig({
  test: {
    // By default one core is left idle, which on two cores is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...shared,
          ...offline,
          name: "unit",
          // Loading the schemas again for each file would take a third of the time.
          isolate: false,
          include: ["tests/**/*.test.ts"],
          exclude: [SLOW_TESTS, ...OUTSIDE_SUITES.map((name) => `tests/${name}/**`)],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...["slow", ...OUTSIDE_SUITES].map((name) => ({
        test: {
          ...shared,
          ...(name === "slow" && offline),
          name,
          globalSetup: SUITES_WITH_SETUP.includes(name) ? [`tests/${name}/setup.ts`] : [],
          include: [name === "slow" ? SLOW_TESTS : `tests/${name}/*.test.ts`],
          testTimeout: 900_000,
          hookTimeout: 1_800_000,
          expect: { poll: { timeout: 30_000 } },
        },
      })),
    ],
  },
});
