import { Fragment, type JSX } from 'react';
import { inSentence } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { dataName } from '../../../experiment/experiment';
import { labOf } from '../../../experiment/labs';
import { viewsOf } from '../../../labs/views';
import { dataNotices } from '../../../results/outline';
import { mainMetric } from '../../../results/series';
import type { Plan } from '../../../teaching/lessons/plan';
import type { Step } from '../../../teaching/lessons/schema';
import { CARD_PARTS, PANELS, type Panel } from '../../../teaching/lessons/views';
import { LambdaPanel } from '../../components/panels/LambdaPanel';
import { MovementPanel } from '../../components/panels/MovementPanel';
import { SharesPanel } from '../../components/panels/SharesPanel';
import { ValleysPanel } from '../../components/panels/ValleysPanel';
import { DataName } from '../../components/plots/SaveMenu';
import type { ShownResult } from '../../components/shown-results';
import { sharedScales } from '../lab/scales';
import { StrategyCard } from '../lab/StrategyCard';
import { Attempts } from './Attempts';
import { Bars } from './Bars';
import { SeedTable } from './SeedTable';
import { StrengthsPanel } from './StrengthsPanel';

interface Props {
  step: Step;
  plan: Plan;
  entries: ShownResult[];
  dataset?: Dataset;
  activity: string;
}

/** What a step shows: a card for each run, then its panels. */
export function Stage({ step, plan: { experiment, settings }, entries, dataset, activity }: Props): JSX.Element {
  const lab = labOf(experiment);
  const views = viewsOf(experiment);
  const records = entries.flatMap(({ series }) => series);
  const metric = records.length > 0 ? mainMetric(records) : lab.watched[0];
  const name = inSentence(lab.metrics[metric]);
  const parts = CARD_PARTS.filter((part) => step.show.includes(part));
  const { scale, ceiling } = sharedScales(entries, metric, metric, 'scores');
  const probed = { lab, entries, dataset };
  const [lambda, alpha] = [settings.lambda, settings.alpha].map(Number);
  const tasks = lab.mostTasks(settings, true);
  const tuned = entries.find(({ slot }) => slot === step.choose?.run) ?? entries.at(-1);
  // A run that waits for a prediction still has its empty matrix drawn.
  const expectedTasks =
    records.find(({ outline }) => outline)?.outline?.taskNames ??
    Array.from({ length: tasks }, (_, i) => `Task ${i + 1}`);

  const panels: Record<Panel, () => JSX.Element | undefined> = {
    average: () => (
      <Bars title={`Average ${name} on all the tasks, at the end`} figures={{ average: '' }} {...{ entries, metric }} />
    ),
    balance: () => (
      <Bars
        title={`${lab.metrics[metric]} at the end`}
        figures={{ past: 'past tasks', current: 'newest task' }}
        {...{ entries, metric }}
      />
    ),
    seeds: () => tuned && <SeedTable {...{ entries, metric }} />,
    ask: () => views.Ask && <views.Ask isRoomy {...probed} />,
    picture: () => views.picture && <views.picture.Panel heading={<h3>{views.picture.title}</h3>} {...probed} />,
    shares: () => <SharesPanel heading={<h3>Each task's share of the buffer</h3>} {...probed} />,
    movement: () => <MovementPanel heading={<h3>How far the weights moved</h3>} {...probed} />,
    valleys: () => <ValleysPanel heading={<h3>EWC on a model with two weights</h3>} lambda={lambda} />,
    strengths: () => <StrengthsPanel {...{ lambda, alpha, tasks }} />,
    lambda: () => <LambdaPanel heading={<h3>The λ that was chosen</h3>} {...probed} />,
    attempts: () => tuned && <Attempts series={tuned.series} {...{ metric, activity }} />,
  };
  const shown = step.show.filter((view): view is Panel => PANELS.includes(view as Panel));
  const cards = parts.length > 0 ? entries : [];

  return (
    <DataName value={dataName(experiment)}>
      <div className="theatre" tabIndex={0} role="region" aria-label="The experiment">
        <div className="stage">
          {cards.length > 0 && (
            <div className="run-cards">
              {cards.map((entry) => (
                <StrategyCard
                  key={entry.slot}
                  reading="scores"
                  curveMetric={metric}
                  {...{ entry, dataset, metric, parts, scale, ceiling, expectedTasks }}
                />
              ))}
            </div>
          )}
          {shown.map((panel) => (
            <Fragment key={panel}>{panels[panel]()}</Fragment>
          ))}
        </div>
        {records.length > 0 && (
          <p className="help">
            {views.dataNote({ experiment, dataset })} {dataset && dataNotices(records).join(' ')} Every number is
            computed here, in your browser.
          </p>
        )}
      </div>
    </DataName>
  );
}
