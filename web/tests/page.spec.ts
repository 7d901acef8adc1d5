/** What holds for the whole page: opening puzzles, history, messages and access. */

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, cell, celldance, cellsWith, DEMO, digits, DRAFT } from "./support";
import { expectCount, open, paste, test } from "./support";

test("the keyboard edits, undoes and redoes, and a reload loses nothing", async ({ page }) => {
  const edited = `${DRAFT.slice(0, 9)}4${DRAFT.slice(10)}`;
  await page.goto("./");
  await expectCount(page, 67);
  await button(page, "Help").focus();
  for (const key of ["Tab", "ArrowDown", "4"]) await page.keyboard.press(key);
  await expectCount(page, celldance("count", edited)[0]);
  await page.keyboard.press("Control+z");
  await expectCount(page, 67);
  await page.keyboard.press("Control+Shift+z");
  await expect.poll(() => digits(page, ".clue")).toBe(edited);

  for (const key of ["ArrowUp", "Shift+Digit2"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#v=1&marks=/);
  await page.reload();
  await expectCount(page, celldance("count", edited, "--set", "r1c1=13456789")[0]);
});

test("text, files and examples open", async ({ page }) => {
  await open(page, DRAFT);
  await paste(page, celldance("convert", "--format", "grid", DEMO).join("\r\n"));
  await expect.poll(() => digits(page, ".clue")).toBe(DEMO);

  await button(page, "Open").click();
  const buffer = Buffer.from(`\ufeff${DRAFT}\r\n${DEMO}\r\n`, "utf16le");
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(page.getByRole("status")).toContainText("the first of 2 puzzles");
  expect(await digits(page, ".clue")).toBe(DRAFT);

  for (const name of ["Demo", "Newspaper", "Hard"]) {
    await button(page, "Open").click();
    await page.getByRole("button", { name }).click();
    await expect
      .poll(() => digits(page, ".clue"))
      .toBe(celldance("convert", name.toLowerCase())[0]);
  }
});

test("bad text and bad links get a message, and leave the board as it was", async ({ page }) => {
  await page.goto("./#v=1&puzzle=123");
  await expect(page.getByRole("alert")).toContainText("3 characters, not 81");
  await open(page, DEMO);
  await expectCount(page, 1);
  await page.goto("./#v=9");
  await expect(page.getByRole("alert")).toContainText("version 9");

  await paste(page, DEMO.slice(1));
  await expect(page.getByRole("alert")).toContainText("80");
  await paste(page, `${DEMO.slice(0, 40)}<b>bold</b>${DEMO.slice(40)}`);
  await expect(page.getByRole("alert")).not.toContainText("80 cells");
  await expect(page.getByRole("alert")).toContainText("not a puzzle");
  await expect(page.locator("main b")).toHaveCount(0);
  expect(await digits(page, ".clue")).toBe(DEMO);
});

test("every clash is marked and named", async ({ page }) => {
  await open(page, DRAFT);
  await cell(page, "r1c1").click();
  await page.keyboard.press("9");
  await expectCount(page, 0);
  await expect(page.getByRole("alert")).toContainText("r1c1, r1c2");
  await page.keyboard.press("3");
  await expect.poll(() => cellsWith(page, "clash")).toEqual(["r1c1", "r8c1"]);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`each view is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const settled = { explore: ".mark.best", dance: ".generators .holds", solve: ".remarks p" };
    for (const [view, selector] of Object.entries(settled)) {
      await open(page, DRAFT, `&view=${view}&move=30`);
      await expect(page.locator(selector).first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html}`)).toEqual([]);
    }
  });
}
