/**
 * What rests on the browser's workers, clipboard and downloads, in an installed Firefox. Playwright
 * needs a Firefox of its own making, so Puppeteer drives this one, by WebDriver BiDi.
 */

import { expect, test } from "@playwright/test";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, type KeyInput, type Page } from "puppeteer-core";
import { FIREFOX } from "./browsers";
import { celldance, DRAFT, ENDLESS, SCATTERED } from "./support";

/** Puppeteer turns off updates and reports. These keep the rest of Firefox off the network. */
const OFFLINE = {
  "toolkit.telemetry.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
};

function click(page: Page, label: string): Promise<void> {
  return page.locator(`button[aria-label="${label}"]`).click();
}

async function control(page: Page, ...keys: KeyInput[]): Promise<void> {
  await page.keyboard.down("Control");
  for (const key of keys) await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** Pastes through the real clipboard, having copied from the page's own text field. */
async function paste(page: Page, text: string): Promise<void> {
  await click(page, "Open");
  await page.locator("textarea").fill(text);
  await control(page, "a", "c");
  await click(page, "Close");
  await control(page, "v");
}

async function expectText(page: Page, selector: string, text: string): Promise<void> {
  const read = (): Promise<string | undefined> =>
    page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  await expect.poll(read).toContain(text);
}

test("Firefox counts, pastes, cancels and downloads", async ({ baseURL }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    defaultViewport: { width: 1280, height: 860 },
    extraPrefsFirefox: {
      ...OFFLINE,
      "browser.download.folderList": 2,
      "browser.download.dir": outputDir,
    },
  });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));

    await page.goto(`${baseURL}#v=1&puzzle=${SCATTERED}&overlay=solutions`);
    const count = BigInt(celldance("count", SCATTERED)[0]).toLocaleString("en");
    await expectText(page, ".headline", `${count} solutions`);

    await paste(page, ENDLESS);
    await click(page, "Stop counting");
    await expectText(page, ".lead", "Counting: stopped");
    await paste(page, DRAFT);
    await expectText(page, ".headline", "67 solutions");

    await page.locator("button::-p-text(Download)").click();
    const file = join(outputDir, "solutions.txt");
    await expect
      .poll(() => existsSync(file) && readFileSync(file, "utf8"))
      .toBe(`${celldance("list", DRAFT).join("\n")}\n`);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
