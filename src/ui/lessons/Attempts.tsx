import { useState, type JSX } from 'react';
import { validationName } from '../../continual/measure';
import { estimateInWords, figureOf, type Series } from '../../experiment/series';
import { strategyOf } from '../../labs/strategies';
import { isFinished, resultKey, settingsInWords, SLIDERS } from '../lab/entries';

const MOST_SHOWN = 7;

/** Everything that has been tried for one run, the best on validation first. */
export function Attempts({ series, metric }: { series: Series; metric: string }): JSX.Element {
  const [tried, setTried] = useState<Series[]>([]);
  if (isFinished(series) && !tried.some((other) => resultKey(other) === resultKey(series)))
    setTried([...tried, series.map((record) => ({ ...record, snapshots: [] }))]);
  const validation = (attempt: Series): number => figureOf(attempt, validationName(metric), 'average')?.mean ?? 0;
  const ranked = tried.toSorted((a, b) => validation(b) - validation(a));
  const isLatest = (attempt: Series): boolean => resultKey(attempt) === resultKey(series);
  return (
    <section className="card bars">
      <h3>Your attempts: {tried.length}</h3>
      <table className="numbers" aria-label="Your attempts">
        <thead>
          <tr>
            {['Recipe', 'Events kept', 'Validation', 'Test'].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranked.map(
            (attempt, place) =>
              (place < MOST_SHOWN || isLatest(attempt)) && (
                <tr key={resultKey(attempt)} className={isLatest(attempt) ? 'latest' : undefined}>
                  <th scope="row">
                    {place === 0 && '★ '}
                    {[strategyOf(attempt[0].spec.strategy).title, ...settingsInWords(attempt[0].spec, SLIDERS)].join(
                      ', ',
                    )}
                  </th>
                  <td>{attempt[0].storedEvents}</td>
                  <td>{validation(attempt).toFixed(3)}</td>
                  <td>{estimateInWords({ mean: figureOf(attempt, metric, 'average')?.mean ?? 0 })}</td>
                </tr>
              ),
          )}
        </tbody>
      </table>
      <p className="help">★ is the best on validation events. Choosing by the test score would flatter you.</p>
    </section>
  );
}
