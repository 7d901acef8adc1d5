/** `npm run measure`: prints how long the page takes to answer an edit. It passes no judgement. */

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { BLANK, button, cell, DRAFT, expectCount, open, test } from "./support";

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
    const [count, heat] = await Promise.all([until(".headline:not(.pending)"), until(".chips")]);
    return { count, heat };
  }, puzzle);
}

test("times", async ({ page }) => {
  await open(page, DRAFT);
  await expectCount(page, 67);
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

  await cell(page, "r1c1").click();
  await page.keyboard.type("123", { delay: 200 });
  await button(page, "Dance").click();
  await page.getByLabel("Speed").press("End");
  await button(page, "Play").click();
  await page.waitForTimeout(500);
  await button(page, "Solve").click();
  await button(page, "Explore").click();
  console.log("main-thread tasks over 50 ms:", await tasks.jsonValue());
});
