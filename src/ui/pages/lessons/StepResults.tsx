import { Fragment, type ComponentProps, type JSX, type ReactNode } from 'react';
import { inSentence } from '../../../core/text';
import type { Dataset } from '../../../datasets/dataset';
import { dataName } from '../../../experiment/experiment';
import { labOf } from '../../../experiment/labs';
import { viewsOf } from '../../../labs/views';
import { dataNotices } from '../../../results/outline';
import { mainMetric } from '../../../results/series';
import type { Plan } from '../../../teaching/lessons/plan';
import type { AnyStep } from '../../../teaching/lessons/schema';
import { CARD_PARTS, PANELS, type Panel } from '../../../teaching/lessons/views';
import { DataName } from '../../components/plots/SaveMenu';
import type { ShownResult } from '../../components/shown-results';
import { sharedScales } from '../lab/scales';
import { SidePanel } from '../lab/SidePanel';
import { StrategyCard } from '../lab/StrategyCard';
import { Attempts } from './panels/Attempts';
import { Bars } from './panels/Bars';
import { CostTable } from './panels/CostTable';
import { SeedTable } from './panels/SeedTable';
import { StrengthsPanel } from './panels/StrengthsPanel';
import { StudyChart } from './panels/StudyChart';

interface Props {
  step: AnyStep;
  plan: Plan;
  results: ShownResult[];
  dataset?: Dataset;
  activity: string;
}

/** What a step shows: a card for each run, then its panels. */
export function StepResults({ step, plan: { experiment, settings }, results, dataset, activity }: Props): JSX.Element {
  const lab = labOf(experiment);
  const views = viewsOf(experiment);
  const records = results.flatMap(({ series }) => series);
  const metric = records.length > 0 ? mainMetric(records) : lab.watched[0];
  const name = inSentence(lab.metrics[metric]);
  const parts = CARD_PARTS.filter((part) => step.show.includes(part));
  const scales = sharedScales(results, { metric, curveMetric: metric, mode: 'scores' });
  const probed = { lab, results, dataset };
  const [lambda, alpha] = [settings.lambda, settings.alpha].map(Number);
  const tasks = lab.mostTasks(settings, true);
  const tuned = results.find(({ id }) => id === step.choose?.run) ?? results.at(-1);
  // A run that waits for a prediction still has its empty matrix drawn.
  const expectedTasks =
    records.find(({ outline }) => outline)?.outline?.taskNames ??
    Array.from({ length: tasks }, (_, i) => `Task ${i + 1}`);

  const bars = (title: string, formulas: Record<string, string>): ReactNode => (
    <Bars title={title} formulas={formulas} results={results} settings={settings} />
  );
  const side = (panel: ComponentProps<typeof SidePanel>['name'], title?: string): ReactNode => (
    <SidePanel {...probed} name={panel} heading={<h3>{title}</h3>} lambda={lambda} />
  );
  const own = (panel: string): ReactNode => side(panel, lab.panels?.[panel]);
  const panels: Record<Panel, ReactNode> = {
    average: bars(`Average ${name} on all the tasks, at the end`, { average: 'average(run)' }),
    balance: bars(`${lab.metrics[metric]} at the end`, { 'past tasks': 'past(run)', 'newest task': 'current(run)' }),
    bars: bars(
      Object.keys(step.bars ?? {}).length === 1 ? Object.keys(step.bars ?? {})[0] : lab.metrics[metric],
      step.bars ?? {},
    ),
    cost: <CostTable results={results} metric={metric} />,
    study: step.study && records.length > 0 && <StudyChart study={step.study} records={records} />,
    seeds: tuned && <SeedTable results={results} metric={metric} />,
    ask: views.Ask && <views.Ask isRoomy {...probed} />,
    picture: side('picture', views.picture?.title),
    shares: side('shares', "Each task's share of the buffer"),
    movement: side('movement', 'How far the weights moved'),
    valleys: side('valleys', 'EWC on a model with two weights'),
    lambda: side('lambda', 'The λ that was chosen'),
    confusion: own('confusion'),
    memory: own('memory'),
    importance: own('importance'),
    hidden: own('hidden'),
    strengths: <StrengthsPanel lambda={lambda} alpha={alpha} tasks={tasks} />,
    attempts: tuned && <Attempts series={tuned.series} metric={metric} activity={activity} />,
  };
  const shown = step.show.filter((view): view is Panel => PANELS.includes(view as Panel));
  const cards = parts.length > 0 ? results : [];

  return (
    <DataName value={dataName(experiment)}>
      <div className="step-results" tabIndex={0} role="region" aria-label="The experiment">
        <div className="step-panels">
          {cards.length > 0 && (
            <div className="run-cards">
              {cards.map((result) => (
                <StrategyCard
                  key={result.id}
                  result={result}
                  dataset={dataset}
                  scales={scales}
                  parts={parts}
                  expectedTasks={expectedTasks}
                />
              ))}
            </div>
          )}
          {shown.map((panel) => (
            <Fragment key={panel}>{panels[panel]}</Fragment>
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
