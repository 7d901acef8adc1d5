/** `npm run measure`: prints how long the page takes to answer an edit. It passes no judgement. */

import type { JSHandle, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { BLANK, celldance, DRAFT, expectCount, open, test } from "./support";

const COUNT = ".headline:not(.pending)";
const HEAT_MAP = "main:has(.chips) [aria-busy=false]";

/** The project's scattered drafts of 17 or more clues, or the lines of the file in `DRAFTS`. */
const drafts = readFileSync(process.env.DRAFTS ?? "../tests/data/sparse.tsv", "utf8")
  .split("\n")
  .map((line) => line.slice(0, 81))
  .filter((line) => /^[.1-9]{81}$/.test(line) && line.replaceAll(".", "").length >= 17);

/** The built-in variants, or those of the file in `VARIANTS`, as lines with their rules. */
const variants = (): string[] =>
  celldance("convert", ...(process.env.VARIANTS ? [process.env.VARIANTS] : ["killer", "miracle"]));

/**
 * Milliseconds from a change of the address to the first frame that shows each of `selectors`.
 * What has not come after three seconds is given as infinite.
 */
function timeEdit(page: Page, address: string, selectors: string[]): Promise<number[]> {
  return page.evaluate(
    async ({ address, selectors }) => {
      const frame = (): Promise<number> => new Promise(requestAnimationFrame);
      const changed = new Promise((resolve) =>
        addEventListener("hashchange", resolve, { once: true }),
      );
      const start = performance.now();
      location.hash = address;
      await changed;
      const until = async (selector: string): Promise<number> => {
        while (performance.now() - start < 3000) {
          await frame();
          if (document.querySelector(selector)) return Math.round(performance.now() - start);
        }
        return Infinity;
      };
      return Promise.all(selectors.map(until));
    },
    { address, selectors },
  );
}

/** Opens the page, and from then on keeps the durations of the main thread's tasks over 50 ms. */
async function watchTasks(page: Page): Promise<JSHandle<number[]>> {
  await open(page, DRAFT);
  await expectCount(page, 67);
  // A person looks at the page before the first edit.
  await page.waitForTimeout(1000);
  return page.evaluateHandle(() => {
    const durations: number[] = [];
    const observer = new PerformanceObserver((list) => {
      durations.push(...list.getEntries().map((task) => task.duration));
    });
    observer.observe({ type: "longtask" });
    return durations;
  });
}

test("classic drafts", async ({ page }) => {
  const tasks = await watchTasks(page);
  console.log("puzzle\tclues\tcount ms\theat map ms");
  for (const puzzle of [...drafts, BLANK]) {
    const [count, heat] = await timeEdit(page, `v=1&puzzle=${puzzle}`, [COUNT, HEAT_MAP]);
    console.log([puzzle, puzzle.replaceAll(".", "").length, count, heat].join("\t"));
  }

  // Playwright's locators run on the page's main thread, and would be measured too.
  const press = (selector: string): Promise<void> =>
    page.evaluate((selector) => {
      document.querySelector<HTMLElement>(selector)?.focus();
      document.querySelector<HTMLElement>(selector)?.click();
    }, selector);
  await press(".cell");
  await page.keyboard.type("123", { delay: 200 });
  for (const selector of ["nav > :nth-child(2)", ".transport .primary", "nav > :nth-child(3)"]) {
    await press(selector);
    await page.waitForTimeout(500);
  }
  console.log("main-thread tasks over 50 ms:", await tasks.jsonValue());
});

test("variants", async ({ page }) => {
  test.setTimeout(0);
  const tasks = await watchTasks(page);
  const counts: number[] = [];
  for (const line of variants()) {
    const [cells, rules = ""] = line.split(" rules: ");
    const board = cells.length === 81 ? `puzzle=${cells}` : `marks=${inBase32(cells)}`;
    const address = `v=2&${board}&rules=${encodeURIComponent(rules)}`;
    counts.push(...(await timeEdit(page, address, [COUNT])));
  }
  counts.sort((a, b) => a - b);
  console.log(`${counts.length} variants; median count ms:`, counts[counts.length >> 1]);
  console.log("counted within 300 ms:", counts.filter((time) => time <= 300).length);
  console.log("main-thread tasks over 50 ms:", await tasks.jsonValue());
});

/** The 729 characters of pencil marks, as the address has them. */
function inBase32(marks: string): string {
  const sets = (marks.match(/.{9}/g) ?? []).map((digits) =>
    Array.from(digits).reduce((set, mark, place) => set + (mark === "." ? 0 : 2 ** place), 0),
  );
  return sets.map((set) => set.toString(32).padStart(2, "0")).join("");
}
