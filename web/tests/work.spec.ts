/** Nothing that the user has done is lost without a word. */

import { expect, type Locator, type Page } from "@playwright/test";
import { BLANK, button, cell, celldance, DEMO, downloaded, DRAFT, entries } from "./support";
import { expectClues, expectCount, notes, open, paste, press, test } from "./support";

const WORK = entries({ 0: 8, 2: 4 }) + notes({ 4: "79" });
/** More solutions than the engine lists in one call. */
const LOOSE = `${".".repeat(18)}${DRAFT.slice(18)}`;

async function expectWork(page: Page, entries: string[], notes: string[]): Promise<void> {
  await button(page, "Solve").click();
  await expect(page.locator(".stage .entry")).toHaveText(entries);
  await expect(page.locator(".stage .mark")).toHaveText(notes);
}

test("editing a clue keeps the entries and notes that still make sense", async ({ page }) => {
  await open(page, DEMO, WORK);
  await cell(page, "r9c9").click();
  await press(page, "3");
  await expectWork(page, ["8", "4"], ["7", "9"]);

  await button(page, "Explore").click();
  await cell(page, "r1c1").click();
  await press(page, "8");
  await expect(page.getByRole("status")).toHaveText("That cleared 1 entry.");
  await expectWork(page, ["4"], ["7", "9"]);
});

const REPLACEMENTS: Record<string, [view: string, action: (page: Page) => Promise<unknown>]> = {
  Clear: ["explore", (page) => button(page, "Clear").click()],
  "Start over": ["solve", (page) => page.getByRole("button", { name: /^Start.* over/ }).click()],
  "New puzzle": ["solve", (page) => button(page, "New puzzle").click()],
  "A paste": ["solve", (page) => paste(page, DRAFT)],
  "A link": ["solve", (page) => open(page, DRAFT)],
};

for (const [name, [view, action]] of Object.entries(REPLACEMENTS)) {
  test(`${name} says what it cleared, and offers Undo`, async ({ page }) => {
    await open(page, DEMO, `&view=${view}${WORK}`);
    await action(page);
    await expect(page.getByRole("status")).toContainText("That cleared 2 entries and 2 notes.");
    await button(page, "Undo that").click();
    await expectWork(page, ["8", "4"], ["7", "9"]);
  });
}

/** Double-clicks at a person's pace, and holds that New puzzle has not moved meanwhile. */
async function doubleClick(page: Page, target: Locator): Promise<void> {
  await target.hover();
  const before = await button(page, "New puzzle").boundingBox();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(250);
    expect(await button(page, "New puzzle").boundingBox()).toEqual(before);
  }
}

test("a double click on a hint's Write writes one digit", async ({ page }) => {
  await open(page, DEMO, "&view=solve");
  await button(page, "Hint").click();
  await expect(page.locator(".nudge, .hint-text")).toBeVisible();
  await button(page, "Hint").click();
  await doubleClick(page, page.getByRole("button", { name: /^Write/ }));
  await expectClues(page, DEMO);
  await expect(page.locator(".stage .entry")).toHaveCount(1);
  await expect(page.getByText("Done:")).toBeVisible();
});

test("a double click on a digit's bar, or on a best clue, adds one clue", async ({ page }) => {
  await open(page, DRAFT);
  await cell(page, "r4c1").click();
  await doubleClick(page, page.locator(".bars button").last());
  await expectClues(page, `${DRAFT.slice(0, 27)}9${DRAFT.slice(28)}`);
  await doubleClick(page, page.locator(".chips button").first());
  await expect(page.locator(".stage .clue")).toHaveCount(30);
});

test("a digit cannot be ruled out of a clue", async ({ page }) => {
  await open(page, DRAFT);
  await cell(page, "r1c2").click();
  await press(page, "Shift+Digit3");
  await expect(page.getByRole("status")).toContainText("r1c2 is a clue");
  await expectCount(page, 67);
});

test("a download is the whole list, whatever is on show, and says so", async ({ page }) => {
  const list = celldance("list", LOOSE);
  expect(list.length).toBeGreaterThan(50_000);
  await open(page, LOOSE, "&overlay=solutions&solution=5");
  await expectCount(page, list.length);
  const lines = await downloaded(page, () => button(page, "Download").click());
  expect(lines.length).toBe(list.length);
  expect(lines.join()).toBe(list.join());
  await expect(page.getByRole("status")).toContainText(
    `Saved the whole list, ${list.length.toLocaleString("en")} solutions`,
  );
});

test("a download goes on in another overlay and view", async ({ page }) => {
  await open(page, BLANK, "&overlay=solutions");
  await page.getByRole("combobox").first().selectOption("1000000");
  const lines = await downloaded(page, async () => {
    await button(page, "Download").evaluate((download: HTMLElement) => {
      download.click();
      document.querySelector<HTMLElement>("[type=radio]")?.click();
    });
    await button(page, "Solve").click();
  });
  expect(lines.length).toBe(1_000_000);
  expect(lines.at(-1)).toBe(celldance("list", "blank", "--skip", "999999", "--limit", "1")[0]);
});

test("a list too long to save is refused at once", async ({ page }) => {
  await open(page, BLANK, "&overlay=solutions");
  await expectCount(page, celldance("count", "blank")[0]);
  await button(page, "Download").click();
  await expect(page.getByRole("alert")).toContainText("at most 20,000,000");
});
