// The public API, in Node. docs/library.md describes it, and src/library/browser.ts is the same for a page.

export { run } from './cli/library';
export * from './library/definitions';
export * from './library/types';
