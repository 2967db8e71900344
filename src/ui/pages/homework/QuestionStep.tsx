import { lazy, Suspense, useEffect, useEffectEvent, useMemo, type JSX } from 'react';
import { isInputError } from '../../../core/errors';
import { count } from '../../../core/text';
import { answerFrom, codeIn, inputsIn, resultsOf } from '../../../teaching/assignments/answers';
import { activityOfQuestion, ownQuestion, setupOf } from '../../../teaching/assignments/assignment';
import type { Assignment, Question } from '../../../teaching/assignments/schema';
import { filled } from '../../../teaching/lessons/formula';
import { planStep, startingInputs, type StepInputs } from '../../../teaching/lessons/plan';
import { Alert } from '../../components/controls/Alert';
import type { StepProps } from '../lessons/LessonStep';
import { Prose } from '../lessons/Prose';
import { StepControls } from '../lessons/StepControls';
import { StepFrame } from '../lessons/StepFrame';
import { usePlan } from '../lessons/usePlan';
import { useStepRuns } from '../lessons/useStepRuns';
import { Waiting } from '../lessons/Waiting';
import { useActivity, useAnswer } from '../lessons/work';
import { AnswerInput } from './AnswerInput';
import { Checks } from './Checks';
import { KeyNote } from './KeyNote';
import './homework.css';

const OwnCode = lazy(() => import('../lessons/OwnCode'));

/** The teacher may have changed the question since it was answered. Then it begins again. */
function savedInputs(assignment: Assignment, question: Question, answer: string): StepInputs {
  try {
    planStep(assignment, question, inputsIn(answer));
    return inputsIn(answer);
  } catch (error) {
    if (isInputError(error)) return {};
    throw error;
  }
}

export function QuestionStep(props: StepProps & { assignment: Assignment; seed: number }): JSX.Element {
  const { assignment, index, seed, header, footer } = props;
  const question = useMemo(() => ownQuestion(assignment, assignment.questions[index], seed), [assignment, index, seed]);
  const activity = useActivity(activityOfQuestion(assignment, question));
  const { answer, wasMet, setAnswer: save } = useAnswer(activity);
  const setup = useMemo(() => setupOf(assignment, question), [assignment, question]);
  const setAnswer = (text: string, correct?: number): void => save(text, { seed, run: setup, correct });
  // A goal's answer is its sliders.
  const goal = question.kind === 'goal' ? (answer ?? '') : undefined;
  const inputs = useMemo(
    () => (goal === undefined ? props.inputs : savedInputs(assignment, question, goal)),
    [assignment, question, goal, props.inputs],
  );
  const { plan, plugin, setPlugin } = usePlan(assignment, question, inputs);
  const dataset = plan.experiment.data && props.dataset;
  const { training, results, runs, key, failure } = useStepRuns(plan, { activity, dataset, after: question.after });
  const starter = question.code?.join('\n');
  const isOfAnswer = starter === undefined || plugin?.source === codeIn(answer ?? starter).source;
  const scope = { settings: plan.settings, runs: key && isOfAnswer ? runs : undefined };
  const checks = 'checks' in question ? resultsOf(question.checks, scope) : undefined;
  const goalAnswer = (own: StepInputs): string => answerFrom({ ...startingInputs(question, plan), ...own });
  const isMet = scope.runs && checks?.every(({ passes }) => passes);
  // A goal may be met with the sliders where they start.
  const isNews = (answer !== undefined || isMet) && isMet !== undefined && isMet !== wasMet;
  const record = useEffectEvent(() =>
    setAnswer(starter === undefined ? goalAnswer(inputs) : (answer ?? starter), Number(isMet)),
  );
  useEffect(() => void (isNews && record()), [isNews, isMet]);
  const fill = (text: string): string => filled(text, scope);

  return (
    <StepFrame
      {...{ header, footer, plan, results, dataset, activity }}
      head={assignment}
      step={question}
      isDone={Boolean(answer?.trim())}
    >
      <div className="asked">
        <Prose paragraphs={[fill(question.ask)]} />
        <span className="muted">{count(question.marks, 'mark')}</span>
      </div>
      <StepControls
        {...{ plan, inputs }}
        head={assignment}
        step={question}
        onChange={goal === undefined ? props.onInputs : (next) => setAnswer(goalAnswer(next))}
      />
      <Suspense>
        {question.code && (
          <OwnCode
            {...{ plugin, setPlugin, training, failure }}
            lines={question.code}
            edited={answer}
            onChange={setAnswer}
          />
        )}
      </Suspense>
      <AnswerInput question={question} fill={fill} answer={answer ?? ''} onChange={setAnswer} />
      {checks && <Checks results={checks} wasMet={wasMet} comesIntoView={plugin !== undefined} />}
      {!plugin && <Alert text={failure} />}
      {!failure && !key && <Waiting training={training} />}
      {question.key && <KeyNote assignment={assignment} index={index} scope={scope} onTry={setAnswer} />}
    </StepFrame>
  );
}
