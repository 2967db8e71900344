import { useCallback, useState, type JSX } from 'react';
import { runKey } from '../../../experiment/runs';
import { Select } from '../../../ui/components/controls/inputs';
import { Table } from '../../../ui/components/controls/Table';
import { missingWeights, type AskProps } from '../../../ui/components/panels/ProbeCard';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import { axisNames } from '../../../ui/services/words';
import type { Stroke } from '../data/strokes';
import type { ClassProbes } from '../probes';
import { drawingBy, SquareCanvas, type Painter } from './canvas';

const MOST_STRATEGIES = 4;

/** A pad to draw on, and each strategy's answer to the drawing after each task. */
export function Pad({ lab, results, dataset }: AskProps): JSX.Element {
  const [{ strokes, edits }, setDrawing] = useState({ strokes: [] as Stroke[], edits: 0 });
  const [chosen, setTask] = useState(0);
  const edit = (change: (before: Stroke[]) => Stroke[]): void =>
    setDrawing((before) => ({ strokes: change(before.strokes), edits: before.edits + 1 }));
  const asked = results.slice(0, MOST_STRATEGIES);
  const records = asked.map(({ series }) => series[0]);
  const names = records.at(0)?.outline?.taskNames ?? [];
  const { scenario, stream } = records.at(0)?.spec.settings ?? {};
  const needsTask = scenario !== 'class' || stream !== 'split';
  const task = needsTask && chosen < names.length ? chosen : 0;

  const key = [edits, task, ...records.map(({ spec, snapshots }) => runKey(spec) + snapshots.length)].join();
  const { value, failure } = useProbe(strokes.length > 0 ? key : undefined, async () => {
    const readings: string[][] = [];
    for (const { spec, snapshots } of records)
      readings.push(await probes<ClassProbes>(spec, dataset).drawing(snapshots, strokes, task));
    return readings;
  });

  const paint = useCallback<Painter>(
    (pen, colour) => {
      Object.assign(pen, { strokeStyle: colour('ink'), lineWidth: 0.07, lineCap: 'round', lineJoin: 'round' });
      for (const stroke of strokes) {
        pen.beginPath();
        for (const [x, y] of [stroke[0], ...stroke]) pen.lineTo(x, y);
        pen.stroke();
      }
    },
    [strokes],
  );
  const handlers = drawingBy((spot, isFirst) =>
    edit((before) =>
      isFirst || before.length === 0 ? [...before, [spot]] : before.with(-1, [...before[before.length - 1], spot]),
    ),
  );
  const rows = asked.map(({ title }, place) => ({
    heading: { children: title, title },
    cells: names.map((_, after) => ({ children: value?.[place]?.[after], title: value?.[place]?.[after] })),
  }));

  return (
    <section className="card pad">
      <SquareCanvas paint={paint} label="A pad to draw on" {...handlers} />
      <div className="row">
        <h3>Draw one</h3>
        {needsTask && (
          <Select
            label="The task that the drawing is in"
            value={String(task)}
            choices={Object.fromEntries(names.map((name, i) => [i, `as ${name}`]))}
            onChange={(next) => setTask(Number(next))}
          />
        )}
        <button className="link" disabled={strokes.length === 0} onClick={() => edit(() => [])}>
          Clear
        </button>
      </div>
      <div className="ranks" tabIndex={0} role="group" aria-label="The answers to the drawing">
        <Table label="The answer after each task" columns={['Answer after', ...axisNames(lab, names)]} rows={rows} />
        <p className="help">{failure ?? missingWeights(...asked)}</p>
      </div>
    </section>
  );
}
