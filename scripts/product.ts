// Drives the built product, for the tests and the benchmarks.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { chromium, type Browser } from 'playwright';
import { launchOptions } from './chromium.ts';

export const COMMAND = resolve('dist/command/main.js');

/** A folder of public datasets, laid out as docs/development.md describes. */
export function realData(path: string): string | undefined {
  return process.env.FORGETTING_LAB_DATA ? resolve(process.env.FORGETTING_LAB_DATA, path) : undefined;
}

export async function serveSite(command = COMMAND, ...words: string[]): Promise<{ url: string; stop(): void }> {
  const server = spawn(process.execPath, [command, 'serve', ...words, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const greeting = await new Promise((resolve, reject) => {
    server.stdout.once('data', resolve);
    server.once('exit', () => reject(new Error(`${command} ended without serving the site.`)));
  });
  return { url: (/http\S+/.exec(String(greeting)) as string[])[0], stop: () => void server.kill() };
}

export function launchBrowser(...flags: string[]): Promise<Browser> {
  return chromium.launch(launchOptions(...flags));
}
