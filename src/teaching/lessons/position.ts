import { InputError, quoted } from '../../core/errors';
import type { Dataset } from '../../datasets/dataset';
import type { DataReference } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { LONGEST_LINK, type Place } from '../../experiment/links/address';
import { packed, unpacked } from '../../experiment/links/packed';
import { asOwn, builtInLesson } from './course';
import { lessonFrom } from './lesson';
import { planStep, type StepInputs } from './plan';
import type { Lesson } from './schema';

/** Where a person is in a lesson. */
export interface LessonPosition {
  lesson: Lesson;
  step: number;
  inputs: StepInputs;
  /** The lesson as a link carries it, unless it is built in or too long. */
  packed?: string;
  needs?: DataReference;
  dataset?: Dataset;
}

/** For the step, its sliders and a teacher's rules. */
const ROOM_FOR_THE_REST = 2000;

/** `named` are a class folder's lessons. */
export function courseLesson(id: string, named: unknown[]): Lesson | undefined {
  const file = named.find((other) => (other as Partial<Lesson>).id === id);
  return file ? lessonFrom(file) : builtInLesson(id);
}

/** A lesson `isShared` if everyone at this address has it, so that a link need not carry it. */
export function startOfLesson(lesson: Lesson, isShared = false): LessonPosition {
  const text = isShared ? undefined : packed(lesson);
  const needs = experimentFrom({ data: lesson.data }).experiment.data;
  const fits = text && text.length < LONGEST_LINK - ROOM_FOR_THE_REST;
  return { lesson, step: 0, inputs: {}, needs, packed: fits ? text : undefined };
}

/** `loaded` are the lessons that this person has loaded. */
export function positionAt(
  { path: [id, number = '1'], pairs }: Place,
  named: unknown[],
  loaded: Lesson[] = [],
): LessonPosition {
  const { lesson: carried, ...inputs } = Object.fromEntries(pairs) as Partial<Record<string, string>>;
  const shared = carried ? undefined : courseLesson(id, named);
  const lesson = carried
    ? asOwn(lessonFrom(unpacked(carried, 'lesson')))
    : (shared ?? loaded.find((other) => other.id === id));
  if (!lesson)
    throw new InputError(`There is no lesson ${quoted(id)} here. If it is a teacher's own, load its file first.`);
  const step = Number(number) - 1;
  if (!lesson.steps[step]) throw new InputError(`That lesson has no step ${quoted(number)}.`);
  planStep(lesson, lesson.steps[step], inputs as StepInputs);
  return { ...startOfLesson(lesson, lesson === shared), step, inputs: inputs as StepInputs };
}
