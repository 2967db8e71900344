import type { JSX } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import {
  missingWeights,
  ProbeCard,
  seedNote,
  useResultPicker,
  type PanelProps,
} from '../../../ui/components/panels/ProbeCard';
import type { ShownResult } from '../../../ui/components/shown-results';
import { ShownExample } from './canvas';
import { firstRun, formOf, latestOf, useEveryFrame, useSnapshotProbe } from './live';
import { SurfacePlot, TaskScores } from './SurfacePlot';

interface Props {
  result: ShownResult;
  picker: JSX.Element;
  dataset?: Dataset;
}

const ACROSS = { pictures: 5, other: 3 };

function Plane({ result, picker, dataset }: Props): JSX.Element {
  const record = firstRun(result);
  const { value, failure, isOld } = useSnapshotProbe(record, useEveryFrame(record), dataset, (remote, at) =>
    remote.surface(at),
  );
  return (
    <div className={`plane key ${isOld ? 'old' : ''}`}>
      {picker}
      <SurfacePlot surface={value} label={`Decision surface with ${result.title}`} />
      {failure ?? <TaskScores scores={value?.scores} />}
    </div>
  );
}

function Wall({ result, picker, dataset }: Props): JSX.Element {
  const record = firstRun(result);
  const form = formOf(dataset, record?.spec) === 'pictures' ? 'pictures' : 'other';
  const {
    value = [],
    failure,
    isOld,
  } = useSnapshotProbe(record, latestOf(record), dataset, (remote, at) => remote.wall(at, ACROSS[form]));
  return (
    <div className={`wall key ${form} ${isOld ? 'old' : ''}`}>
      {picker}
      <div className="tasks" role="group" aria-label={`Test examples with ${result.title}`} tabIndex={0}>
        {failure}
        {value.map(({ task, tiles }, row) => (
          <ul key={row} aria-label={task}>
            {tiles.map(({ id, shown, truth, answer, isWrong }) => {
              const words = isWrong ? `${truth}, taken for ${answer}` : `${truth}, answered rightly`;
              return (
                <li
                  key={id}
                  className={isWrong ? 'tile wrong' : 'tile'}
                  title={typeof shown === 'string' ? `${shown}: ${words}` : words}
                >
                  <ShownExample shown={shown} label={words} />
                  {form === 'other' && <b className="ellipsis">{isWrong ? `${truth} → ${answer}` : truth}</b>}
                  {form === 'pictures' && isWrong && <b className="ellipsis">{answer}</b>}
                </li>
              );
            })}
          </ul>
        ))}
      </div>
    </div>
  );
}

/** Two strategies together: their decision surfaces if there are two inputs, and else walls of test examples. */
export function AnswersPanel({ heading, results, dataset }: PanelProps): JSX.Element {
  const picked = [
    useResultPicker('First strategy in the picture', results),
    useResultPicker('Second strategy in the picture', results, results.at(1)),
  ];
  const views = picked.slice(0, results.length).flatMap(([result, picker]) => (result ? { result, picker } : []));
  const spec = firstRun(results.at(0))?.spec;
  const isPlane = formOf(dataset, spec) === 'plane';
  const meaning = isPlane
    ? `The shade is the answer there${spec?.settings.scenario === 'task' ? ', as the nearest task' : ''}. Faded: past tasks. ×: wrong. Ringed: replayed.`
    : `Test examples, task by task. One that is got wrong turns orange, and shows the answer.${spec?.settings.stream === 'permuted' ? ' They are shown before their permutation.' : ''}`;
  return (
    <ProbeCard
      className="answers"
      heading={heading}
      caption={missingWeights(...views.map(({ result }) => result)) ?? meaning + seedNote(results)}
    >
      <div className={isPlane ? 'planes' : 'walls'}>
        {views.map((view, place) => {
          const View = formOf(dataset, firstRun(view.result)?.spec) === 'plane' ? Plane : Wall;
          return <View key={place} {...view} dataset={dataset} />;
        })}
      </div>
    </ProbeCard>
  );
}
