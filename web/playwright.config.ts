import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/browsers";

const PORT = 4317;
/** The tests use a sub-path, since a site that works there works anywhere. */
const BASE = "/some/where/";

export default defineConfig({
  testDir: "tests",
  projects: [{ name: "tests" }, { name: "speed", testMatch: "*.measure.ts" }],
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${PORT}${BASE}`,
    launchOptions: { executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] },
  },
  webServer: {
    command: `vite preview --strictPort --port ${PORT} --base ${BASE}`,
    port: PORT,
    // A killed Vite leaves its lock behind, which can stop the next run.
    gracefulShutdown: { signal: "SIGTERM", timeout: 2000 },
  },
});
