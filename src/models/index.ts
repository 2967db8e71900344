import type { Model } from './model';

/** A model joins the lab by being the default export of its folder's index.ts. */
const files = import.meta.glob<{ default: Model }>('./*/index.ts', { eager: true });

export const models: Model[] = Object.values(files)
  .map((file) => file.default)
  .sort((a, b) => Number(b.name === 'renet') - Number(a.name === 'renet'));
