import type { Lab } from '../experiment/lab';
import { labs } from '../experiment/labs';
import { listedParts } from './list';
// Importing this registers the listed labs. Every thread that trains or reads settings does so first.

for (const lab of Object.values(listedParts(import.meta.glob<Lab>('./*/index.ts', { eager: true, import: 'default' }))))
  labs.add(lab);
