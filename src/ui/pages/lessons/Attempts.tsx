import { useEffect, type JSX } from 'react';
import { checksum } from '../../../core/checksum';
import { strategyOf } from '../../../experiment/strategies';
import { SLIDERS } from '../../../methods/shared/settings';
import { figureOf, type Series } from '../../../results/series';
import { validationName } from '../../../training/measure';
import { isFinished, resultKey, settingsInWords } from '../../components/shown-results';
import { noteAttempt, useSitting, type Attempt } from '../../services/sitting';

const MOST_SHOWN = 7;

function attemptOf(series: Series, metric: string): Attempt {
  const [{ spec, storedEvents }] = series;
  const [validation, test] = [validationName(metric), metric].map(
    (name) => figureOf(series, name, 'average')?.mean ?? 0,
  );
  return {
    recipe: [strategyOf(spec.strategy).title, ...settingsInWords(spec, SLIDERS)].join(', '),
    storedEvents,
    validation,
    test,
  };
}

/** Everything that has been tried for one run in this sitting, the best on validation first. */
export function Attempts({
  series,
  metric,
  activity,
}: {
  series: Series;
  metric: string;
  activity: string;
}): JSX.Element {
  const tried = useSitting().attempts?.[activity] ?? {};
  const latest = checksum(resultKey(series) ?? '').slice(0, 12);
  const isNew = isFinished(series) && !(latest in tried);
  useEffect(() => void (isNew && noteAttempt(activity, latest, attemptOf(series, metric))));
  const ranked = Object.entries(tried).sort(([, a], [, b]) => b.validation - a.validation);
  return (
    <section className="card bars">
      <h3>Your attempts: {ranked.length}</h3>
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
            ([key, { recipe, storedEvents, validation, test }], place) =>
              (place < MOST_SHOWN || key === latest) && (
                <tr key={key} className={key === latest ? 'latest' : undefined}>
                  <th scope="row">
                    {place === 0 && '★ '}
                    {recipe}
                  </th>
                  <td>{storedEvents}</td>
                  <td>{validation.toFixed(3)}</td>
                  <td>{test.toFixed(3)}</td>
                </tr>
              ),
          )}
        </tbody>
      </table>
      <p className="help">★ is the best on validation events. Choosing by the test score would flatter you.</p>
    </section>
  );
}
