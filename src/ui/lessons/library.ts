// Finding lessons: the built-in ones, those that were loaded, and one that a link carries.
import { InputError, quoted } from '../../core/errors';
import type { Dataset } from '../../data/dataset';
import type { GivenFile } from '../../data/read/sources';
import { asOwn, builtInLesson, courseFiles } from '../../experiment/lessons/course';
import { lessonFrom, readLessonFile, type Lesson } from '../../experiment/lessons/lesson';
import { packed, unpacked } from '../../experiment/lessons/packed';
import { planStep, type Moves } from '../../experiment/lessons/plan';
import { experimentFrom } from '../../experiment/experiment-file';
import type { DataReference } from '../../experiment/experiment';
import { LessonShelf } from '../../storage/lessons';
import { LONGEST_LINK, type Place } from '../address';
import { classContents, contentsLoaded } from '../classroom/contents';
import { userStore } from '../storage';

/** Where a person is in a lesson. */
export interface Visit {
  lesson: Lesson;
  step: number;
  moves: Moves;
  /** The lesson as a link carries it, unless it is built in or too long. */
  packed?: string;
  needs?: DataReference;
  dataset?: Dataset;
}

const ROOM_FOR_THE_REST = 1000;

export const shelf = new LessonShelf<Lesson>(userStore);

type Listed = (typeof courseFiles)[number];

/** The class's lessons, if the teacher named any, and else the built-in ones. They are checked when they are opened. */
export function courseOf(named = classContents.get().lessons): Listed[] {
  if (named.length === 0) return courseFiles;
  return named.flatMap((each) =>
    typeof each === 'string' ? courseFiles.filter(({ id }) => id === each) : (each as Listed),
  );
}

export function courseLesson(id: string): Lesson | undefined {
  const file = courseOf().find((other) => other.id === id);
  return file ? lessonFrom(file) : builtInLesson(id);
}

/** A lesson `isShared` if everyone at this address has it, so that a link need not carry it. */
export function visitTo(lesson: Lesson, isShared = false): Visit {
  const text = isShared ? undefined : packed(lesson);
  const needs = experimentFrom({ data: lesson.data }).experiment.data;
  return {
    lesson,
    step: 0,
    moves: {},
    needs,
    packed: text && text.length < LONGEST_LINK - ROOM_FOR_THE_REST ? text : undefined,
  };
}

export async function loadLesson({ path, blob }: GivenFile): Promise<Visit> {
  const lesson = asOwn(await readLessonFile(path, blob));
  await shelf.put(lesson);
  return visitTo(lesson);
}

export async function visitAt({ path: [id, number = '1'], pairs }: Place): Promise<Visit> {
  const { lesson: carried, ...moves } = Object.fromEntries(pairs) as Partial<Record<string, string>>;
  await contentsLoaded;
  const shared = carried ? undefined : courseLesson(id);
  const lesson = carried
    ? asOwn(lessonFrom(unpacked(carried)))
    : (shared ?? (await shelf.list()).find((other) => other.id === id));
  if (!lesson)
    throw new InputError(`There is no lesson ${quoted(id)} here. If it is a teacher's own, load its file first.`);
  const step = Number(number) - 1;
  if (!lesson.steps[step]) throw new InputError(`That lesson has no step ${quoted(number)}.`);
  planStep(lesson, lesson.steps[step], moves as Moves);
  return { ...visitTo(lesson, lesson === shared), step, moves: moves as Moves };
}
