/** Hints and checks, on top of the player's own notes. */

import { expect, type Page } from "@playwright/test";
import { button, cell, celldance, cellsWith, DEMO, digits, entries, HARD } from "./support";
import { marksWith, notes, open, press, test } from "./support";

interface Step {
  text: string;
  place: string[];
  eliminate: string[];
}

const DIABOLICAL =
  "..8.7.1....7.4.....5.....6..3...1..486...4...4.1...8.9......3..2.41......1...2..5";
/** That puzzle, where its singles run out. Its next step rules 7 and 9 out of r7c8. */
const STUCK = "648.7.1..1.7.4...8.5..18467.3...16.486...4...4.1...8.9.8.4..3..2.41...86.1...2.45";
const R7C8 = 61;

function stepsOf(puzzle: string): Step[] {
  return JSON.parse(celldance("hint", "--format", "json", puzzle)[0]).steps;
}

/** Asks for a hint, and goes past its nudge. */
async function showHint(page: Page): Promise<void> {
  await button(page, "Hint").click();
  await expect(page.locator(".nudge, .hint-text")).toBeVisible();
  await button(page, "Hint").click();
  await expect(page.locator(".hint-text")).toBeVisible();
}

test("hints and levels are the command line's", async ({ page }) => {
  for (const puzzle of [DEMO, STUCK]) {
    const [, rating, level] = celldance("rate", "--scale", "se", puzzle)[0].split("\t");
    const steps = stepsOf(puzzle);
    expect(steps.length).toBeGreaterThan(0);
    await open(page, puzzle, "&view=solve");
    await expect(page.locator("main .badge").first()).toHaveText(`${level} · ${rating}`, {
      ignoreCase: true,
    });
    await showHint(page);
    for (const step of steps) {
      await expect(page.locator(".hint-text")).toHaveText(step.text);
      expect(await marksWith(page, "place")).toEqual(step.place.toSorted());
      expect(await marksWith(page, "eliminate")).toEqual(step.eliminate.toSorted());
      if (step !== steps.at(-1)) await button(page, "Next step").click();
    }
    await page.getByRole("button", { name: /^Write \d in/ }).click();
    await expect(page.locator(".stage .entry")).toHaveText(steps[steps.length - 1].place[0][5]);
  }
});

test("an extreme puzzle has its level without its full rating", async ({ page }) => {
  await open(page, HARD, "&view=solve");
  await expect(page.locator("main .badge").first()).toHaveText("Extreme · 7.5+");
});

test("a hint starts with a nudge, then selects its cell, and its key has its digit", async ({
  page,
}) => {
  const [placed] = stepsOf(DEMO)[0].place;
  await open(page, DEMO, "&view=solve");
  await button(page, "Hint").click();
  await expect(page.getByText(/: look in/)).toBeVisible();
  expect(await marksWith(page, "place")).toEqual([]);
  expect(await cellsWith(page, "region")).toHaveLength(9);

  await button(page, "Show me").click();
  await expect(cell(page, placed.slice(0, 4))).toHaveAttribute("aria-selected", "true");
  await expect(page.locator(".legend li").first()).toHaveText(`${placed[5]}goes here`);
  await press(page, placed[5]);
  await expect(page.getByText(`Done: ${placed.slice(0, 4)} is ${placed[5]}.`)).toBeVisible();
});

test("a hint is drawn on the notes, stays open, and skips what is done", async ({ page }) => {
  const [first, second] = stepsOf(STUCK);
  await open(page, STUCK, `&view=solve${notes({ [R7C8]: "1279", 3: "2359" })}`);
  await showHint(page);
  await expect(cell(page, "r1c4").locator(".note")).toHaveText(["2", "3", "5", "9"]);
  await expect(page.locator(".mark.hint.note")).toHaveCount(0);

  await press(page, "Shift+Digit7");
  await expect.poll(() => marksWith(page, "eliminate")).toEqual(["r7c8n9"]);
  await expect(page.locator(".hint-text")).toHaveText(first.text);
  await press(page, "Shift+Digit9");
  await expect(page.locator(".hint-text")).toHaveText(second.text);
  await press(page, "Control+z");
  await expect(page.locator(".hint-text")).toHaveText(first.text);
});

test("a later hint does not bring a struck digit back", async ({ page }) => {
  await open(page, STUCK, `&view=solve${notes({ [R7C8]: "12" })}`);
  await showHint(page);
  await expect(page.locator(".hint-text")).not.toHaveText(stepsOf(STUCK)[0].text);
  await expect(cell(page, "r7c8").locator(".mark")).toHaveText(["1", "2"]);
});

