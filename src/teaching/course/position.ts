import { InputError, quoted } from '../../core/errors';
import type { Dataset } from '../../datasets/dataset';
import type { DataReference } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { LONGEST_LINK, type Place } from '../../experiment/links/address';
import { packed, unpacked } from '../../experiment/links/packed';
import { planStep, type StepInputs } from '../lessons/plan';
import { asOwn, builtIn } from './course';
import { materialFrom, stepsOf, studentsCopy, type Material } from './material';

/** Where a person is in a lesson or an assignment. */
export interface LessonPosition {
  /** It never has an answer key, so no link can. */
  lesson: Material;
  step: number;
  inputs: StepInputs;
  /** The lesson as a link carries it, unless it is built in or too long. */
  packed?: string;
  needs?: DataReference;
  dataset?: Dataset;
}

/** For the step, its sliders and a teacher's rules. */
const ROOM_FOR_THE_REST = 2000;

/** `named` are a class folder's lessons and assignments. */
export function courseLesson(id: string, named: unknown[]): Material | undefined {
  const file = named.find((other) => (other as Partial<Material>).id === id);
  return file ? materialFrom(file) : builtIn(id);
}

/** A lesson `isShared` if everyone at this address has it, so that a link need not carry it. */
export function startOfLesson(material: Material, isShared = false): LessonPosition {
  const lesson = studentsCopy(material);
  const text = isShared ? undefined : packed(lesson);
  const needs = experimentFrom({ data: lesson.data }).experiment.data;
  const fits = text && text.length < LONGEST_LINK - ROOM_FOR_THE_REST;
  return { lesson, step: 0, inputs: {}, needs, packed: fits ? text : undefined };
}

/** `loaded` are the lessons that this person has loaded. */
export function positionAt(
  { path: [id, number = '1'], pairs }: Place,
  named: unknown[],
  loaded: Material[] = [],
): LessonPosition {
  const { lesson: carried, view: _, ...inputs } = Object.fromEntries(pairs) as Partial<Record<string, string>>;
  const shared = carried ? undefined : courseLesson(id, named);
  const lesson = carried
    ? asOwn(materialFrom(unpacked(carried, 'lesson')))
    : (shared ?? loaded.find((other) => other.id === id));
  if (!lesson)
    throw new InputError(`There is no lesson ${quoted(id)} here. If it is a teacher's own, load its file first.`);
  const step = Number(number) - 1;
  if (!stepsOf(lesson)[step]) throw new InputError(`That lesson has no step ${quoted(number)}.`);
  planStep(lesson, stepsOf(lesson)[step], inputs as StepInputs);
  return { ...startOfLesson(lesson, lesson === shared), step, inputs: inputs as StepInputs };
}
