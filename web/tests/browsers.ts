/** Where the browsers are installed. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** Without one, that of `npx playwright install chromium` serves. */
export const CHROMIUM = process.env.CHROMIUM ?? onPath("chromium");

export const FIREFOX = process.env.FIREFOX ?? onPath("firefox-esr", "firefox") ?? "firefox";
