import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const DISABLED_FEATURES = [
  // Each new window would start processes for the browser's own interface, which cost more than
  // the page does.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'WebUIReloadButton',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  // Chromium reads only the last such list, so this repeats what Playwright's needs of it.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'LensOverlay',
  'MediaRouter',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'AimEnabled',
  'PreconnectToSearch',
];

export const PAGE_URL = pathToFileURL(resolve('dist/index.html')).href;

export function findChromium(): string {
  const setting = process.env.CHROMIUM_PATH;
  if (setting && !existsSync(setting)) throw new Error(`CHROMIUM_PATH names no file: ${setting}`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = setting || [...onPath, ...USUAL_PLACES].find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    'Chromium was not found. Install it (Debian: apt-get install chromium; macOS: brew install ' +
      '--cask google-chrome), or set CHROMIUM_PATH to the path of Chromium or Chrome.',
  );
}

export function launchChromium(extraArguments: string[] = []) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-quic',
      `--disable-features=${DISABLED_FEATURES}`,
      '--enable-unsafe-swiftshader',
      // The network is closed: only loopback resolves.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ...extraArguments,
    ],
  });
}
