/** What is in sight: the board with the answer to the last action, and words that explain them. */

import { expect, type Page } from "@playwright/test";
import { button, DEMO, DRAFT, entries, expectCount, HARD, open, test } from "./support";

/** Holds that the board and each of these is on the screen, with nothing over it. */
async function expectInSight(page: Page, ...selectors: string[]): Promise<void> {
  for (const selector of [".stage .cells", ...selectors]) {
    const element = page.locator(selector).first();
    await expect(element, selector).toBeInViewport({ ratio: 0.95 });
    const isOnTop = await element.evaluate((element) => {
      const { x, y, width, height } = element.getClientRects()[0];
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    expect(isOnTop, selector).toBe(true);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow).toBeLessThanOrEqual(0);
}

for (const [width, height] of [
  [320, 568],
  [390, 720],
  [844, 390],
  [1366, 650],
]) {
  test(`the board and each answer are in sight at ${width} by ${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page, DEMO, `&view=solve${entries({ 0: 1 })}`);
    await button(page, "Check").click();
    await expectInSight(page, ".problem", ".headline");
    expect((await button(page, "5").boundingBox())?.width).toBeGreaterThanOrEqual(30);
    await button(page, "Erase").click();
    await button(page, "Hint").click();
    await expectInSight(page, ".nudge");
    await button(page, "Show me").click();
    await expectInSight(page, ".hint-bar", ".answer-slot strong");

    await open(page, DRAFT);
    await button(page, "Finish draft").click();
    await expectCount(page, 1);
    await expectInSight(page, ".headline", "[role=status]");

    await open(page, HARD, "&view=dance&move=60");
    await page.evaluate(() => scrollTo(0, 0));
    await button(page, "Step forward").click();
    await expectInSight(page, ".narration", ".generators [aria-current=step]");
    if (width > 320) await expect(page.locator(".line[aria-current=step]")).toBeInViewport();
  });
}

test("the title and the first screen say what the page is for", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto("./");
  await expect(page).toHaveTitle(/Sudoku/);
  await expect(page.getByText(/Sudoku.*solutions/)).toBeInViewport();
});

test("the dance explains its words", async ({ page }) => {
  await open(page, DRAFT, "&view=dance");
  await expect(page.locator("main")).not.toContainText("has left");
  await expect(page.locator("main")).toContainText("yield_ pauses");
  await expect(page.locator(".figures div").first()).toContainText(/Depth.*paused/);
  await expect(page.locator(".figures div").nth(1)).toContainText(/Resumes.*woken/);
});

test("a dance that finds no solution does not end in the colour of success", async ({ page }) => {
  const colourAtEnd = async (puzzle: string): Promise<string> => {
    await open(page, puzzle, "&view=dance&move=999999");
    const narration = page.locator(".narration");
    await expect(narration).toContainText(puzzle === DEMO ? "1 solution" : /(no|0) solution/);
    return narration.evaluate((element) => getComputedStyle(element).color);
  };
  expect(await colourAtEnd(`7${DEMO.slice(1)}`)).not.toBe(await colourAtEnd(DEMO));
});
