import { lazy, Suspense, useEffect, useMemo, useRef, type JSX } from 'react';
import type { NumberSetting } from '../../../core/settings';
import { allSettings } from '../../../experiment/settings';
import { strategyOf } from '../../../experiment/strategies';
import { lessonWithOwnSeeds } from '../../../teaching/classroom/own-seeds';
import { filled } from '../../../teaching/lessons/formula';
import { drawsLambda, planStep, type StepInputs } from '../../../teaching/lessons/plan';
import type { LessonPosition } from '../../../teaching/lessons/position';
import { Alert } from '../../components/controls/Alert';
import { statusOf } from '../../components/controls/RunControls';
import { Select } from '../../components/controls/Select';
import { SettingControl } from '../../components/controls/SettingControl';
import { prefersStillness } from '../../services/appearance';
import { showingErrors } from '../../services/messages';
import { guessIn, notePrediction, useSitting } from '../../services/sitting';
import { store, usePage } from '../../state';
import { showInLab, showLesson } from '../../state/changes';
import { checked, ownSeedOf } from '../../state/state';
import { Prediction } from './Prediction';
import { Prose } from './Prose';
import { Stage } from './Stage';
import { activityOf, useStepRuns } from './useStepRuns';

const Equation = lazy(() => import('./Equation'));

interface Props {
  visit: LessonPosition;
  /** The navigation above the text and below it. */
  header: JSX.Element;
  footer: (isDone: boolean) => JSX.Element;
}

export function StepView({ visit, header, footer }: Props): JSX.Element {
  const { step: index, moves } = visit;
  const ownSeed = usePage(ownSeedOf);
  const lesson = useMemo(
    () => (ownSeed === undefined ? visit.lesson : lessonWithOwnSeeds(visit.lesson, ownSeed)),
    [visit.lesson, ownSeed],
  );
  const step = lesson.steps[index];
  const { question, choose } = step;
  const plan = useMemo(() => planStep(lesson, step, moves), [lesson, step, moves]);
  const dataset = plan.experiment.data && visit.dataset;
  const fill = (text: string): string => filled(text, { settings: plan.settings });
  const ask = question ? fill(question.ask) : '';
  const activity = activityOf(lesson, index);
  const answers = question?.answers.map(({ text }) => fill(text)) ?? [];
  // The sitting holds the guess, so a reload gives no second one.
  const guess = guessIn(useSitting(), activity, ask);
  const predicted = guess === undefined ? undefined : answers.indexOf(guess);
  const isAnswered = !question || predicted !== undefined;
  const { training, entries, outcome, failure } = useStepRuns(lesson, index, plan, isAnswered, dataset);
  const found = answers[outcome?.answer ?? -1] as string | undefined;
  useEffect(
    () => void (ask && guess && found && notePrediction(activity, ask, guess, found)),
    [activity, ask, guess, found],
  );

  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => title.current?.focus(), []);
  const hasAnswer = Boolean(question && outcome);
  useEffect(() => {
    const text = title.current?.parentElement;
    if (hasAnswer) text?.scrollTo({ top: text.scrollHeight, behavior: prefersStillness() ? 'auto' : 'smooth' });
  }, [hasAnswer]);
  const isWaiting = !failure && isAnswered && !outcome && plan.runs.length > 0;

  const move = (changes: StepInputs): void => {
    const next = { ...moves, ...changes };
    // This throws for a value that cannot be run.
    planStep(lesson, step, next);
    store.step(showLesson({ ...visit, moves: next }));
  };
  const slider = (key: string): JSX.Element => {
    const setting = allSettings()[key] as NumberSetting;
    const stops = setting.stops?.filter((stop) => !(stop > step.limits[key]));
    const isIdle = plan.runs.length > 0 && !plan.runs.some(({ specs }) => key in specs[0].settings);
    return (
      <SettingControl
        key={key}
        name={key}
        setting={{ ...setting, stops, hasAuto: setting.hasAuto && !drawsLambda(step) }}
        values={[plan.settings[key]]}
        idle={isIdle ? 'This strategy ignores it.' : undefined}
        onCommit={([value]) => move({ [key]: value })}
      />
    );
  };

  return (
    <div className="step">
      <article className="guide">
        {header}
        <div className="words" tabIndex={0} role="region" aria-label="This step">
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
              onPredict={(place) => notePrediction(activity, ask, answers[place])}
            />
          )}
          {(choose ?? step.sliders.length > 0) && (
            <div className="knobs">
              {choose && (
                <Select<string>
                  label="Strategy"
                  value={String(moves.strategy ?? step.runs[choose.run].strategy)}
                  choices={Object.fromEntries(choose.from.map((name) => [name, strategyOf(name).title]))}
                  onChange={(strategy) => move({ strategy })}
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
      <Stage step={step} plan={plan} entries={entries} dataset={dataset} activity={activity} />
    </div>
  );
}
