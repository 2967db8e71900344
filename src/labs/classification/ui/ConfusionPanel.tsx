import type { CSSProperties, JSX } from 'react';
import { sum } from '../../../core/arrays';
import { percent } from '../../../core/text';
import { Table, type TableCell } from '../../../ui/components/controls/Table';
import {
  missingWeights,
  ProbeCard,
  seedNote,
  useResultPicker,
  type PanelProps,
} from '../../../ui/components/panels/ProbeCard';
import { scoreScale } from '../../../ui/components/plots/colours';
import { firstRun, latestOf, useSnapshotProbe, WAITING } from './live';

const MOST_WITH_NUMBERS = 12;
/** With more in its headings than this, they are turned on end. */
const LETTERS_ACROSS = 40;
const MOST_CELLS = 2500;

export function ConfusionPanel({ heading, results, dataset }: PanelProps): JSX.Element {
  const [result, picker] = useResultPicker('Strategy in the confusion matrix', results);
  const record = firstRun(result);
  const { value, failure, isOld } = useSnapshotProbe(record, latestOf(record), dataset, (remote, at) =>
    remote.confusion(at),
  );
  const { classes = [], answers = [], counts = [] } = value ?? {};
  const fits = classes.length * answers.length <= MOST_CELLS;
  const [scale, isSmall] = [scoreScale([0, 1]), Math.max(classes.length, answers.length) <= MOST_WITH_NUMBERS];
  const named = (name: string): TableCell => ({ children: <span>{name}</span>, title: name });
  const rows = counts.map((row, i) => ({
    heading: named(classes[i]),
    cells: row.map((times, j) => {
      const share = times / sum(row);
      if (Number.isNaN(share)) return {};
      const title = `${classes[i]} was answered as ${answers[j]} in ${times} of ${sum(row)}: ${percent(share)}`;
      return { style: scale.paint(share), title, children: isSmall && times > 0 && Math.round(100 * share) };
    }),
  }));
  const meaning = !fits
    ? 'There are too many classes to draw.'
    : `A row is a true class, and a column an answer, in per cent of the row's test examples.${seedNote(results)}`;
  return (
    <ProbeCard
      heading={heading}
      controls={picker}
      caption={failure ?? missingWeights(result) ?? (value ? meaning : WAITING)}
    >
      <div
        className={`confusion ${isOld ? 'old' : ''} ${answers.some(({ length }) => length * answers.length > LETTERS_ACROSS) ? 'long' : ''}`}
        style={{ '--rows': classes.length } as CSSProperties}
      >
        {value && fits && (
          <Table label={`Confusion with ${result?.title}`} columns={['', ...answers.map(named)]} rows={rows} />
        )}
      </div>
    </ProbeCard>
  );
}
