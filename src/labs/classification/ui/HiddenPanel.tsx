import { useMemo, useRef, type JSX } from 'react';
import { groupBy } from '../../../core/arrays';
import {
  missingWeights,
  ProbeCard,
  seedNote,
  useResultPicker,
  type PanelProps,
} from '../../../ui/components/panels/ProbeCard';
import { seriesColour } from '../../../ui/components/plots/colours';
import { escapeText, withoutAxes, type Figure } from '../../../ui/components/plots/figure';
import { Plot } from '../../../ui/components/plots/Plot';
import type { Spot } from '../data/strokes';
import type { Mark } from '../probes/inside';
import { firstRun, latestOf, useSnapshotProbe, WAITING } from './live';

const MOST_IN_LEGEND = 12;
/** The theme has eight colours, and more classes are told apart by their shapes. */
const SYMBOLS = ['circle', 'diamond', 'square', 'triangle-up'];

function hiddenFigure(marks: Mark[]): Figure {
  const classes = groupBy(
    marks.toSorted((a, b) => a.label - b.label),
    ({ name }) => name,
  );
  return {
    data: classes.map((own) => ({
      x: own.map(({ at }) => at[0]),
      y: own.map(({ at }) => at[1]),
      name: escapeText(own[0].name),
      mode: 'markers',
      hoverinfo: 'name',
      marker: {
        size: 7,
        color: seriesColour(own[0].label),
        symbol: SYMBOLS[(own[0].label >> 3) % SYMBOLS.length],
        opacity: own.map(({ isPast }) => (isPast ? 0.55 : 1)),
      },
    })),
    layout: { ...withoutAxes(), showlegend: classes.length <= MOST_IN_LEGEND },
    table: () => ({ columns: ['Class', 'Across', 'Up'], rows: marks.map(({ name, at }) => [name, ...at]) }),
  };
}

export function HiddenPanel({ heading, results, dataset }: PanelProps): JSX.Element {
  const [result, picker] = useResultPicker('Strategy whose hidden layer is shown', results);
  const record = firstRun(result);
  const before = useRef<Spot[]>(undefined);
  const { value, failure, isOld } = useSnapshotProbe(record, latestOf(record), dataset, async (remote, at) => {
    const marks = await remote.hidden(at, before.current);
    before.current = marks.map((mark) => mark.at);
    return marks;
  });
  const figure = useMemo(() => hiddenFigure(value ?? []), [value]);
  const meaning = `Test examples, on the two principal axes of the last hidden layer. Past tasks' are faded.${seedNote(results)}`;
  return (
    <ProbeCard
      heading={heading}
      controls={picker}
      stale={isOld}
      caption={failure ?? missingWeights(result) ?? (value ? meaning : WAITING)}
    >
      <Plot figure={figure} label={`The last hidden layer with ${result?.title ?? 'a strategy'}`} />
    </ProbeCard>
  );
}
