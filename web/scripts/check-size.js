// Fails if the built site, with each file gzipped, is over its limit.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";

const LIMIT = 900_000;

const total = readdirSync("dist", { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length)
  .reduce((sum, size) => sum + size, 0);

console.log(`dist is ${Math.ceil(total / 1000)} kB gzipped, of at most ${LIMIT / 1000}`);
if (total > LIMIT) process.exit(1);
