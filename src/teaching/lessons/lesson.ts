// Reads and validates a lesson.
import { InputError, isInputError } from '../../core/errors';
import { amend } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { readJsonFile, validated } from '../../experiment/json-file';
import { filled, holds } from './formula';
import { mockScope } from './mock-results';
import { firstValues, planStep } from './plan';
import { LESSON_FORMAT, lessonSchema, type Lesson, type Step } from './schema';

/** Tries everything that could fail in front of a class: the settings, and each formula on made-up results. */
function checkStep(lesson: Lesson, own: Step): void {
  const { question, sliders, choose, explain } = own;
  if (question && (sliders.length > 0 || choose))
    throw new InputError('A question is about one result, so its step takes no sliders or choice.');
  if (choose && !Object.hasOwn(own.runs, choose.run))
    throw new InputError(`choose names the run ${choose.run}, which it does not have.`);
  for (const strategy of choose?.from ?? []) planStep(lesson, own, { strategy });
  const plan = planStep(lesson, own, {});
  const [before, after] = [{ settings: plan.settings, isCheck: true }, mockScope(plan)];
  const answers = question?.answers.map(({ text }) => filled(text, before)) ?? [];
  if (new Set(answers).size < answers.length) throw new InputError('Two of its answers read the same.');
  for (const text of [own.title, ...own.text, own.equation ?? '', question?.ask ?? '']) filled(text, before);
  for (const { when } of question?.answers ?? []) holds(when, after);
  for (const remark of explain) {
    if (typeof remark === 'string') filled(remark, after);
    else {
      holds('when' in remark ? remark.when : remark.claim, after);
      filled(remark.say + ('otherwise' in remark ? (remark.otherwise ?? '') : ''), after);
    }
  }
}

export function lessonFrom(json: unknown): Lesson {
  const lesson = validated(lessonSchema, json, LESSON_FORMAT);
  const { experiment } = experimentFrom({ preset: lesson.preset, data: lesson.data });
  lesson.steps.forEach((own, i) => {
    try {
      checkStep(lesson, own);
    } catch (error) {
      throw isInputError(error) ? new InputError(`Step ${i + 1}: ${error.message}`) : error;
    }
  });
  const fill = (text: string): string =>
    text.includes('[[')
      ? filled(text, { settings: firstValues(amend(experiment, { settings: lesson.settings })) })
      : text;
  return { ...lesson, title: fill(lesson.title), summary: fill(lesson.summary) };
}

export const readLessonFile = (name: string, blob: Blob): Promise<Lesson> =>
  readJsonFile(name, blob, 'a lesson', lessonFrom);
