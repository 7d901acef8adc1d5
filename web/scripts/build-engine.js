// Compiles engine/ to WebAssembly, and writes it with its bindings to src/engine/wasm.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

const TARGET = "wasm32-unknown-unknown";

const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });
const ask = (command, ...args) =>
  execFileSync(command, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

function addTarget() {
  if (existsSync(ask("rustc", "--print", "target-libdir", "--target", TARGET))) return;
  if (process.platform === "win32") run("rustup", "target", "add", TARGET);
  else process.env.PATH = ask("../.ci/toolchain", TARGET) + delimiter + process.env.PATH;
}

try {
  addTarget();
  run("cargo", "build", "--release", "--package", "celldance-web", "--target", TARGET);
  const metadata = JSON.parse(ask("cargo", "metadata", "--no-deps", "--format-version", "1"));
  const built = join(metadata.target_directory, TARGET, "release", "celldance_web.wasm");
  run("cargo", "run", "--package", "bindgen", "--", built, "src/engine/wasm");
} catch (error) {
  const missing = `\`${error.path}\` was not found. The engine needs Rust: see https://rustup.rs`;
  console.error(error.code === "ENOENT" ? missing : error.message);
  process.exit(1);
}
