/** The command line that the page is held against, and ways to read the page. */

import { expect, test as base, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";

const COMMAND = process.env.CELLDANCE ?? "../target/debug/celldance";

export const BLANK = ".".repeat(81);
export const DRAFT =
  ".9.14.7...7....2.1.6.7.25.3......6.....2.9.....2......6.59.1.7.3.9....6...7.23.1.";
export const DEMO =
  ".1.2...6593..6.48..5.834........3.27..3...5..48.9........492.5..48.5..7159...8.4.";

/** The lines that the command prints. */
export function celldance(...args: string[]): string[] {
  const { stdout, stderr, status, error } = spawnSync(COMMAND, args, { encoding: "utf8" });
  if (error || status === 2) throw error ?? new Error(stderr);
  return stdout.split("\n").slice(0, -1);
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
