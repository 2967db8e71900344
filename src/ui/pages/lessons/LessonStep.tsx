import { lazy, Suspense, use, useEffect, useEffectEvent, useMemo, useRef, type JSX } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import { filled } from '../../../teaching/lessons/formula';
import { outcomeOf } from '../../../teaching/lessons/outcome';
import { shownBefore, type StepInputs } from '../../../teaching/lessons/plan';
import type { Lesson } from '../../../teaching/lessons/schema';
import { Alert } from '../../components/controls/Alert';
import { useProbe } from '../../components/useProbe';
import { prefersReducedMotion } from '../../services/appearance';
import { showingErrors } from '../../services/messages';
import { probeWorker } from '../../services/probe-client';
import { store } from '../../state';
import { showInLab } from '../../state/changes';
import { checked } from '../../state/state';
import { Prediction } from './Prediction';
import { Prose } from './Prose';
import { StepControls } from './StepControls';
import { StepFrame, type Navigation } from './StepFrame';
import { usePlan } from './usePlan';
import { useStepRuns } from './useStepRuns';
import { Waiting } from './Waiting';
import { IsPreview, useActivity, useAnswer, useGuess } from './work';

const OwnCode = lazy(() => import('./OwnCode'));

export interface StepProps extends Navigation {
  index: number;
  inputs: StepInputs;
  onInputs: (inputs: StepInputs) => void;
  dataset?: Dataset;
}

export function LessonStep({
  lesson,
  index,
  inputs,
  onInputs,
  dataset: given,
  ...navigation
}: StepProps & { lesson: Lesson }): JSX.Element {
  const step = lesson.steps[index];
  const { question } = step;
  const activity = useActivity(`lesson ${lesson.id}/${index + 1}`);
  const { answer: source, setAnswer: setSource } = useAnswer(activity);
  const { plan, plugin, setPlugin } = usePlan(lesson, step, inputs);
  const earlier = useMemo(() => shownBefore(lesson, index), [lesson, index]);
  const dataset = plan.experiment.data && given;
  const fill = (text: string): string => filled(text, { settings: plan.settings });
  const ask = fill(question?.ask ?? '');
  const answers = question?.answers.map(({ text }) => fill(text)) ?? [];
  const [guess, recordGuess] = useGuess(activity, ask);
  const isAnswered = !question || guess !== undefined;

  const { training, results, runs, key, isRevealed, failure } = useStepRuns(plan, {
    activity,
    dataset,
    isAnswered,
    earlier,
    after: step.after,
  });
  const hasAll = !step.code || plugin !== undefined;
  const probed = useProbe(hasAll ? key : undefined, () =>
    outcomeOf(step, plan.settings, runs, () => probeWorker(dataset)),
  );
  const outcome = !probed.stale && isRevealed ? probed.value : undefined;
  const found = answers[outcome?.answer ?? -1] as string | undefined;
  const settle = useEffectEvent(recordGuess);
  useEffect(() => void (guess && found && settle(guess, found)), [guess, found]);

  const result = useRef<HTMLDivElement>(null);
  const [hasAnswer, isPreview] = [Boolean(question && outcome), use(IsPreview)];
  useEffect(() => {
    const text = result.current?.parentElement;
    if (hasAnswer) text?.scrollTo({ top: text.scrollHeight, behavior: prefersReducedMotion() ? 'auto' : 'smooth' });
  }, [hasAnswer]);
  const fault = probed.failure ?? failure;

  return (
    <StepFrame
      {...navigation}
      {...{ step, plan, results, dataset, activity }}
      head={lesson}
      isDone={outcome !== undefined}
    >
      <Suspense>
        {step.code && (
          <OwnCode
            {...{ plugin, setPlugin, training, failure }}
            lines={step.code}
            edited={source}
            onChange={setSource}
          />
        )}
      </Suspense>
      {question && (
        <Prediction
          ask={ask}
          answers={answers}
          found={outcome?.answer}
          predicted={guess === undefined ? undefined : answers.indexOf(guess)}
          onPredict={(place) => recordGuess(answers[place])}
        />
      )}
      <StepControls head={lesson} step={step} plan={plan} inputs={inputs} onChange={onInputs} />
      <div className="result" ref={result}>
        {!plugin && <Alert text={fault} />}
        {question && isAnswered && !hasAll && <p>Now press Run the code, above.</p>}
        {!fault && isAnswered && hasAll && !outcome && plan.runs.length > 0 && <Waiting training={training} />}
        <div className="explanation" role="status" data-done={outcome ? '' : undefined}>
          <Prose paragraphs={outcome?.paragraphs ?? []} />
        </div>
        {outcome && plan.runs.length > 0 && !isPreview && (
          <button
            className="link"
            onClick={showingErrors(() => store.open(showInLab(checked(plan.experiment, dataset))))}
          >
            Open this experiment in the Lab
          </button>
        )}
      </div>
    </StepFrame>
  );
}
