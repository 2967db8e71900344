import { useEffect, type JSX } from 'react';
import { checksum } from '../../../../core/checksum';
import { capitalised } from '../../../../core/text';
import { labOf, nounOf } from '../../../../experiment/labs';
import { figureOf, type Series } from '../../../../results/series';
import { validationName } from '../../../../training/measure';
import { NumberTable } from '../../../components/controls/Table';
import { allFinished, resultKey, strategyInWords } from '../../../components/shown-results';
import { recordAttempt, useSitting, type Attempt } from '../../../services/sitting';

interface Props {
  series: Series;
  metric: string;
  activity: string;
}

const MOST_SHOWN = 7;

function attemptOf(series: Series, metric: string): Attempt {
  const [{ spec, storedEvents }] = series;
  const average = (name: string): number => figureOf(series, name, 'average')?.mean ?? 0;
  const recipe = strategyInWords(spec).join(', ');
  return { recipe, storedEvents, validation: average(validationName(metric)), test: average(metric) };
}

/** Everything that has been tried for one run in this sitting, the best on validation first. */
export function Attempts({ series, metric, activity }: Props): JSX.Element {
  const noun = nounOf(labOf(series[0].spec));
  const tried = useSitting().attempts?.[activity] ?? {};
  const latest = checksum(resultKey(series) ?? '').slice(0, 12);
  const isNew = allFinished(series) && !(latest in tried);
  useEffect(() => void (isNew && recordAttempt(activity, latest, attemptOf(series, metric))));
  const ranked = Object.entries(tried).sort(([, a], [, b]) => b.validation - a.validation);
  const shown = ranked.filter(([key], place) => place < MOST_SHOWN || key === latest);
  return (
    <section className="card bars">
      <h3>Your attempts: {ranked.length}</h3>
      <NumberTable
        label="Your attempts"
        columns={['Recipe', `${capitalised(noun)}s kept`, 'Validation', 'Test']}
        rows={shown.map(([, { recipe, storedEvents, validation, test }], place) => [
          place === 0 ? `★ ${recipe}` : recipe,
          storedEvents,
          validation.toFixed(3),
          test.toFixed(3),
        ])}
        highlightedRow={shown.findIndex(([key]) => key === latest)}
      />
      <p className="help">★ is the best on validation {noun}s. Choosing by the test score would flatter you.</p>
    </section>
  );
}
