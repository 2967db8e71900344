import type { Place } from '../../experiment/links/address';
import type { GivenFile } from '../../io/sources';
import { LessonStore } from '../../persistence/lesson-store';
import { asOwn, courseFiles } from '../../teaching/lessons/course';
import { readLessonFile } from '../../teaching/lessons/lesson';
import { positionAt, startOfLesson, type LessonPosition } from '../../teaching/lessons/position';
import type { Lesson } from '../../teaching/lessons/schema';
import { useClassContents } from './class-contents';
import { forgetLesson } from './sitting';
import { userStore } from './storage';

export const lessonStore = new LessonStore<Lesson>(userStore);

type Listed = (typeof courseFiles)[number];

/** The class's lessons, if the teacher named any, and else the built-in ones. They are checked when they are opened. */
export function courseOf(named: unknown[]): Listed[] {
  if (named.length === 0) return courseFiles;
  return named.flatMap((each) =>
    typeof each === 'string' ? courseFiles.filter(({ id }) => id === each) : (each as Listed),
  );
}

/** Loading a changed lesson clears its predictions, so that its author can try it again. */
export async function loadLesson({ path, blob }: GivenFile): Promise<LessonPosition> {
  const lesson = asOwn(await readLessonFile(path, blob));
  const earlier = (await lessonStore.list()).find(({ id }) => id === lesson.id);
  if (earlier && JSON.stringify(earlier) !== JSON.stringify(lesson)) forgetLesson(lesson.id);
  await lessonStore.put(lesson);
  return startOfLesson(lesson);
}

export async function findPosition(place: Place): Promise<LessonPosition> {
  return positionAt(place, useClassContents.getState().lessons, await lessonStore.list());
}
