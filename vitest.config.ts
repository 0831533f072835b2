import { defineConfig } from "vitest/config";

// Tests import the built package by its public names, and Node loads it just as it does for a user.
const shared = { server: { deps: { external: [/\/dist\//, /\/\.cache\//] } } };
const SLOW_SUITES = ["slow", "real", "conformance", "interop", "browser", "package"];

export default defineConfig({
  test: {
    // By default one core is left idle, which on two cores is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["tests/**/*.test.ts"],
          exclude: SLOW_SUITES.map((name) => `tests/${name}/**`),
          testTimeout: 120_000,
        },
      },
      ...SLOW_SUITES.map((name) => ({
        test: {
          ...shared,
          name,
          include: [`tests/${name}/*.test.ts`],
          testTimeout: 900_000,
          hookTimeout: 1_800_000,
          expect: { poll: { timeout: 30_000 } },
        },
      })),
    ],
  },
});
