// Validates a lesson.
import { refuseAt, validated, within } from '../../experiment/json-file';
import { checkAnyStep, checkDistinct, checkedHead, checkFormula, checkText } from './checks';
import { LESSON_FORMAT, lessonSchema, type Lesson, type Step } from './schema';

function checkStep(lesson: Lesson, step: Step): void {
  const { question, sliders, choose, explain } = step;
  if (question && (sliders.length > 0 || choose))
    refuseAt([], 'A question is about one result, so its step takes no sliders or choice.');
  const { before, after } = checkAnyStep(lesson, step);
  within(['question'], () => {
    checkText(['ask'], question?.ask, before);
    const answers = question?.answers.map(({ text, when }, i) => {
      checkFormula(['answers', i, 'when'], when, after);
      return checkText(['answers', i, 'text'], text, before);
    });
    checkDistinct(answers ?? [], 'answers');
  });
  explain.forEach((remark, i) => {
    if (typeof remark === 'string') return checkText(['explain', i], remark, after);
    for (const [key, text] of Object.entries(remark))
      (key === 'when' || key === 'claim' ? checkFormula : checkText)(['explain', i, key], text, after);
  });
}

export function lessonFrom(json: unknown): Lesson {
  const lesson = checkedHead(validated(lessonSchema, json, LESSON_FORMAT));
  lesson.steps.forEach((step, i) => within(['steps', i], () => checkStep(lesson, step)));
  return lesson;
}
