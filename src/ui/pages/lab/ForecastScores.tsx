import { useState, type JSX } from 'react';
import { forecastTables } from '../../../results/forecasts';
import { Dialog } from '../../components/controls/Dialog';
import { NumberTable } from '../../components/controls/Table';
import type { ShownResult } from '../../components/shown-results';

/** A button that opens the scores of the forecasts, if the runs make any. */
export function ForecastScores({ results }: { results: ShownResult[] }): JSX.Element | null {
  const [isOpen, setIsOpen] = useState(false);
  const tables = forecastTables(results.map(({ series }) => series));
  if (tables.length === 0) return null;
  return (
    <>
      <button className="primary" onClick={() => setIsOpen(true)}>
        Forecast scores
      </button>
      {isOpen && (
        <Dialog title="Forecast scores" onClose={() => setIsOpen(false)}>
          {tables.map(({ title, columns, cellsOf }) => (
            <section key={title}>
              <h3>{title}</h3>
              <NumberTable
                label={title}
                columns={['strategy', ...columns]}
                rows={results.map(({ label, series }) => [label, ...cellsOf(series)])}
              />
            </section>
          ))}
          <p className="help">
            A repeated event has occurred before, and a rare one has an entity with fewer than ten earlier events. A
            run's scores appear when it has finished.
          </p>
        </Dialog>
      )}
    </>
  );
}
