import { expect } from "@playwright/test";
import { BLANK, button, cell, celldance, cellsWith, DEMO, digits, downloaded } from "./support";
import { DRAFT, ENDLESS, expectCount, marksWith, open, paste, SCATTERED, test } from "./support";

test("counts and true candidates are the command line's", async ({ page }) => {
  const pencilled = celldance("candidates", "--format", "line", DRAFT)[0];
  await open(page, DEMO);
  for (const puzzle of [DRAFT, SCATTERED, pencilled, BLANK]) {
    await paste(page, puzzle);
    await expectCount(page, celldance("count", puzzle)[0]);
    const expected = celldance("candidates", "--format", "line", puzzle)[0].match(/.{9}/g);
    await expect(page.locator(".stage .cell")).toHaveText(
      expected?.map((marks) => marks.replaceAll(".", "")) ?? [],
    );
  }
});

test("the heat map's figures and unique clues are the command line's", async ({ page }) => {
  const counts = celldance("candidates", "--counts", DRAFT).flatMap((line) => {
    const [name, ...byDigit] = line.split("\t");
    return byDigit.map((count, index) => ({ name, digit: index + 1, count: Number(count) }));
  });
  await open(page, DRAFT);
  await cell(page, "r4c1").click();
  await expect(page.locator(".bars button > :nth-child(3)")).toHaveText(
    counts.filter(({ name, count }) => name === "r4c1" && count).map(({ count }) => `${count}`),
  );
  const unique = counts.filter(({ count }) => count === 1);
  expect(await marksWith(page, "best")).toEqual(
    unique.map(({ name, digit }) => `${name}n${digit}`),
  );

  await button(page, `Add ${unique[0].name} = ${unique[0].digit}`).click();
  await expectCount(page, 1);
  const redundant = celldance("minimize", "--redundant", await digits(page, ".clue"))[0];
  await expect.poll(() => cellsWith(page, "redundant")).toEqual(redundant.split(" "));
});

test("paging, jumping and downloading follow the command line's list", async ({ page }) => {
  const list = celldance("list", "blank", "--limit", "102");
  await open(page, BLANK, "&overlay=solutions");
  await expect.poll(() => digits(page)).toBe(list[0]);
  await button(page, "Next solution").click();
  await expect.poll(() => digits(page)).toBe(list[1]);
  expect(await digits(page, ".changed .digit")).toBe(
    Array.from(list[1], (digit, at) => (digit === list[0][at] ? "." : digit)).join(""),
  );

  await page.getByLabel("Save as text").selectOption("100");
  expect(await downloaded(page, () => button(page, "Download").click())).toEqual(
    list.slice(1, 101),
  );
  await expect(page.getByRole("status")).toContainText("Saved solutions 2 to 101");

  const far = celldance("list", "blank", "--skip", `${10n ** 21n - 1n}`, "--limit", "1")[0];
  await page.getByLabel("Jump to number").fill("10^21");
  await button(page, "Jump").click();
  await expect.poll(() => digits(page), { timeout: 60_000 }).toBe(far);
});

test("a random solution is the one of its number, and a jump too far is refused", async ({
  page,
}) => {
  await open(page, DRAFT, "&overlay=solutions");
  await button(page, "Random").click();
  const number = Number(await page.locator(".position strong").textContent());
  await expect.poll(() => digits(page)).toBe(celldance("list", DRAFT)[number - 1]);

  await page.getByLabel("Jump to number").fill("68");
  await button(page, "Jump").click();
  await expect(page.getByRole("alert")).toHaveText("This puzzle has only 67 solutions.");
});

test("a draft is finished and minimised, and a puzzle made to order", async ({ page }) => {
  for (const action of ["Finish draft", "Add fewest"]) {
    await open(page, DRAFT);
    await button(page, action).click();
    await expectCount(page, 1);
    const finished = await digits(page, ".clue");
    expect(finished).toMatch(new RegExp(DRAFT));
    expect(celldance("count", finished)).toEqual(["1"]);
    await button(page, "Undo").click();
  }

  await paste(page, DEMO);
  await button(page, "Minimise").click();
  await expect(page.locator(".facts")).toContainText("minimal");
  const minimal = await digits(page, ".clue");
  expect(DEMO).toMatch(new RegExp(minimal));

  await page.getByLabel("Level").selectOption("hard");
  await page.getByLabel("Symmetry").selectOption("half-turn");
  await button(page, "New puzzle").click();
  await expect.poll(() => digits(page, ".clue")).not.toBe(minimal);
  const made = await digits(page, ".clue");
  expect(celldance("rate", "--scale", "se", made)[0]).toMatch(/\thard$/);
  const layout = Array.from(made, (symbol) => symbol === ".");
  expect(layout).toEqual(layout.toReversed());
});

test("long work can be stopped, and an edit leaves it behind", async ({ page }) => {
  await open(page, DRAFT);
  await paste(page, ENDLESS);
  await button(page, "Stop counting each candidate").click();
  await expect(page.locator(".headline")).toContainText("about");
  await button(page, "Stop counting").click();
  await expect(page.getByText("Counting: stopped")).toBeVisible();
  await button(page, "Start again").first().click();
  await expect(page.getByRole("progressbar", { name: "Counting" })).toBeVisible();

  await button(page, "Undo").click();
  await expectCount(page, 67);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("no count is ever shown against another board", async ({ page }) => {
  await open(page, SCATTERED);
  const seen = await page.evaluateHandle(() => {
    const pairs = new Set<string>();
    new MutationObserver(() => {
      const count = document.querySelector(".headline:not(.pending) strong")?.textContent;
      const clues = Array.from(
        document.querySelectorAll(".cell"),
        (cell) => cell.querySelector(".clue")?.textContent ?? ".",
      );
      if (count) pairs.add(`${clues.join("")} ${count.replaceAll(",", "").replace("No", "0")}`);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return pairs;
  });
  await cell(page, "r1c1").click();
  for (const delay of [0, 30, 120]) await page.keyboard.type("15869", { delay });
  await expectCount(page, celldance("count", `9${SCATTERED.slice(1)}`)[0]);

  const pairs = await seen.evaluate((pairs) => [...pairs].map((pair) => pair.split(" ")));
  expect(pairs.map(([, count]) => count)).toEqual(
    celldance("count", ...pairs.map(([line]) => line)),
  );
});
