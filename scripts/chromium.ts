import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from 'playwright';

/** The headless shell is Chromium without the browser's own windows, which take a second or two to open for each test. */
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

const HOW_TO_INSTALL = `The browser tests need Chromium or Chrome, and none was found or could be installed.
Install one (on Debian: apt-get install chromium), or set CHROME_PATH to its executable.`;

function installed(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const onWindows = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((root) =>
    join(process.env[root] ?? '', 'Google/Chrome/Application/chrome.exe'),
  );
  const usualPlaces = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/opt/google/chrome/chrome',
    '/snap/bin/chromium',
  ];
  return [...onPath, ...usualPlaces, ...onWindows, chromium.executablePath()].find((path) => existsSync(path));
}

/** Playwright's own download suits any user. A package manager is tried only where no password is needed. */
function install(): string | undefined {
  const attempts = ['npx playwright install chromium --no-shell'];
  if (process.getuid?.() === 0) attempts.push('apt-get update && apt-get install -y chromium');
  for (const command of attempts) {
    console.error(`No Chromium was found. Trying: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit' });
    if (installed()) break;
  }
  return installed();
}

function findChromium(): string {
  const named = process.env.CHROME_PATH;
  if (named && !existsSync(named)) throw new Error(`CHROME_PATH names ${named}, which does not exist.`);
  const found = named || installed() || install();
  if (!found) throw new Error(HOW_TO_INSTALL);
  return found;
}

/** How tests and benchmarks start the browser. WebGPU gets a software adapter, so it can be checked on any machine. */
export function launchOptions(...flags: string[]): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--disable-background-networking', ...flags],
  };
}
