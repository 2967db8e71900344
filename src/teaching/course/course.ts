// The built-in lessons and assignments, and the classes that they make up.
import assignments from 'virtual:assignments';
import course from '../../../lessons/course.json';
import type { Head } from '../lessons/schema';
import { isAssignment, materialFrom, studentsCopy, type Material } from './material';

/** A file as it is written. It is checked when it is opened. */
export type Listed = Pick<Head, 'id' | 'title' | 'summary' | 'minutes'>;

const files = import.meta.glob<Listed>(['../../../lessons/*.json', '!**/course.json'], {
  eager: true,
  import: 'default',
});

export const { classes, further, oneClass, terms: courseTerms } = course;

/** With no answer keys. */
export const builtInAssignments = assignments as Listed[];

export const builtInLessons = [...classes.flatMap(({ lessons }) => lessons), ...further].map(
  (id) => files[`../../../lessons/${id}.json`],
);

export const builtInFile = (id: string): Listed | undefined =>
  [...builtInLessons, ...builtInAssignments].find((file) => file.id === id);

export function builtIn(id: string): Material | undefined {
  const file = builtInFile(id);
  return file && materialFrom(file);
}

/**
 * A copy of what is built in gets an id of its own, so that a link to it is never taken for the original. A built-in
 * assignment with its key is still the original.
 */
export function asOwn<Own extends Material>(material: Own): Own {
  const isOriginal = (): boolean =>
    isAssignment(material) && JSON.stringify(studentsCopy(material)) === JSON.stringify(builtIn(material.id));
  return builtInFile(material.id) && !isOriginal() ? { ...material, id: `my-${material.id}` } : material;
}