test("an elimination is applied by a button, or by striking it where there are no notes", async ({
  page,
}) => {
  await open(page, STUCK, "&view=solve");
  await showHint(page);
  await press(page, "Shift+Digit7");
  await expect(cell(page, "r7c8").locator(".note")).toHaveText(["1", "2", "9"]);
  await press(page, "Control+z");
  await button(page, "Strike them out").click();
  await expect(cell(page, "r7c8").locator(".note")).toHaveText(["1", "2"]);
});

test("erasing notes under a hint says so", async ({ page }) => {
  await open(page, STUCK, `&view=solve${notes({ 3: "2359" })}`);
  await showHint(page);
  await cell(page, "r1c4").click();
  await press(page, "Delete");
  await expect(page.getByRole("status")).toContainText("cleared 4 notes");
});

test("correcting one wrong cell leaves the others marked", async ({ page }) => {
  const [solution] = celldance("list", DEMO);
  await open(page, DEMO, `&view=solve${entries({ 0: 1, 2: 2, 4: 3 })}`);
  await button(page, "Check").click();
  await expect.poll(() => cellsWith(page, "wrong")).toEqual(["r1c1", "r1c3", "r1c5"]);
  await cell(page, "r1c1").click();
  await press(page, solution[0]);
  await expect(page.locator(".stage .entry").first()).toHaveText(solution[0]);
  expect(await cellsWith(page, "wrong")).toEqual(["r1c3", "r1c5"]);
});

test("notes that lack the true digit are named before any hint, and can be refilled", async ({
  page,
}) => {
  const truth = celldance("list", STUCK)[0][R7C8];
  await open(page, STUCK, `&view=solve${notes({ [R7C8]: "1279".replace(truth, "") })}`);
  await button(page, "Hint").click();
  await expect(page.getByRole("alert")).toContainText("The notes in r7c8 lack the true digit");
  await button(page, "Refill that cell").click();
  await expect(cell(page, "r7c8").locator(".note")).toHaveText(["1", "2", "7", "9"]);
});

test("a note leaves an even cell's own marks in sight", async ({ page }) => {
  await page.goto(`./#v=1&marks=5a${"fv".repeat(80)}&view=solve${notes({ 0: "4" })}`);
  await expect(cell(page, "r1c1").locator(".mark")).toHaveText(["2", "4", "6", "8"]);
  await expect(cell(page, "r1c1").locator(".note")).toHaveText("4");
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 720 } });

  for (const [means, puzzle] of Object.entries({ keyboard: DIABOLICAL, touch: STUCK })) {
    test(`a diabolical puzzle is played to its end by ${means}`, async ({ page }) => {
      // Two quick taps on one spot would be a double tap.
      let taps = 0;
      const act = (key: string, selector: string): Promise<void> => {
        const position = { x: 10 + 25 * (taps++ % 2), y: 15 };
        return means === "touch" ? page.tap(selector, { position }) : press(page, key);
      };
      await open(page, puzzle, "&view=solve");
      await expect(page.locator("main .badge").first()).toContainText("Diabolical");
      await act("f", "[aria-keyshortcuts=F]");
      await expect(cell(page, "r8c7").locator(".note")).toContainText(["7", "9"]);

      const told: string[] = [];
      let hasExplainedArrows = false;
      const text = page.locator(".hint-text");
      while ((await digits(page)).includes(".")) {
        if ((await text.count()) === 0) {
          await act("h", ".keypad [aria-keyshortcuts=H]");
          await page.waitForSelector(".nudge");
          await act("h", ".hint-bar [aria-keyshortcuts=H]");
        }
        const said = await text.innerText();
        expect(told).not.toContain(said);
        told.push(said);
        if ((await page.locator(".links > path").count()) > 0) {
          await expect(page.locator(".legend")).toContainText("if not that, then this");
          hasExplainedArrows = true;
        }
        await act("a", "[aria-keyshortcuts=A]");
        await page.waitForFunction(
          (said) => document.querySelector<HTMLElement>(".hint-text")?.innerText !== said,
          said,
        );
      }
      await expect(page.locator(".headline")).toHaveText("Solved");
      expect(await digits(page)).toBe(celldance("list", DIABOLICAL)[0]);
      expect(hasExplainedArrows).toBe(true);
    });
  }
});
