import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { expectInstalls } from '../support/install';

// npm installs every dependency in a clone, and packs that. The product's tests have the packing and what follows it.
test('the last commit, installed from git, serves the page and runs both labs', (context) =>
  expectInstalls(context, `git+${pathToFileURL(process.cwd())}`));
