// Decides which tables hold events.
import { InputError, isInputError } from '../../../../core/errors';
import { LimitError } from '../../../../core/limits';
import { isNamed, listed, SPLIT } from '../../../../io/file-names';
import { byRole, namedPlaces } from '../../../../io/headings';
import { Question, type ReadOptions, type ReadRequest } from '../../../../io/options';
import { ROWS_SAMPLED, sampleOf } from '../../../../io/rows';
import type { Row, Source } from '../../../../io/sources';
import { isCameoList } from './cameo';
import { findPlaces, type Places } from './columns';
import { tableOf, type Table } from './header';
import { mustBeRead } from './layout';

export interface EventFile extends Table {
  source: Source;
  /** Whether it is a file of the research layout, which a program wrote. */
  isResearch: boolean;
  /** If there is a fault, these are only what the headings say. */
  places: Places;
  fault?: Error;
}

export interface EventSources {
  files: EventFile[];
  cameo?: Source;
  /** Those that hold no events, each with the cause. */
  passedOver: Map<Source, string>;
}

/** The head of so small a file is all of it. */
const SMALL_BYTES = 60_000;

function judged(source: Source, sample: Row[], options: ReadOptions, isResearch: boolean): EventFile {
  const table = { ...tableOf(sample, Object.values(options.columns ?? {})), source, isResearch };
  try {
    return { ...table, places: findPlaces(table, source.label, options, isResearch) };
  } catch (fault) {
    if (!isInputError(fault)) throw fault;
    return { ...table, fault, places: byRole((role) => namedPlaces(table.headings)[role][0]?.[0] ?? -1) };
  }
}

export async function eventSources(tables: Source[], request: ReadRequest, hasMaps: boolean): Promise<EventSources> {
  const [all, found] = [[] as EventFile[], { passedOver: new Map() } as EventSources];
  for (const source of tables) {
    try {
      const [head, isResearch] = [await sampleOf(source, 3), hasMaps || isNamed(source, SPLIT)];
      if (isCameoList(head)) found.cameo = source;
      if (head.length === 0 || found.cameo === source) continue;
      const file = judged(source, head, request.options, isResearch);
      // The head of a sorted file says little of the rest.
      const isSure = source.size < SMALL_BYTES || (!file.fault && (isResearch || file.isNamed));
      all.push(isSure ? file : judged(source, await sampleOf(source, 3, 'whole'), request.options, isResearch));
    } catch (error) {
      if (!isInputError(error) || error instanceof LimitError || mustBeRead(source)) throw error;
      found.passedOver.set(source, error.message);
    }
  }
  // The main table is one whose header names its columns, or else the longest. Those unlike it are about something else.
  const rank = (file: EventFile): number => (!file.fault || file.fault instanceof Question ? 1 + +file.isNamed : 0);
  const [main] = all.toSorted(
    (a, b) => rank(b) - rank(a) || b.source.size - a.source.size || b.rows.length - a.rows.length,
  );
  const cameoAlone = found.cameo && `${found.cameo.label} is the list of CAMEO codes. Give it with their events.`;
  const [cause = `There are no events in ${listed(tables.map(({ label }) => label))}.`] = found.passedOver.values();
  if (!main) throw new InputError(cameoAlone ?? cause);
  const isAlike = ({ headings, width }: EventFile): boolean =>
    headings.length > 0 ? String(headings) === String(main.headings) : width === main.width;
  for (const file of all.filter((one) => one !== main && !mustBeRead(one.source)))
    if (rank(file) === 0) found.passedOver.set(file.source, file.fault?.message ?? '');
    else if (!isAlike(file) && (file.fault || !file.isNamed))
      found.passedOver.set(file.source, `Its columns are not those of ${main.source.label}.`);

  const files = all.filter(({ source }) => !found.passedOver.has(source));
  const { source, headings, rows, places, fault } = files.find((file) => file.fault) ?? files[0];
  request.onTable?.({ label: source.label, headings, rows: rows.slice(0, ROWS_SAMPLED), roles: places });
  if (fault) throw fault;
  return { ...found, files };
}
