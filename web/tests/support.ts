/** The command line that the page is held against, and ways to read the page. */

import { expect, test as base, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const COMMAND = process.env.CELLDANCE ?? "../target/debug/celldance";

export const BLANK = ".".repeat(81);
export const DRAFT =
  ".9.14.7...7....2.1.6.7.25.3......6.....2.9.....2......6.59.1.7.3.9....6...7.23.1.";
export const DEMO =
  ".1.2...6593..6.48..5.834........3.27..3...5..48.9........492.5..48.5..7159...8.4.";
export const HARD =
  "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
export const SCATTERED =
  ".3......4.......97..7......2.8.......4..28...7.5.........4.............83...96...";
/** Pencil marks that take minutes to count: each cell lacks one digit, in no pattern. */
export const ENDLESS = Array.from({ length: 81 }, (_, cell) =>
  "123456789".replace(`${((cell * cell + 7 * Math.floor(cell / 4)) % 9) + 1}`, "."),
).join("");

/** The lines that the command prints. */
export function celldance(...args: string[]): string[] {
  const { stdout, stderr, status, error } = spawnSync(COMMAND, args, {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  if (error || status === 2) throw error ?? new Error(stderr);
  return stdout.split("\n").slice(0, -1);
}

/** What the command says as it refuses these arguments. */
export function refusal(...args: string[]): string {
  return spawnSync(COMMAND, args, { encoding: "utf8" }).stderr;
}

/** Every test also fails if the page throws, or asks another host for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(`${baseURL}`) && !url.startsWith("blob:")) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, puzzle: string, fields = ""): Promise<void> {
  await page.goto(`./#v=1&puzzle=${puzzle}${fields}`);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.locator("main").evaluate((main, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    main.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function cell(page: Page, name: string): Locator {
  return page.locator(`.stage .cell[aria-label^="${name},"]`);
}

/** The board's large digits that match `selector`, as a line with dots for the rest. */
export function digits(page: Page, selector = ".digit", within = ".stage"): Promise<string> {
  return page
    .locator(`${within} .cell`)
    .evaluateAll(
      (cells, selector) => cells.map((cell) => cell.querySelector(selector)?.textContent ?? "."),
      selector,
    )
    .then((symbols) => symbols.join(""));
}

/** The names of the cells with this class. */
export function cellsWith(page: Page, name: string): Promise<string[]> {
  return page
    .locator(`.stage .cell.${name}`)
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel?.slice(0, 4) ?? ""));
}

/** The small digits with this class, named as `r1c2n3`. */
export async function marksWith(page: Page, name: string): Promise<string[]> {
  await expect(page.locator(".stage [aria-busy=false]")).toBeVisible();
  return page
    .locator(`.stage .mark.${name}`)
    .evaluateAll((marks) =>
      marks.map((mark) => `${mark.parentElement?.ariaLabel?.slice(0, 4)}n${mark.textContent}`),
    );
}

export async function expectCount(page: Page, count: string | number): Promise<void> {
  const shown = BigInt(count) === 0n ? "No" : BigInt(count).toLocaleString("en");
  await expect(page.locator(".headline:not(.pending) strong")).toHaveText(shown);
}

/** The link's field for entries, from such as `{ 0: 7 }`. */
export function entries(digits: Record<number, number>): string {
  return `&entries=${Array.from(BLANK, (_, cell) => digits[cell] ?? 0).join("")}`;
}

/** The link's field for notes, from such as `{ 0: "47" }`. */
export function notes(digits: Record<number, string>): string {
  const set = (text = ""): number => Array.from(text).reduce((sum, d) => sum + 2 ** (+d - 1), 0);
  const sets = Array.from(BLANK, (_, cell) => set(digits[cell]).toString(32).padStart(2, "0"));
  return `&notes=${sets.join("")}`;
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export async function expectClues(page: Page, puzzle: string): Promise<void> {
  await expect.poll(() => digits(page, ".clue")).toBe(puzzle);
}

/** The lines of the file that `action` downloads. */
export async function downloaded(page: Page, action: () => Promise<void>): Promise<string[]> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const lines = readFileSync(await download.path(), "utf8").split("\n");
  expect(lines.pop()).toBe("");
  return lines;
}
