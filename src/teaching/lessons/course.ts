import { lessonFrom } from './lesson';
import type { Lesson } from './schema';

const files = import.meta.glob<unknown>('../../../lessons/*.json', { eager: true, import: 'default' });

/** The built-in lessons as they are written, in the order of their files' names. */
export const courseFiles = Object.keys(files)
  .sort()
  .map((path) => files[path] as Pick<Lesson, 'id' | 'title' | 'summary' | 'minutes'>);

/** A copy of a built-in lesson gets an id of its own, so that a link to it is never taken for the original. */
export function asOwn(lesson: Lesson): Lesson {
  return courseFiles.some(({ id }) => id === lesson.id) ? { ...lesson, id: `my-${lesson.id}` } : lesson;
}

export function builtInLesson(id: string): Lesson | undefined {
  const file = courseFiles.find((other) => other.id === id);
  return file && lessonFrom(file);
}
