// Counts one puzzle with the web page's engine, so that `cargo bench --bench count` can time the
// `simd128` path. Run `npm run build:engine` in `web/` first.
//
//     node benches/count.mjs PUZZLE
import { readFileSync } from "node:fs";

const built = (name) => readFileSync(new URL(`../web/src/engine/wasm/${name}`, import.meta.url));
const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

// The engine imports the page's progress bar, which has no part here.
const progress = JSON.stringify(asModule("export const report = () => true;"));
const source = String(built("engine.js")).replace(/["']\.\.\/progress["']/g, progress);
const engine = await import(asModule(source));
engine.initSync({ module: built("engine_bg.wasm") });

const marks = (symbol) => (symbol >= "1" ? 1 << (symbol - 1) : 0x1ff);
const puzzle = new engine.Variant(Uint16Array.from(process.argv[2], marks), []);
console.log(String(engine.count(puzzle)));
