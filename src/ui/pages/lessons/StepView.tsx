import { lazy, Suspense, useEffect, useMemo, useRef, type JSX } from 'react';
import type { NumberSetting } from '../../../core/settings';
import { labOf } from '../../../experiment/labs';
import { settingsOf } from '../../../experiment/settings';
import { strategyOf } from '../../../experiment/strategies';
import { lessonWithOwnSeeds } from '../../../teaching/classroom/own-seeds';
import { filled } from '../../../teaching/lessons/formula';
import { drawsLambda, planStep, type StepInputs } from '../../../teaching/lessons/plan';
import type { LessonPosition } from '../../../teaching/lessons/position';
import { Alert } from '../../components/controls/Alert';
import { Select } from '../../components/controls/inputs';
import { statusOf } from '../../components/controls/RunControls';
import { SettingControl } from '../../components/controls/SettingControl';
import { prefersReducedMotion } from '../../services/appearance';
import { showingErrors } from '../../services/messages';
import { predictionIn, recordPrediction, useSitting } from '../../services/sitting';
import { store, usePage } from '../../state';
import { showInLab, showLesson } from '../../state/changes';
import { checked, ownSeedOf } from '../../state/state';
import { Prediction } from './Prediction';
import { Prose } from './Prose';
import { StepResults } from './StepResults';
import { activityOf, useStepRuns } from './useStepRuns';

const Equation = lazy(() => import('./Equation'));

interface Props {
  position: LessonPosition;
  /** The navigation above the text and below it. */
  header: JSX.Element;
  footer: (isDone: boolean) => JSX.Element;
}

export function StepView({ position, header, footer }: Props): JSX.Element {
  const { step: index, inputs } = position;
  const ownSeed = usePage(ownSeedOf);
  const lesson = useMemo(
    () => (ownSeed === undefined ? position.lesson : lessonWithOwnSeeds(position.lesson, ownSeed)),
    [position.lesson, ownSeed],
  );
  const step = lesson.steps[index];
  const { question, choose } = step;
  const plan = useMemo(() => planStep(lesson, step, inputs), [lesson, step, inputs]);
  const dataset = plan.experiment.data && position.dataset;
  const fill = (text: string): string => filled(text, { settings: plan.settings });
  const ask = question ? fill(question.ask) : '';
  const activity = activityOf(lesson, index);
  const answers = question?.answers.map(({ text }) => fill(text)) ?? [];
  // The guess is stored in the sitting, so a reload does not allow another.
  const guess = predictionIn(useSitting(), activity, ask);
  const predicted = guess === undefined ? undefined : answers.indexOf(guess);
  const isAnswered = !question || predicted !== undefined;
  const { training, results, outcome, failure } = useStepRuns(lesson, index, plan, isAnswered, dataset);
  const found = answers[outcome?.answer ?? -1] as string | undefined;
  useEffect(
    () => void (ask && guess && found && recordPrediction(activity, ask, guess, found)),
    [activity, ask, guess, found],
  );

  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus(), []);
  const hasAnswer = Boolean(question && outcome);
  useEffect(() => {
    const text = title.current?.parentElement;
    if (hasAnswer) text?.scrollTo({ top: text.scrollHeight, behavior: prefersReducedMotion() ? 'auto' : 'smooth' });
  }, [hasAnswer]);
  const isWaiting = !failure && isAnswered && !outcome && plan.runs.length > 0;

  const changeInputs = (changes: StepInputs): void => {
    const next = { ...inputs, ...changes };
    // This throws for a value that cannot be run.
    planStep(lesson, step, next);
    store.step(showLesson({ ...position, inputs: next }));
  };
  const slider = (key: string): JSX.Element => {
    const setting = settingsOf(labOf(plan.experiment))[key] as NumberSetting;
    const stops = setting.stops?.filter((stop) => !(stop > step.limits[key]));
    const isIdle = plan.runs.length > 0 && !plan.runs.some(({ specs }) => key in specs[0].settings);
    return (
      <SettingControl
        key={key}
        name={key}
        setting={{ ...setting, stops, hasAuto: setting.hasAuto && !drawsLambda(step) }}
        values={[plan.settings[key]]}
        idle={isIdle ? 'This strategy ignores it.' : undefined}
        onCommit={([value]) => changeInputs({ [key]: value })}
      />
    );
  };

  return (
    <div className="step">
      <article className="step-side">
        {header}
        <div className="step-text" tabIndex={0} role="region" aria-label="This step">
          <h2 ref={title} tabIndex={-1}>
            {fill(step.title)}
          </h2>
          {step.text.map((text, i) => (
            <Prose key={i} text={fill(text)} />
          ))}
          {step.equation && (
            <Suspense fallback={<div className="equation" />}>
              <Equation tex={fill(step.equation)} />
            </Suspense>
          )}
          {question && (
            <Prediction
              ask={ask}
              answers={answers}
              found={outcome?.answer}
              predicted={predicted}
              onPredict={(place) => recordPrediction(activity, ask, answers[place])}
            />
          )}
          {(choose ?? step.sliders.length > 0) && (
            <div className="step-inputs">
              {choose && (
                <Select<string>
                  label="Strategy"
                  value={String(inputs.strategy ?? step.runs[choose.run].strategy)}
                  choices={Object.fromEntries(choose.from.map((name) => [name, strategyOf(name).title]))}
                  onChange={(strategy) => changeInputs({ strategy })}
                />
              )}
              {step.sliders.map(slider)}
            </div>
          )}
          <div className="result">
            <Alert text={failure} />
            {isWaiting && (
              <div className="waiting">
                <progress value={training.share} aria-label="Progress" />
                <p className="help status">
                  {training.mode === 'finished' ? 'Watch the results come in.' : statusOf(training)}
                </p>
                {(training.mode === 'ready' || training.mode === 'paused') && (
                  <button className="primary" onClick={() => training.controls.play()}>
                    Run
                  </button>
                )}
              </div>
            )}
            <div className="explanation" role="status" data-done={outcome ? '' : undefined}>
              {outcome?.paragraphs.map((text) => (
                <Prose key={text} text={text} />
              ))}
            </div>
            {outcome && plan.runs.length > 0 && (
              <button
                className="link"
                onClick={showingErrors(() => store.open(showInLab(checked(plan.experiment, dataset))))}
              >
                Open this experiment in the Lab
              </button>
            )}
          </div>
        </div>
        {footer(outcome !== undefined)}
      </article>
      <StepResults step={step} plan={plan} results={results} dataset={dataset} activity={activity} />
    </div>
  );
}
