/** The keys that Help lists work wherever a click has left the focus. */

import { expect } from "@playwright/test";
import { button, cell, DEMO, DRAFT, entries, open, press, test } from "./support";

test("the outlined cell takes typing as the page loads", async ({ page }) => {
  await open(page, DRAFT);
  await expect(cell(page, "r1c1")).toBeVisible();
  await press(page, "2");
  await expect(cell(page, "r1c1").locator(".clue")).toHaveText("2");
});

for (const [name, view] of Object.entries({
  Check: "solve",
  Hint: "solve",
  Undo: "solve",
  Clear: "explore",
})) {
  test(`the outlined cell takes typing after a click on ${name}`, async ({ page }) => {
    await open(page, DEMO, `&view=${view}`);
    await button(page, "9").click();
    await button(page, name).click();
    await press(page, "4");
    await expect(page.locator("[aria-selected=true] .digit")).toHaveText("4");
    await press(page, "ArrowRight", "ArrowRight", "7");
    await expect(cell(page, "r1c3")).toHaveText("7");
  });
}

test("after a click on Pruned or on the speed, the arrows step the dance", async ({ page }) => {
  await open(page, DRAFT, "&view=dance");
  await page.getByLabel("Pruned", { exact: true }).click();
  await expect(page.locator(".narration")).toContainText("Ready");
  await press(page, "ArrowRight");
  await expect(page).toHaveURL(/dance=pruned&move=1$/);
  await page.getByLabel("Speed").click();
  await press(page, "ArrowRight");
  await expect(page).toHaveURL(/dance=pruned&move=2$/);
});

test("after a click on Restart, Space plays and Escape pauses", async ({ page }) => {
  await open(page, DRAFT, "&view=dance&move=9");
  await button(page, "Restart").click();
  await expect(page.locator(".narration")).toContainText("Ready");
  await press(page, "Space");
  await expect(button(page, "Pause")).toBeVisible();
  // A playing dance passes any one move too quickly to be seen there.
  await expect(page).toHaveURL(/move=\d{2,}$/);
  await press(page, "Escape");
  await expect(button(page, "Play")).toBeVisible();
});

test("a control that was reached by Tab keeps its own keys", async ({ page }) => {
  await open(page, DRAFT, "&view=dance&move=9");
  await button(page, "Step back").click();
  await press(page, "Tab", "Shift+Tab", "Space");
  await expect(page).toHaveURL(/move=7$/);
  await page.getByLabel("Plain", { exact: true }).focus();
  await press(page, "ArrowRight");
  await expect(page).toHaveURL(/dance=pruned$/);
});

test("Check and Hint have keys, and Escape closes the hint", async ({ page }) => {
  await open(page, DEMO, `&view=solve${entries({ 0: 8 })}`);
  await cell(page, "r1c1").click();
  await press(page, "c");
  await expect(page.getByText("No mistakes so far.")).toBeVisible();
  await press(page, "h");
  await expect(button(page, "Close the hint")).toBeVisible();
  await press(page, "Escape");
  await expect(button(page, "Close the hint")).toBeHidden();
});

/** What each keyboard sends for its 7 without Shift, and with it. */
const SEVENS: Record<string, KeyboardEventInit[]> = {
  AZERTY: [
    { code: "Digit7", key: "è" },
    { code: "Digit7", key: "7", shiftKey: true },
  ],
  "the number pad on Linux": [
    { code: "Numpad7", key: "7", modifierNumLock: true },
    { code: "Numpad7", key: "Home", shiftKey: true, modifierNumLock: true },
  ],
  "the number pad on Windows": [
    { code: "Numpad7", key: "7", modifierNumLock: true },
    { code: "Numpad7", key: "Home", modifierNumLock: true },
  ],
  "the number pad on a Mac": [
    { code: "Numpad7", key: "7" },
    { code: "Numpad7", key: "7", shiftKey: true },
  ],
};

for (const [keyboard, [plain, shifted]] of Object.entries(SEVENS)) {
  test(`Shift with a digit notes it on ${keyboard}`, async ({ page }) => {
    await open(page, DEMO, "&view=solve");
    await cell(page, "r1c3").click();
    await cell(page, "r1c3").dispatchEvent("keydown", shifted);
    await expect(cell(page, "r1c3").locator(".mark")).toHaveText("7");
    await cell(page, "r1c3").dispatchEvent("keydown", plain);
    await expect(cell(page, "r1c3").locator(".entry")).toHaveText("7");
  });
}
