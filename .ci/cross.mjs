// Runs a Rust test binary for wasm32-unknown-unknown, as cargo's runner.
//
// That target cannot print or take arguments, so every test runs, and the first to fail traps. The
// stack trace then names it.
import { readFileSync } from "node:fs";

Error.stackTraceLimit = 100;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(process.exitCode === 0 ? "test result: ok" : "test result: FAILED");
