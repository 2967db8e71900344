import { useState, type JSX } from 'react';
import type { Lab } from '../../../experiment/lab';
import { strategyOfRun } from '../../../experiment/strategies';
import { DOWNSTREAM_COLUMNS, downstreamCells, downstreamTests } from '../../../results/downstream';
import type { Series } from '../../../results/series';
import { Dialog } from '../../components/controls/Dialog';
import { NumberTable } from '../../components/controls/Table';

/** A button that opens the scores of the downstream tests, once there are any. */
export function DownstreamScores({ lab, all }: { lab: Lab; all: Series[] }): JSX.Element | null {
  const [isOpen, setIsOpen] = useState(false);
  const rows = downstreamTests(lab, all).flatMap(([test, title]) =>
    all.map((series) => [title, strategyOfRun(series[0].spec).title, ...downstreamCells(series, test)]),
  );
  if (rows.length === 0) return null;
  return (
    <>
      <button className="primary" onClick={() => setIsOpen(true)}>
        Downstream scores
      </button>
      {isOpen && (
        <Dialog title="Downstream scores" onClose={() => setIsOpen(false)}>
          <NumberTable
            label="Downstream scores"
            columns={['test', 'strategy', ...DOWNSTREAM_COLUMNS]}
            rows={rows}
            prose={[0, 1]}
          />
          <p className="help">
            They are of the model after its last task. The plain encoder is the same one before any training.
          </p>
        </Dialog>
      )}
    </>
  );
}
