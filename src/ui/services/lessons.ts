import type { LessonsView, Place } from '../../experiment/links/address';
import { LessonStore } from '../../persistence/lesson-store';
import type { ClassContents } from '../../teaching/classroom/contents';
import { asOwn, builtInFile, classes, further, oneClass, type Listed } from '../../teaching/course/course';
import { isAssignment, studentsCopy, type Material } from '../../teaching/course/material';
import { positionAt, type LessonPosition } from '../../teaching/course/position';
import { useClassContents } from './class-contents';
import { forgetLesson } from './sitting';
import { userStore } from './storage';

export const lessonStore = new LessonStore<Material>(userStore);

export interface Section {
  /** Such as "Class 1". */
  label?: string;
  title: string;
  lessons: Listed[];
  assignments: Listed[];
}

export const namedIn = ({ lessons, assignments }: ClassContents): unknown[] => [...lessons, ...assignments];

const listed = (named: unknown[]): Listed[] =>
  named.flatMap((each) => (typeof each === 'string' ? (builtInFile(each) ?? []) : (each as Listed)));

/** The lessons and the assignments that the teacher named, or else the built-in ones. */
export function sectionsOf({ lessons, assignments }: ClassContents, view?: LessonsView): Section[] {
  const section = (title: string, ids: unknown[], homework: unknown[] = []): Section => ({
    title,
    lessons: listed(ids),
    assignments: listed(homework),
  });
  const named = assignments.length > 0 ? [section('Homework', [], assignments)] : [];
  if (lessons.length > 0) return [section('Lessons', lessons), ...named];
  if (view === 'one-class') return [section('Forgetting, and two cures', oneClass), ...named];
  const unit = classes.map(({ title, lessons: ids, assignment }, i) => ({
    ...section(title, ids, named.length > 0 ? [] : [assignment]),
    label: `Class ${i + 1}`,
  }));
  return [...named, ...unit, section('Going further', further)];
}

/** Keeps it in this browser, without any key. A changed lesson loses its predictions, so that its author can try it again. */
export async function keepMaterial(given: Material): Promise<Material> {
  const material = studentsCopy(asOwn(given));
  const earlier = (await lessonStore.list()).find(({ id }) => id === material.id);
  if (earlier && JSON.stringify(earlier) !== JSON.stringify(material)) forgetLesson(material.id);
  await lessonStore.put(material);
  return material;
}

/** A lesson that was loaded earlier may have an id that a built-in one has since taken. */
export async function findPosition(place: Place): Promise<LessonPosition> {
  const position = positionAt(place, namedIn(useClassContents.getState()), (await lessonStore.list()).map(asOwn));
  // Homework that came in a link is listed from then on, for the student to come back to.
  if (position.packed && isAssignment(position.lesson)) await lessonStore.put(position.lesson);
  return position;
}
