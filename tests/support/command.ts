import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import { expect, onTestFinished } from 'vitest';
import { launchOptions } from '../../scripts/chromium';
import { COMMAND, realData } from '../../scripts/product';
import { mean } from '../../src/core/arrays';

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function fileWith(name, contents) {
  const path = join(scratch(), name);
  writeFileSync(path, contents);
  return path;
}

/** Runs the built command. Words in one string are separate arguments; a path goes in an array, to stay whole. */
export function lab(...parts) {
  return labWith({}, ...parts);
}

export function labWith(variables, ...parts) {
  const words = parts.flatMap((part) => (Array.isArray(part) ? part : part.split(' ')));
  // Port 9 is one that fetch refuses to try, so no test downloads a dataset unless it brings a mirror.
  const env = {
    ...process.env,
    FORGETTING_LAB_MIRROR: 'http://127.0.0.1:9',
    FORGETTING_LAB_CACHE: scratch(),
    ...variables,
  };
  const child = spawn(process.execPath, [COMMAND, ...words], { env });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (output[stream] += text));
  const ended = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output })));
  return Object.assign(ended, { child });
}

export const parseCsv = (text) => Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
export const textOf = (folder, name) => readFileSync(join(folder, name), 'utf8');
export const rowsOf = (folder, name) => parseCsv(textOf(folder, name));
export const mrrOf = (folder) => rowsOf(folder, 'summary.csv').filter(({ metric }) => metric === 'mrr');

/** The mean of a column of the summary, over the rows that have some values. */
export const meanOf = (folder, column, values) =>
  mean(
    rowsOf(folder, 'summary.csv')
      .filter((row) => Object.entries(values).every(([key, value]) => row[key] === value))
      .map((row) => row[column]),
  );

export function dataOrSkip({ skip }, path) {
  const found =
    realData(path) ?? skip('Set FORGETTING_LAB_DATA to a folder of public datasets: see docs/development.md.');
  if (!existsSync(found)) throw new Error(`This test needs ${path} in FORGETTING_LAB_DATA, and there is no ${found}.`);
  return found;
}

/** Chromium brings a Vulkan loader and a driver for the CPU. Gives the variables that choose a driver by its file's name. */
export function vulkanOrSkip({ skip }) {
  const folder = [dirname(realpathSync(launchOptions().executablePath)), '/usr/lib/chromium'].find((place) =>
    existsSync(join(place, 'vk_swiftshader_icd.json')),
  );
  if (!folder) skip('This Chromium has no SwiftShader beside it.');
  return (name) => ({ LD_LIBRARY_PATH: folder, VK_ICD_FILENAMES: join(folder, name) });
}

export const socialData = (context, names) => names.map((name) => dataOrSkip(context, `events/${name}`));

/** Gives the function that checks some results, read by file name, against those of a command that nothing disturbed. */
export function unbrokenRun(commandLine) {
  let files;
  const train = async () => {
    const out = scratch();
    expect((await lab(commandLine, ['--out', out])).status).toBe(0);
    return ['scores.csv', 'curves.csv'].map((name) => [name, textOf(out, name)]);
  };
  return async (read) => {
    for (const [name, text] of await (files ??= train())) expect(await read(name)).toBe(text);
  };
}
