// The lessons and the assignments that flags name.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors';
import type { Assignment } from '../../teaching/assignments/schema';
import { asOwn, builtInAssignments, builtInLessons, classes, oneClass } from '../../teaching/course/course';
import { isAssignment, readMaterial } from '../../teaching/course/material';
import type { Lesson } from '../../teaching/lessons/schema';
import { blobOf } from '../given-files';

/** The built-in assignments with their keys, which no bundle has. */
const ASSIGNMENTS = fileURLToPath(new URL(/* @vite-ignore */ '../../assignments/', import.meta.url));

/** A built-in lesson is returned as its id. */
export async function lessonsAt(name: string): Promise<(Lesson | string)[]> {
  const ids = builtInLessons.map(({ id }) => id);
  const named = new Map<string, string[]>([
    ['all', ids],
    ['one-class', oneClass],
    ...classes.map(({ lessons }, i): [string, string[]] => [`class-${i + 1}`, lessons]),
    ...ids.map((id): [string, string[]] => [id, [id]]),
  ]);
  if (named.has(name)) return named.get(name) as string[];
  if (!existsSync(name))
    throw new InputError(`--lesson ${name} is neither a file nor one of ${[...named.keys()].join(', ')}.`);
  const material = await readMaterial(name, await blobOf(name));
  if (isAssignment(material)) throw new InputError(`${name} is an assignment. Give it to --assignment.`);
  return [asOwn(material)];
}

export async function assignmentAt(name: string): Promise<Assignment> {
  const ids = builtInAssignments.map(({ id }) => id);
  const path = ids.includes(name) ? `${ASSIGNMENTS}${name}.json` : name;
  if (!existsSync(path)) throw new InputError(`--assignment ${name} is neither a file nor one of ${ids.join(', ')}.`);
  const material = await readMaterial(name, await blobOf(path));
  if (!isAssignment(material)) throw new InputError(`${name} is a lesson, and not an assignment.`);
  return asOwn(material);
}
