import { defineConfig } from "vitest/config";

// No test may reach the database that a developer's shell names.
const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 20_000 } },
  env: { DATABASE_URL: "" },
};

export default defineConfig({
  test: {
    globalSetup: "test/postgres.setup.ts",
    projects: [
      { test: { ...shared, name: "all", include: ["{src,web,test,bench}/**/*.test.{ts,tsx}"] } },
      // The contract suite: every test of the stored collection, once more.
      {
        test: {
          ...shared,
          name: "postgres",
          include: ["src/{collection,archive,server}/**/*.test.ts"],
          exclude: ["src/archive/text/**"],
          setupFiles: "test/contract.setup.ts",
          env: { ...shared.env, TEST_STORE: "postgres" },
        },
      },
    ],
  },
});
