import { expect, type Page } from "@playwright/test";
import { button, celldance, DEMO, digits, DRAFT, open, test } from "./support";

/** How the page words a line of `celldance watch`. */
function narration(move: string): RegExp {
  const [kind, cell, digit] = move.split("\t");
  if (kind === "solution") return /this is solution/;
  return new RegExp(kind === "forward" ? `^${cell} writes ${digit}` : `^${cell} has no digit left`);
}

async function expectMove(page: Page, move: string): Promise<void> {
  await expect(page.locator(".narration")).toHaveText(narration(move));
  const lit = page.locator(".listing [aria-current=step]");
  await expect(lit).toContainText(move.startsWith("back") ? "Step::Back" : "Step::Forward");
}

for (const [kind, flags] of Object.entries({ plain: ["--plain"], pruned: [] })) {
  test(`the ${kind} dance steps both ways through the command line's moves`, async ({ page }) => {
    const moves = celldance("watch", DRAFT, "--limit", "20", ...flags).slice(0, 25);
    await open(page, DRAFT, `&view=dance&dance=${kind}`);
    await expect(page.locator(".narration")).toContainText("Ready");
    for (const move of moves) {
      await page.keyboard.press("ArrowRight");
      await expectMove(page, move);
    }
    for (const move of moves.slice(-6, -1).reverse()) {
      await page.keyboard.press("ArrowLeft");
      await expectMove(page, move);
    }
    await expect(page).toHaveURL(/move=20$/);
    await page.reload();
    await expectMove(page, moves[19]);
  });
}

test("a generator shows the digits that it has tried, holds and will try", async ({ page }) => {
  await open(page, ".".repeat(81), "&view=dance&move=2");
  const generators = page.locator(".generators li");
  await expect(generators.nth(1)).toHaveAccessibleName(
    "r1c2: 2 holds, 3 untried, 4 untried, 5 untried, 6 untried, 7 untried, 8 untried, 9 untried",
  );
  await expect(generators.nth(2)).toHaveAccessibleName("r1c3: idle");
  await expect(page.locator(".figures .figure")).toHaveText(["2", "2", "0"]);
});

test("playing rests at the solution, and running on ends the dance", async ({ page }) => {
  await open(page, DEMO, "&view=dance");
  await page.getByLabel("Speed").press("End");
  await button(page, "Play").click();
  await expect(page.locator(".narration")).toContainText("this is solution 1");
  expect(await digits(page)).toBe(celldance("list", DEMO)[0]);
  await expect(page.locator(".generators .tried").first()).toBeVisible();

  await button(page, "Run to the next solution").click();
  await expect(page.locator(".narration")).toContainText("which gave 1 solution");
  await button(page, "Restart").click();
  await expect(page.locator(".narration")).toContainText("Ready");
});

test("a generator at a dead end shows what it tried, and why it passed over the rest", async ({
  page,
}) => {
  const moves = celldance("watch", DEMO, "--plain").map((line) => line.split("\t"));
  const at = moves.findIndex(([kind], at) => kind === "back" && moves[at - 1][0] === "back");
  const [, name] = moves[at];
  const [, , digit] = moves.slice(0, at).findLast(([, cell]) => cell === name) ?? [];
  await open(page, DEMO, `&view=dance&move=${at + 1}`);
  await expect(page.locator(".generators .back .tried").last()).toHaveText(digit);
  await expect(page.locator(".reasons")).toHaveText(new RegExp(`${digit}\\. Not .* has it`));
});
