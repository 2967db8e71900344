import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const MODULE = 'virtual:assignments';
const FOLDER = new URL('../assignments/', import.meta.url);

/** The built-in assignments without their answer keys, since every class folder has a copy of the site. */
export function assignmentsForStudents(): Plugin {
  const read = (name: string): unknown =>
    JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8'), (key, value: unknown) =>
      key === 'key' ? undefined : value,
    );
  return {
    name: 'assignments',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id) =>
      id === `\0${MODULE}` ? `export default ${JSON.stringify(readdirSync(FOLDER).sort().map(read))}` : undefined,
  };
}
