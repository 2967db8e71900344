// The three periods of forecasting, after "Comparing Apples and Oranges? On the Evaluation of Methods for Temporal
// Knowledge Graph Forecasting" (Gastinger et al., 2023).
import { InputError } from '../../../core/errors';
import type { Settings, SettingValues, ValuesOf } from '../../../core/settings';
import { count } from '../../../core/text';
import type { Calendar } from '../../../io/calendar';
import { timeInWords, type Graph, type GraphDataset, type Periods } from './graph';
import { timeFrom, timeOnCalendar } from './times';

const start = (period: string): Settings[string] & { text: string } => ({
  label: `${period} from`,
  help: "The period's first date or step. If not set, it is that of the dataset's own files, or else time is cut 80/10/10.",
  default: '',
  text: 'a date or a step number',
  optional: true,
  onlyWith: ['splitBy', 'periods'],
  sweep: [],
  addedLater: true,
});

export const periodSettings = { validFrom: start('Validation'), testFrom: start('Test') } satisfies Settings;

export const isForecast = ({ splitBy }: SettingValues): boolean => splitBy === 'periods';

const HELD_OUT_SHARE = 0.1;

/** A dataset's own periods become settings, so that they are in a run's key and in its experiment file. */
export const ownPeriods = ({ periods, clock }: GraphDataset): Record<keyof Periods, string> => ({
  validFrom: periods ? String(timeInWords(periods.validFrom, clock)) : '',
  testFrom: periods ? String(timeInWords(periods.testFrom, clock)) : '',
});

function byShares(times: Float64Array): Periods {
  const distinct = times.filter((time, i) => time !== times[i - 1]);
  if (distinct.length < 3)
    throw new InputError(`Forecasting needs three periods, but the events have ${count(distinct.length, 'time')}.`);
  const held = Math.max(1, Math.round(HELD_OUT_SHARE * distinct.length));
  return { validFrom: distinct[distinct.length - 2 * held], testFrom: distinct[distinct.length - held] };
}

export function periodsOf(dataset: Graph, settings: ValuesOf<typeof periodSettings> & Calendar): Periods {
  const { validFrom, testFrom } = settings;
  if (!validFrom !== !testFrom) throw new InputError('Set both validFrom and testFrom, or neither.');
  if (!validFrom) return byShares(dataset.times);
  return {
    validFrom: timeFrom(validFrom, dataset, settings, 'The setting validFrom'),
    testFrom: timeFrom(testFrom, dataset, settings, 'The setting testFrom'),
  };
}

/** Where the validation and the test events begin among some events, and a notice that says so. */
export function periodStarts(
  graph: Pick<Graph, 'times' | 'clock'>,
  { validFrom, testFrom }: Periods,
  calendar: Calendar,
): { valid: number; test: number; notice: string } {
  const { times } = graph;
  const [valid, test] = [validFrom, testFrom].map((from) => times.findLastIndex((time) => time < from) + 1);
  const inWords = (time: number): string => timeOnCalendar(time, graph, calendar);
  const spans = Object.entries({ training: [0, valid], validation: [valid, test], test: [test, times.length] });
  const empty = spans.find(([, [from, to]]) => from >= to);
  if (empty)
    throw new InputError(
      `The ${empty[0]} period has no events. Validation is from ${inWords(validFrom)} and the test from ${inWords(testFrom)}, and the events run from ${inWords(times[0])} to ${inWords(times[times.length - 1])}.`,
    );
  const listed = spans.map(
    ([name, [from, to]]) => `${name} from ${inWords(times[from])} (${count(to - from, 'event')})`,
  );
  return { valid, test, notice: `Periods: ${listed.join(', ')}.` };
}
