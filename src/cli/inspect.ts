import { factsOf } from '../data/dataset';
import { readPaths } from './given-files';
import { alignColumns } from './table';

export async function inspect(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const facts = factsOf(await readPaths(paths));
  const { notices, ...figures } = facts;
  const inWords = (value: string | number | Record<string, number>): string =>
    typeof value === 'object'
      ? Object.entries(value)
          .map(([name, count]) => `${name} ${count}`)
          .join(', ') || 'none'
      : String(value);
  const table = alignColumns(Object.entries(figures).map(([key, value]) => [key, inWords(value)]));
  console.log(json ? JSON.stringify(facts, null, 2) : [table, ...notices].join('\n'));
}
