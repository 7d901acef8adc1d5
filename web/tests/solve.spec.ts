import { expect } from "@playwright/test";
import { button, cell, celldance, cellsWith, DEMO, digits, open, test } from "./support";

test("entries are checked, kept by a reload, and solve the puzzle", async ({ page }) => {
  const [solution] = celldance("list", DEMO);
  await open(page, DEMO, "&view=solve");
  await cell(page, "r1c2").click();
  await page.keyboard.press("4");
  await expect(page.getByRole("status")).toContainText("r1c2 is a clue");

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+Digit7");
  await expect(cell(page, "r1c1")).toHaveAccessibleName("r1c1, notes 7");
  await page.keyboard.press(solution[0] === "7" ? "8" : "7");
  await button(page, "Check").click();
  await expect.poll(() => cellsWith(page, "wrong")).toEqual(["r1c1"]);
  await expect(page).toHaveURL(/entries=/);
  await page.reload();
  await expect(page.locator(".stage .entry")).toHaveCount(1);

  await cell(page, "r1c1").click();
  await button(page, solution[0]).click();
  await button(page, "Check").click();
  await expect(page.getByText("No mistakes so far.")).toBeVisible();

  const entries = Array.from(solution, (digit, at) => (DEMO[at] === "." && at > 0 ? digit : 0));
  await open(page, DEMO, `&view=solve&entries=${entries.join("")}`);
  await expect(page.locator(".headline")).toHaveText("1 cell to go");
  await button(page, solution[0]).click();
  await expect(page.locator(".headline")).toHaveText("Solved");
});

test("the printed sheet has the puzzle, and its answer on request", async ({ page }) => {
  await open(page, DEMO, `&view=solve&entries=7${"0".repeat(80)}`);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".board:visible")).toHaveCount(1);
  expect(await digits(page, ".digit", ".paper")).toBe(DEMO);

  await page.emulateMedia({ media: "screen" });
  await page.getByLabel("with its answer").check();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".board:visible")).toHaveCount(2);
  expect(await digits(page, ".digit", ".answer")).toBe(celldance("list", DEMO)[0]);
});
