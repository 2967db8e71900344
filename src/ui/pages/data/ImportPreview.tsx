import { useMemo, useState, type JSX } from 'react';
import { capitalised, count } from '../../../core/text';
import { catalogue, catalogued } from '../../../experiment/catalogue';
import { datasetKindOf, factsOf } from '../../../experiment/labs';
import { NO_CALENDAR, type Calendar } from '../../../io/calendar';
import type { ReadOptions } from '../../../io/options';
import type { GivenFile } from '../../../io/sources';
import { viewsOf } from '../../../labs/views';
import { Select, TextInput } from '../../components/controls/inputs';
import { summaryOf, useDatasets } from '../../services/datasets';
import { showingErrors } from '../../services/messages';
import { preview } from '../open-files';
import { addAndChoose } from './choose';
import { ColumnPicker } from './ColumnPicker';
import { ByHand, DownloadButton } from './DownloadButton';
import { NameOptions } from './NameOptions';
import { Omissions } from './Omissions';
import { TimeOptions } from './TimeOptions';
import { useDownload } from './useDownload';
import { usePreview, type Draft } from './usePreview';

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
  const [answers, setAnswers] = useState(0);
  const { dataset: read, refusal, sample, sheets = [], share, isReading } = usePreview(draft);

  const change = (changes: ReadOptions): void => {
    const options = Object.entries({ ...draft.options, ...changes }).filter(([, value]) => value !== undefined);
    setDraft({ ...draft, options: Object.fromEntries(options) });
  };
  const dataset = lacksColumns ? undefined : read;
  const named = dataset && draft.entries ? catalogued(dataset, draft.entries) : dataset;
  const facts = dataset && factsOf(dataset);
  const learned = useMemo(() => dataset && datasetKindOf(dataset).whatIsLearned?.(dataset), [dataset]);
  const choices = lacksColumns ? [] : (refusal?.choices ?? []);
  const existing = known.find(({ checksum }) => checksum === dataset?.checksum);
  const name = (typedName ?? existing?.name ?? named?.name ?? '').trim();
  const calendar = chosenCalendar ?? existing?.calendar ?? NO_CALENDAR;
  const { adding, DatasetSample } = viewsOf({ lab: dataset?.kind });
  const hasSteps = dataset?.readAs?.times === 'steps' && calendar.timeUnit !== 'unknown';
  const problem = lacksColumns
    ? 'Choose the columns below.'
    : (refusal?.message ?? (facts?.events === 0 ? adding?.withoutEvents : undefined));
  const hasTimes = !lacksColumns && (sample?.roles.time ?? -1) >= 0;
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
              '': 'Every sheet with data',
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
          {choices.length > 0 && (
            <div className="choices row wrap" role="group" aria-label="Choices">
              {choices.map(({ label, options }) => (
                <button
                  key={label}
                  onClick={() => {
                    setAnswers(answers + 1);
                    change(options);
                  }}
                >
                  {capitalised(label)}
                </button>
              ))}
            </div>
          )}
          {!lacksColumns && sample && choices.every(({ options }) => options.columns) && (
            <span>Or choose the columns below.</span>
          )}
        </div>
      ) : (
        <p className="outcome" role="status">
          {facts && summaryOf({ ...facts, calendar })}
          {existing && `. You have this very data already, as ${existing.name}, so no copy is made.`}
          <span className="learned">{learned}</span>
        </p>
      )}

      {sample && (
        <ColumnPicker
          key={`${answers} ${sample.label}`}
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
          >
            {dataset && <NameOptions options={{ ...dataset.readAs, ...dataset.options }} onChange={change} />}
          </TimeOptions>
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
