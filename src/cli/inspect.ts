import { factsOf } from '../data/graph';
import { readPaths } from './given-files';
import { alignColumns } from './table';

export async function inspect(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const facts = factsOf(await readPaths(paths));
  const { notices, ...figures } = facts;
  const table = alignColumns(Object.entries(figures).map(([key, value]) => [key, String(value)]));
  console.log(json ? JSON.stringify(facts, null, 2) : [table, ...notices].join('\n'));
}
