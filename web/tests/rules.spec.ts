/** Setting and playing a variant. */

import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { KINDS } from "../src/rules/kinds";
import { BLANK, button, cell, celldance, cellsWith, digits, downloaded, DRAFT } from "./support";
import { expectCount, open, paste, press, refusal, test } from "./support";

const MIRACLE = "anti-knight;anti-king;non-consecutive";
const MIXED = ["cage 12 r4c1 r4c2", "thermo r6c5 r6c4", "white-dot r4c4 r4c5"];

async function openVariant(page: Page, puzzle: string, rules: string, fields = ""): Promise<void> {
  await page.goto(`./#v=2&puzzle=${puzzle}&rules=${encodeURIComponent(rules)}${fields}`);
}

function flags(rules: string[]): string[] {
  return rules.flatMap((rule) => ["--rule", rule]);
}

async function expectRules(page: Page, ...rules: string[]): Promise<void> {
  const linked = (): Promise<string> =>
    page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("rules") ?? "");
  await expect.poll(linked, { intervals: [20, 50, 100] }).toBe(rules.join(";"));
}

async function centre(page: Page, name: string): Promise<[x: number, y: number]> {
  const box = await cell(page, name).boundingBox();
  if (!box) throw new Error(`${name} is not on the screen`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Drags the mouse through the cells, or clicks a lone one. */
async function stroke(page: Page, cells: string): Promise<void> {
  for (const [place, name] of cells.split(" ").entries()) {
    await page.mouse.move(...(await centre(page, name)));
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const BY_GESTURE = {
  line: "r1c1 r2c2 r2c3",
  area: "r1c1 r1c2 r2c2 r2c1",
  mark: "r5c5",
  pair: "r1c1 r1c2",
  board: "",
};

/** For the kinds that need more than their gesture: the stroke, the keys, and any shorter text. */
const SPECIAL: Record<string, [cells: string, keys: string[], text?: string]> = {
  cage: [BY_GESTURE.area, ["2", "0"], `20 ${BY_GESTURE.area}`],
  sum: ["r1c1 r1c2", ["9", "Enter"], "9 r1c1 r1c2"],
  quadruple: [BY_GESTURE.area, ["1", "5", "Enter"], `15 ${BY_GESTURE.area}`],
  "extra-region": [BY_GESTURE.area, ["Enter"]],
  clone: [BY_GESTURE.area, ["Enter"]],
  "pill-arrow": ["r1c1 r1c2 r2c3 r3c3", ["2"], "2 r1c1 r1c2 r2c3 r3c3"],
  "little-killer": ["r3c1 r1c3", ["1", "2"], "12 r3c1 r1c3"],
  sandwich: ["r3c1 r3c9", ["0", "Enter"], "0 r3c1 r3c9"],
  "x-sum": ["r9c2 r1c2", ["2", "1"], "21 r9c2 r1c2"],
  skyscraper: ["r1c5 r9c5", ["3"], "3 r1c5 r9c5"],
  jigsaw: ["r1c1 r1c4 r2c4 r2c1 r3c1", [], `1111.....1111.....1${".".repeat(62)}`],
};

test("every kind of rule that the library has can be drawn", async ({ page }) => {
  test.slow();
  const known = /the rules are ([a-z, -]+)/.exec(refusal("count", "blank", "--rule", "?"))?.[1];
  expect(Object.keys(KINDS).sort()).toEqual(known?.split(", ").sort());

  // A board with many clues is counted at once, whatever the rule.
  await open(page, celldance("list", DRAFT)[0], "&overlay=clues");
  await button(page, "Variant").click();
  for (const [kind, { gesture }] of Object.entries(KINDS)) {
    const usual = BY_GESTURE[gesture as keyof typeof BY_GESTURE];
    const [cells, keys, text = cells] = SPECIAL[kind] ?? [usual, usual ? [] : ["Enter"]];
    await page.getByLabel("Rule to draw").selectOption(kind);
    if (cells) await stroke(page, cells);
    await press(page, ...keys);
    await expectRules(page, `${kind} ${text}`.trim());
    await press(page, "Control+z");
  }
});

test("a rule is drawn, changed and deleted by keyboard, with undo", async ({ page }) => {
  await open(page, DRAFT);
  await expectCount(page, 67);
  await press(page, "r", "ArrowDown", "ArrowDown", "ArrowDown", "Space", "ArrowRight", "Space");
  await press(page, "1", "2");
  await expectRules(page, MIXED[0]);
  await expectCount(page, celldance("count", DRAFT, "--rule", MIXED[0])[0]);

  await page.getByLabel("Rule to draw").selectOption("thermo");
  await page.keyboard.down("Shift");
  await press(page, "ArrowRight", "ArrowDown");
  await page.keyboard.up("Shift");
  await expectRules(page, MIXED[0], "thermo r4c2 r4c3 r5c3");

  await button(page, `Change ${MIXED[0]}`).click();
  await press(page, "9", "Enter");
  await expectRules(page, "cage 9 r4c1 r4c2", "thermo r4c2 r4c3 r5c3");
  await press(page, "Delete");
  await expectRules(page, "cage 9 r4c1 r4c2");
  await button(page, "Undo that").click();
  await expectRules(page, "cage 9 r4c1 r4c2", "thermo r4c2 r4c3 r5c3");
  await press(page, "Escape", "4");
  await expect(cell(page, "r5c3").locator(".clue")).toHaveText("4");
});

test.describe(() => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 720 } });

  test("a cage is tapped, and a line dragged, with a finger", async ({ page }) => {
    await open(page, DRAFT);
    await button(page, "Variant").tap();
    for (const name of ["r4c1", "r4c2"]) await page.touchscreen.tap(...(await centre(page, name)));
    for (const digit of "12") await button(page, digit).tap();

    await page.getByLabel("Rule to draw").selectOption("thermo");
    const session = await page.context().newCDPSession(page);
    for (const [type, name] of [
      ["touchStart", "r6c5"],
      ["touchMove", "r6c4"],
    ] as const) {
      const [x, y] = await centre(page, name);
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectRules(page, MIXED[0], MIXED[1]);
    await expect(page.locator(".stage .figures-over text")).toHaveText("12");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
});

test("a bad rule is refused with its cause, whether drawn, typed or linked", async ({ page }) => {
  await open(page, DRAFT);
  await button(page, "Variant").click();
  await page.getByLabel("Rule to draw").selectOption("x");
  await stroke(page, "r1c1");
  await stroke(page, "r5c5");
  await expect(page.getByRole("alert")).toContainText("do not share a side");

  await button(page, "Edit as text").click();
  await page.getByRole("textbox").fill("Anti-King\ncage 9 r1c1 <b>");
  await button(page, "Use these rules").click();
  await expect(page.getByRole("dialog")).toContainText("'<b>' is not a cell");
  await page.getByRole("textbox").fill("Anti-King\nCage 9 R1C1, R1C2");
  await button(page, "Use these rules").click();
  await expectRules(page, "anti-king", "cage 9 r1c1 r1c2");

  await openVariant(page, DRAFT, "snake r1c1");
  await expect(page.getByRole("alert")).toContainText("Unknown rule 'snake'");
  await expect(page.locator(".headline:not(.pending)")).toHaveCount(0);
});

test("a variant's count, candidates and list are the command line's", async ({ page }) => {
  for (const [puzzle, rules] of [
    [DRAFT, MIXED.slice(0, 2)],
    [BLANK, MIRACLE.split(";")],
  ] as const) {
    const run = (...args: string[]): string[] => celldance(...args, puzzle, ...flags([...rules]));
    await openVariant(page, puzzle, rules.join(";"));
    await expectCount(page, run("count")[0]);
    const marks = run("candidates", "--format", "line")[0].slice(0, 729).match(/.{9}/g) ?? [];
    await expect(page.locator(".stage .cell")).toHaveText(marks.map((m) => m.replaceAll(".", "")));

    await page.getByLabel("Solutions", { exact: true }).click();
    await expect.poll(() => digits(page)).toBe(run("list")[0]);
    expect(await downloaded(page, () => button(page, "Download").click())).toEqual(run("list"));
  }
});

test("a variant is finished, and the clues and rules that could go are named", async ({ page }) => {
  const rules = [MIXED[0], "thermo r1c4 r1c5"];
  await openVariant(page, DRAFT, rules.join(";"), "&overlay=clues");
  await button(page, "Finish draft").click();
  await expectCount(page, 1);
  await expectRules(page, ...rules);
  const puzzle = await digits(page, ".clue");
  expect(celldance("count", puzzle, ...flags(rules))).toEqual(["1"]);
  await expect(page.getByText("Any one of these can go")).toHaveText(/r1c7.*, thermo r1c4 r1c5\.$/);
});

test("a variant is shared as text and as a SudokuPad link, and both open again", async ({
  page,
}) => {
  await openVariant(page, DRAFT, MIXED.join(";"));
  await button(page, "Share").click();
  const texts = [];
  for (const label of ["line of text", "SudokuPad"]) {
    await expect(page.getByLabel(label)).not.toHaveValue("");
    texts.push(await page.getByLabel(label).inputValue());
  }
  await button(page, "Close").click();
  expect(texts[1]).toMatch(/^https:\/\/sudokupad\.app\/fpuzzles/);
  for (const text of texts) {
    await button(page, "Clear").click();
    await expectRules(page);
    await paste(page, text);
    await expect(page.getByRole("status")).toContainText("28 clues, 3 rules");
    await expectCount(page, celldance("count", DRAFT, ...flags(MIXED))[0]);
  }
});

test("an ISS link opens, and drawings with no rule are asked about", async ({ page }) => {
  await open(page, DRAFT);
  await paste(page, "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Thermo~R1C1~R1C2");
  await expectRules(page, "thermo r1c1 r1c2");

  const grid = Array.from({ length: 9 }, () => Array.from({ length: 9 }, () => ({})));
  const line = [{ lines: [["R1C1", "R2C2"]], outlineC: "#00F", width: 0.3 }];
  await paste(page, JSON.stringify({ size: 9, grid, antiking: true, line }));
  await expect(page.getByRole("dialog")).toContainText("no rule");
  await expectRules(page, "thermo r1c1 r1c2");
  await button(page, "Open it without them").click();
  await expectRules(page, "anti-king");
});

test("the dance names the rule that struck a digit", async ({ page }) => {
  await openVariant(page, BLANK, "thermo r1c2 r1c1", "&view=dance&move=1");
  await expect(page.locator(".narration")).toContainText(/r1c1 writes 2.*Not 1 \(.*thermo/);
  await expect(page.locator(".stage .figures-under circle")).toHaveCount(1);
});

test("Solve checks entries against the rules, prints them, and gives no hint", async ({ page }) => {
  await openVariant(page, BLANK, "cage 3 r1c1 r1c2;anti-king", "&view=solve");
  await expect(page.locator(".answer-slot")).toContainText("No digit repeats a king’s move away");
  await press(page, "5");
  await expect(page.getByRole("alert")).toContainText("cage 3");
  await button(page, "Check").click();
  await expect.poll(() => cellsWith(page, "wrong")).toEqual(["r1c1"]);
  await button(page, "Hint").click();
  await expect(page.getByRole("status")).toHaveText("Hints are for classic puzzles only.");

  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".paper .figures-over text")).toHaveText("3");
  await expect(page.locator(".paper .meanings")).toContainText("Anti-king");
});

test("the killer, the thermo and the miracle each have one solution", async ({ page }) => {
  await open(page, DRAFT);
  for (const name of ["Killer", "Thermo", "Miracle"]) {
    await button(page, "Open").click();
    await page.getByRole("button", { name }).click();
    await expect(page.getByRole("status")).toContainText(name);
    await expect(page).toHaveURL(/#v=2/);
    await expectCount(page, 1);
  }
});
