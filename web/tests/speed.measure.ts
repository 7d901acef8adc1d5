/** `npm run measure`: prints how long the page takes to answer an edit. It passes no judgement. */

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { BLANK, DRAFT, expectCount, open, test } from "./support";

interface Times {
  count: number;
  heat: number;
}

/** The project's scattered drafts of 17 or more clues, or the lines of the file in `DRAFTS`. */
const drafts = readFileSync(process.env.DRAFTS ?? "../tests/data/sparse.tsv", "utf8")
  .split("\n")
  .map((line) => line.slice(0, 81))
  .filter((line) => /^[.1-9]{81}$/.test(line) && line.replaceAll(".", "").length >= 17);

/** Milliseconds from a change of the board to the frames that show its count and its heat map. */
function timeEdit(page: Page, puzzle: string): Promise<Times> {
  return page.evaluate(async (puzzle) => {
    const frame = (): Promise<number> => new Promise(requestAnimationFrame);
    const changed = new Promise((resolve) =>
      addEventListener("hashchange", resolve, { once: true }),
    );
    const start = performance.now();
    location.hash = `v=1&puzzle=${puzzle}`;
    await changed;
    const until = async (selector: string): Promise<number> => {
      do await frame();
      while (!document.querySelector(selector));
      return Math.round(performance.now() - start);
    };
    const [count, heat] = await Promise.all([
      until(".headline:not(.pending)"),
      until("main:has(.chips) [aria-busy=false]"),
    ]);
    return { count, heat };
  }, puzzle);
}

test("times", async ({ page }) => {
  await open(page, DRAFT);
  await expectCount(page, 67);
  // A person looks at the page before the first edit.
  await page.waitForTimeout(1000);
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    const observer = new PerformanceObserver((list) => {
      durations.push(...list.getEntries().map((task) => task.duration));
    });
    observer.observe({ type: "longtask" });
    return durations;
  });

  console.log("puzzle\tclues\tcount ms\theat map ms");
  for (const puzzle of [...drafts, BLANK]) {
    const { count, heat } = await timeEdit(page, puzzle);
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
