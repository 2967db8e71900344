import { Fragment, type JSX } from 'react';
import { inSentence } from '../../core/text';
import type { Dataset } from '../../data/dataset';
import { dataName } from '../../experiment/experiment';
import type { Step } from '../../experiment/lessons/lesson';
import type { Plan } from '../../experiment/lessons/plan';
import { CARD_PARTS, PANELS, type Panel } from '../../experiment/lessons/views';
import { dataNotices } from '../../experiment/outline';
import { mainMetric } from '../../experiment/series';
import { labOf } from '../../labs';
import type { Entry } from '../lab/entries';
import { faces } from '../lab/faces';
import { sharedScales } from '../lab/scales';
import { StrategyCard } from '../lab/StrategyCard';
import { DataName } from '../plots/SaveMenu';
import { LambdaPanel } from '../probes/LambdaPanel';
import { MovementPanel } from '../probes/MovementPanel';
import { SharesPanel } from '../probes/SharesPanel';
import { ValleysPanel } from '../probes/ValleysPanel';
import { Attempts } from './Attempts';
import { Bars } from './Bars';
import { SeedTable } from './SeedTable';
import { StrengthsPanel } from './StrengthsPanel';

interface Props {
  step: Step;
  plan: Plan;
  entries: Entry[];
  dataset?: Dataset;
  activity: string;
}

/** What a step shows: a card for each run, then its panels. */
export function Stage({ step, plan: { experiment, settings }, entries, dataset, activity }: Props): JSX.Element {
  const lab = labOf(experiment);
  const face = faces[lab.name];
  const records = entries.flatMap(({ series }) => series);
  const metric = records.length > 0 ? mainMetric(records) : lab.watched[0];
  const name = inSentence(lab.metrics[metric]);
  const parts = CARD_PARTS.filter((part) => step.show.includes(part));
  const { scale, ceiling } = sharedScales(entries, metric, metric, 'scores');
  const probed = { entries, dataset };
  const [lambda, alpha, tasks] = [settings.lambda, settings.alpha, settings.tasks ?? 6].map(Number);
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
    ask: () => <face.Ask isRoomy {...probed} />,
    picture: () => <face.Picture heading={<h3>{face.pictureTitle}</h3>} {...probed} />,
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
            {face.dataNote({ experiment, dataset })} {dataset && dataNotices(records).join(' ')} Every number is
            computed here, in your browser.
          </p>
        )}
      </div>
    </DataName>
  );
}
