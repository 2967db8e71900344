// The public API, in Node. docs/library.md describes it, and src/library/browser.ts is the same for a page.

export { load, predict, run, update } from './cli/library';
export * from './library/definitions';
export * from './library/types';
