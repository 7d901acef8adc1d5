/** Long work says what it is doing, and holds nothing else up. */

import { expect } from "@playwright/test";
import { button, celldance, DEMO, downloaded, DRAFT, ENDLESS, expectCount } from "./support";
import { HARD, open, paste, press, test } from "./support";

/** Its plain dance takes hundreds of millions of moves to reach the solution. */
const AGAINST_BRUTE_FORCE =
  "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

test("a search shows its tries, lets a download pass, and gives up with a reason", async ({
  page,
}) => {
  await open(page, DRAFT, "&overlay=solutions");
  await page.getByLabel("Level").selectOption("hard");
  await page.getByLabel("Symmetry").selectOption("half-turn");
  await button(page, "Finish draft").click();
  await expect(page.getByText(/\d tries, none at this level yet/)).toBeVisible();
  expect(await downloaded(page, () => button(page, "Download").click())).toHaveLength(67);
  await expect(page.getByRole("alert")).toContainText(/No hard puzzle in [\d,]+ tries/);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("after a long run, the dance goes on from where the engine stands", async ({ page }) => {
  // Starting again shows as a request from another move than the one that the engine last gave.
  await page.addInitScript(() => {
    const replays: number[] = [];
    Object.assign(window, { replays });
    window.Worker = class extends Worker {
      reached = 0;

      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        this.addEventListener("message", ({ data }) => {
          if (data.type === "answer") this.reached = [data.value].flat().at(-1)?.move;
        });
      }

      postMessage(request: { name: string; args: number[] }): void {
        const from = ["advance", "frames"].includes(request.name) ? request.args[2] : 0;
        if (from > 0 && from !== this.reached) replays.push(from);
        super.postMessage(request);
      }
    };
  });
  await open(page, AGAINST_BRUTE_FORCE, "&view=dance");
  const resumes = page.locator(".figures div", { hasText: "Resumes" });
  await expect(page.locator(".narration")).toContainText("Ready");
  await press(page, "n");
  await expect(resumes).toContainText(/\d,\d{3},\d{3}/);
  await button(page, "Pause").click();
  await page.waitForTimeout(500);
  for (const name of ["Step forward", "Step back", "Play"]) {
    const before = await resumes.innerText();
    await button(page, name).click();
    await expect(resumes).not.toHaveText(before, { useInnerText: true });
  }
  expect(await page.evaluate("replays")).toEqual([]);
});

test("a long plain dance suggests the pruned one", async ({ page }) => {
  await open(page, HARD, "&view=dance");
  await button(page, "Try Pruned").click();
  await expect(page.getByLabel("Pruned", { exact: true })).toBeChecked();
  await expect(button(page, "Try Pruned")).toBeHidden();
});

test("where pruning leaves no choice, the plain dance is given, or offered if long", async ({
  page,
}) => {
  await open(page, DEMO, "&view=dance&dance=pruned");
  await expect(page.getByText("nothing to choose, so this is the plain dance")).toBeVisible();
  await press(page, "ArrowRight");
  await expect(page.locator(".narration")).toContainText("r1c1 writes");

  await open(page, AGAINST_BRUTE_FORCE, "&view=dance&dance=pruned");
  await expect(page.getByText("The plain dance is long")).toBeVisible();
  await press(page, "p");
  await expect(page.getByLabel("Plain", { exact: true })).toBeChecked();
});

test("slow calls go on, and can be cancelled, under a strict security policy", async ({ page }) => {
  await page.context().route("**/*", async (route) => {
    const response = await route.fetch();
    const policy = "default-src 'self' 'wasm-unsafe-eval' 'unsafe-inline' data:";
    const headers = { ...response.headers(), "content-security-policy": policy };
    await route.fulfill({ response, headers });
  });
  await open(page, DRAFT);
  await paste(page, ENDLESS);
  await expect(page.locator(".headline")).toContainText("about");
  await expect(button(page, "Stop counting")).toBeVisible();
  await paste(page, HARD);
  await expectCount(page, celldance("count", HARD)[0]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
