import { useState, type JSX } from 'react';
import { count } from '../../../core/text';
import { catalogue, catalogued } from '../../../experiment/catalogue';
import { factsOf } from '../../../experiment/labs';
import { NO_CALENDAR, type Calendar } from '../../../io/calendar';
import { DATE_ORDERS, type DateOrder, type ReadOptions } from '../../../io/options';
import type { GivenFile } from '../../../io/sources';
import { viewsOf } from '../../../labs/views';
import { Select, TextInput } from '../../components/controls/inputs';
import { summaryOf, useDatasets } from '../../services/datasets';
import { showingErrors } from '../../services/messages';
import { preview } from '../open-files';
import { addAndChoose } from './choose';
import { ColumnPicker } from './ColumnPicker';
import { ByHand, DownloadButton } from './DownloadButton';
import { Omissions } from './Omissions';
import { TimeOptions } from './TimeOptions';
import { useDownload } from './useDownload';
import { usePreview, type Draft, type Preview } from './usePreview';

interface RemedyProps {
  refusal: Preview['refusal'];
  onChange: (changes: ReadOptions) => void;
}

/** Buttons that fix a refusal, if one click is enough. */
function Remedy({ refusal, onChange }: RemedyProps): JSX.Element | null {
  if (refusal?.option === 'skipBadRows')
    return <button onClick={() => onChange({ skipBadRows: true })}>Skip such rows</button>;
  if (refusal?.option !== 'dateOrder') return null;
  const orders: DateOrder[] = ['dmy', 'mdy', ...(/"\d\d-\d\d-\d\d\b/.test(refusal.message) ? ['ymd' as const] : [])];
  return (
    <span className="row" role="group" aria-label="Which comes first?">
      Which comes first?
      {orders.map((dateOrder) => (
        <button key={dateOrder} onClick={() => onChange({ dateOrder })}>
          {DATE_ORDERS[dateOrder]}
        </button>
      ))}
    </span>
  );
}

/** Fetches an entry of the catalogue that the files call for. */
function Companion({ entry, onFiles }: { entry: string; onFiles: (files: GivenFile[]) => void }): JSX.Element {
  const download = useDownload([entry], onFiles);
  return (
    <div>
      <DownloadButton download={download} text={catalogue()[entry].companion?.label ?? ''} />
      <ByHand download={download} />
    </div>
  );
}

/** Shows what some files would become, and lets the guesses be changed, before anything is kept. */
export function ImportPreview({ first }: { first: Draft }): JSX.Element {
  const known = useDatasets().list;
  const [draft, setDraft] = useState(first);
  const [typedName, setName] = useState<string>();
  const [chosenCalendar, setCalendar] = useState<Calendar>();
  const [lacksColumns, setLacksColumns] = useState(false);
  const { dataset: read, refusal, sample, sheets = [], share, isReading } = usePreview(draft);

  const change = (changes: ReadOptions): void => {
    const options = Object.entries({ ...draft.options, ...changes }).filter(([, value]) => value !== undefined);
    setDraft({ ...draft, options: Object.fromEntries(options) });
  };
  const dataset = lacksColumns ? undefined : read;
  const named = dataset && draft.entries ? catalogued(dataset, draft.entries) : dataset;
  const facts = dataset && factsOf(dataset);
  const existing = known.find(({ checksum }) => checksum === dataset?.checksum);
  const name = (typedName ?? existing?.name ?? named?.name ?? '').trim();
  const calendar = chosenCalendar ?? existing?.calendar ?? NO_CALENDAR;
  const { adding, DatasetSample } = viewsOf({ lab: dataset?.kind });
  const hasSteps = dataset?.readAs?.times === 'steps' && calendar.timeUnit !== 'unknown';
  const problem = lacksColumns
    ? 'Choose the columns below.'
    : (refusal?.message ?? (facts?.events === 0 ? adding?.withoutEvents : undefined));
  const hasTimes = !lacksColumns && sample?.roles.time !== undefined;
  const companions = Object.entries(catalogue()).filter(
    ([, { companion }]) => companion && dataset?.notices.includes(companion.notice),
  );
  const addFiles = (files: GivenFile[]): void => setDraft((old) => ({ ...old, files: [...old.files, ...files] }));
  const add = showingErrors(async () => {
    if (!named) return;
    preview(undefined);
    await addAndChoose({ catalogue: existing?.catalogue, ...named, name, ...(hasSteps && { calendar }) });
  });

  return (
    <div className="preview">
      <header className="row wrap">
        <h2>Check before adding</h2>
        <TextInput label="Name" placeholder="Name" maxLength={200} value={typedName ?? name} onChange={setName} />
        {sheets.length > 1 && (
          <Select<string>
            label="Sheet"
            value={draft.options.sheet ?? ''}
            choices={{
              '': 'Every sheet of events',
              ...Object.fromEntries(sheets.map((sheet) => [sheet, `Sheet: ${sheet}`])),
            }}
            onChange={(sheet) => {
              setLacksColumns(false);
              change({ sheet: sheet || undefined, columns: undefined });
            }}
          />
        )}
        <button onClick={() => preview(undefined)}>Cancel</button>
        <button className="primary" disabled={isReading || problem !== undefined || !name} onClick={add}>
          Add and open in the Lab
        </button>
      </header>

      {isReading ? (
        <label className="outcome row">
          Reading {count(draft.files.length, 'file')} <progress value={share} />
        </label>
      ) : problem ? (
        <div className="outcome row wrap warning">
          <span role="alert">{problem}</span>
          {!lacksColumns && <Remedy refusal={refusal} onChange={change} />}
          {!lacksColumns && refusal?.option === 'columns' && sample && <span>Or choose the columns below.</span>}
        </div>
      ) : (
        <p className="outcome" role="status">
          {facts && summaryOf({ ...facts, calendar })}
          {existing && `. You have these very events already, as ${existing.name}, so no copy is made.`}
        </p>
      )}

      {sample && (
        <ColumnPicker
          key={sample.label}
          sample={sample}
          onChoose={(columns) => {
            setLacksColumns(!columns);
            const movesTime = columns?.time !== (draft.options.columns ?? read?.readAs?.columns)?.time;
            if (columns)
              change({
                columns,
                ...(movesTime && { times: undefined, dateOrder: undefined }),
                ...(!columns.time && { from: undefined, to: undefined }),
              });
          }}
        />
      )}
      <div className={`panels ${isReading ? 'stale' : ''}`}>
        {hasTimes && (
          <TimeOptions
            options={{ ...dataset?.readAs, ...draft.options }}
            onChange={change}
            calendar={calendar}
            onCalendar={setCalendar}
          />
        )}
        {dataset && DatasetSample && <DatasetSample dataset={dataset} calendar={calendar} />}
        {dataset && (
          <Omissions title="What will be skipped" of={dataset}>
            {companions.map(([entry]) => (
              <Companion key={entry} entry={entry} onFiles={addFiles} />
            ))}
          </Omissions>
        )}
      </div>
    </div>
  );
}
