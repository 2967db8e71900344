// The lessons that this browser has: the built-in ones, the class's, and those that were loaded.
import type { GivenFile } from '../../data/read/sources';
import type { Place } from '../../experiment/address';
import { asOwn, courseFiles } from '../../experiment/lessons/course';
import { readLessonFile, type Lesson } from '../../experiment/lessons/lesson';
import { visitAt, visitTo, type Visit } from '../../experiment/lessons/visit';
import { LessonShelf } from '../../storage/lessons';
import { classContents } from '../classroom/contents';
import { forgetLesson } from '../classroom/sitting';
import { userStore } from '../storage';

export const shelf = new LessonShelf<Lesson>(userStore);

type Listed = (typeof courseFiles)[number];

/** The class's lessons, if the teacher named any, and else the built-in ones. They are checked when they are opened. */
export function courseOf(named: unknown[]): Listed[] {
  if (named.length === 0) return courseFiles;
  return named.flatMap((each) =>
    typeof each === 'string' ? courseFiles.filter(({ id }) => id === each) : (each as Listed),
  );
}

/** An author who loads a lesson again, changed, may predict afresh. */
export async function loadLesson({ path, blob }: GivenFile): Promise<Visit> {
  const lesson = asOwn(await readLessonFile(path, blob));
  const earlier = (await shelf.list()).find(({ id }) => id === lesson.id);
  if (earlier && JSON.stringify(earlier) !== JSON.stringify(lesson)) forgetLesson(lesson.id);
  await shelf.put(lesson);
  return visitTo(lesson);
}

export async function findVisit(place: Place): Promise<Visit> {
  return visitAt(place, classContents.get().lessons, await shelf.list());
}
