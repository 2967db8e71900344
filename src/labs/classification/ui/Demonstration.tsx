// The first screen. Its words are for someone who has never heard of a neural network.
import { useState, type JSX } from 'react';
import { mean } from '../../../core/arrays';
import { percent } from '../../../core/text';
import { amend, presetExperiment } from '../../../experiment/experiment';
import { expand, type RunSpec } from '../../../experiment/runs';
import { store } from '../../../ui/state';
import { showInLab } from '../../../ui/state/changes';
import { SurfacePlot, TaskScores } from './SurfacePlot';
import { useSlowRun, type SlowRun } from './useSlowRun';

const specOf = (strategy: string): RunSpec => expand(amend(presetExperiment('points'), { strategies: [strategy] }))[0];

/** A fall smaller than this is a few dots, and is not called forgetting. */
const CLEAR_FALL = 0.1;

function story({ surface, learned, isOver, failure }: SlowRun, keeps: boolean): string {
  if (!surface) return failure ?? 'Getting ready…';
  const { scores, task } = surface;
  const falls = scores.slice(0, task).map(({ accuracy }, group) => learned[group] - accuracy);
  const worst = falls.indexOf(Math.max(...falls));
  const lost =
    falls[worst] >= CLEAR_FALL &&
    `${scores[worst].name} has fallen from ${percent(learned[worst])} right to ${percent(scores[worst].accuracy)}.`;
  if (isOver)
    return `${lost ? `It forgot. ${lost}` : 'This time it remembered.'} Over all the groups it gets ${percent(mean(scores.map(({ accuracy }) => accuracy)))} right.`;
  if (task === 0) return 'It is learning to tell orange from blue in group 1.';
  return `Now it practises on group ${task + 1}${keeps ? ' and the dots that it kept' : ' alone'}. ${lost || 'Watch the earlier ones.'}`;
}

export function Demonstration(): JSX.Element {
  const [spec, setSpec] = useState(() => specOf('ft'));
  const run = useSlowRun(spec);
  const keeps = spec.strategy !== 'ft';
  const cure = specOf('er-balanced');
  return (
    <section className="card demonstration">
      <SurfacePlot
        surface={run.surface}
        label="Groups of orange and blue dots, over the colour that the computer guesses at each place"
      />
      <div>
        <h2>Watch a computer forget</h2>
        <p>
          It learns to guess the colour of a dot from its place, one group of dots at a time. The shading is its guess,
          and a × is a dot that it gets wrong.
          {keeps && ' The ringed dots are the old ones that it keeps practising.'}
        </p>
        <p className="story" role={run.failure && 'alert'} aria-live={run.isOver ? 'polite' : 'off'}>
          {story(run, keeps)}
        </p>
        <TaskScores scores={run.surface?.scores} />
        <div className="row wrap">
          <button className={keeps ? '' : 'primary'} onClick={() => setSpec(keeps ? specOf('ft') : cure)}>
            {keeps ? 'Take the old dots away' : `Let it keep ${cure.settings.buffer} old dots`}
          </button>
          <button onClick={() => setSpec({ ...spec })}>Watch again</button>
          <button
            className={keeps ? 'primary' : ''}
            onClick={() => store.step(showInLab({ experiment: presetExperiment('points') }))}
          >
            Try it yourself
          </button>
        </div>
        <p className="help">
          The dots are simulated. The learning happens now, in this tab, and is slowed down so that you can see it.
          Blind guessing would get 50% right.
        </p>
      </div>
    </section>
  );
}
