// The built site is served once for a whole test run.
import { existsSync } from 'node:fs';
import { COMMAND, serveSite } from '../../scripts/product';

export default async function start({ provide }) {
  if (!existsSync(COMMAND)) {
    // Vitest would bury a thrown error under "No test files found".
    console.error('These tests drive the built lab. Run `npm run build` first.');
    process.exit(1);
  }
  const { url, stop } = await serveSite();
  provide('site', url);
  return stop;
}
