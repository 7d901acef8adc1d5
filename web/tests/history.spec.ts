/** The address keeps up with the screen, and the page's own links open. */

import { expect, type Page } from "@playwright/test";
import { button, cell, DEMO, DRAFT, entries, expectClues, HARD, notes } from "./support";
import { open, paste, press, test } from "./support";

async function resumes(page: Page): Promise<number> {
  const figure = page.locator(".figures div", { hasText: "Resumes" }).locator("dd").first();
  return Number((await figure.innerText()).replaceAll(",", ""));
}

/** Starts a long dance, and says how far it has come. */
async function playAWhile(page: Page): Promise<number> {
  await open(page, HARD, "&view=dance");
  await expect(page.locator(".narration")).toContainText("Ready");
  await page.getByLabel("Speed").fill("5");
  await button(page, "Play").click();
  await expect.poll(() => resumes(page)).toBeGreaterThan(20);
  return resumes(page);
}

test("Share has the move of a dance that is playing", async ({ page }) => {
  const reached = await playAWhile(page);
  await button(page, "Share").click();
  const link = await page.getByLabel("A link").inputValue();
  expect(Number(/move=(\d+)/.exec(link)?.[1])).toBeGreaterThanOrEqual(reached);
});

test("a reload keeps the move of a dance that is playing", async ({ page }) => {
  const reached = await playAWhile(page);
  await page.reload();
  await expect.poll(() => resumes(page)).toBeGreaterThanOrEqual(reached);
});

test("a change of view keeps the move of a dance that is playing", async ({ page }) => {
  const reached = await playAWhile(page);
  await button(page, "Solve").click();
  await button(page, "Dance").click();
  await expect.poll(() => resumes(page)).toBeGreaterThanOrEqual(reached);
});

test("a reload straight after an edit keeps it", async ({ page }) => {
  await open(page, DRAFT);
  const reloaded = page.waitForEvent("load");
  await button(page, "2").evaluate((key: HTMLElement) => {
    key.click();
    location.reload();
  });
  await reloaded;
  await expectClues(page, `2${DRAFT.slice(1)}`);
});

test("a refused change of the address loses nothing, and is tried again", async ({ page }) => {
  await open(page, DRAFT);
  const refuse = (): Promise<void> =>
    page.evaluate(() => {
      history.replaceState = history.pushState = () => {
        throw new DOMException("Too many calls", "SecurityError");
      };
    });
  await refuse();
  await button(page, "2").click();
  await button(page, "Solve").click();
  await page.reload();
  await expectClues(page, `2${DRAFT.slice(1)}`);
  await expect(button(page, "Solve")).toHaveAttribute("aria-current", "page");

  await refuse();
  await cell(page, "r1c3").click();
  await press(page, "3");
  await page.evaluate(() => Reflect.deleteProperty(history, "replaceState"));
  await expect(page).toHaveURL(/entries=003/);
});

test("Back returns to the view before, with the work that was done since", async ({ page }) => {
  await open(page, DEMO);
  await button(page, "Solve").click();
  await button(page, "8").click();
  await page.goBack();
  await expect(button(page, "Explore")).toHaveAttribute("aria-current", "page");
  await expect(page).toHaveURL(/entries=8/);
  await page.goForward();
  await expect(page.locator(".stage .entry")).toHaveText("8");
});

test("Back returns to the board before, also to that of the bare address", async ({ page }) => {
  await page.goto("./");
  await open(page, HARD);
  await expectClues(page, HARD);
  await paste(page, DEMO);
  await expectClues(page, DEMO);
  for (const puzzle of [HARD, DRAFT]) {
    await page.goBack();
    await expectClues(page, puzzle);
  }
});

test("Open takes the page's own links", async ({ page, baseURL }) => {
  const links = {
    [`puzzle=${DEMO.replaceAll(".", "0")}${entries({ 0: 8 })}${notes({ 2: "47" })}`]: "8",
    [`marks=5a${"fv".repeat(80)}${entries({ 0: 2 })}`]: "2",
  };
  await open(page, DRAFT);
  for (const [fields, entry] of Object.entries(links)) {
    await button(page, "Open").click();
    await page.getByRole("textbox").fill(` ${baseURL}#v=1&${fields}&view=solve\n`);
    await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
    await expect(page.locator(".stage .entry")).toHaveText(entry);
  }
});

test("Open takes a file that is dropped on it", async ({ page }) => {
  await open(page, DRAFT);
  await button(page, "Open").click();
  for (const text of ["no puzzle", DEMO]) {
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "puzzle.txt"));
      return data;
    }, text);
    await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
    if (text !== DEMO) await expect(page.getByRole("dialog")).toContainText("not a puzzle");
  }
  await expectClues(page, DEMO);
});
