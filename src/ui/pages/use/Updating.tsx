import { useEffect, useRef, useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import type { PreviewResult } from '../../../datasets/preview';
import { expand } from '../../../experiment/runs';
import type { ReadOptions } from '../../../io/options';
import type { GivenFile } from '../../../io/sources';
import { learnedBy } from '../../../library/trained';
import { CHANGE_COLUMNS, changeCells } from '../../../results/update';
import { Alert } from '../../components/controls/Alert';
import { FilePicker } from '../../components/controls/FilePicker';
import { NumberTable } from '../../components/controls/Table';
import { withReader } from '../../services/reader';
import { usePage } from '../../state';
import { isFixed } from '../../state/apply-rules';
import type { Setup } from '../../state/state';
import { learnUpdate } from './learn-update';
import type { UseProps } from './shared';

interface Attempt extends Pick<PreviewResult, 'refusal'> {
  files?: GivenFile[];
  options?: ReadOptions;
  isReading?: boolean;
}

interface Update extends Attempt {
  /** Why this model takes no update, if it takes none. */
  obstacle?: string;
  start: (files: GivenFile[] | Promise<GivenFile[]>, options?: ReadOptions) => void;
}

export function useUpdate(setup: Setup): Update {
  const [attempt, setAttempt] = useState<Attempt>({});
  const stop = useRef<AbortController>(undefined);
  useEffect(() => () => stop.current?.abort(), []);
  const isSet = usePage((state) => isFixed(state, 'data'));

  async function learn(given: GivenFile[] | Promise<GivenFile[]>, options: ReadOptions): Promise<void> {
    stop.current?.abort();
    const { signal } = (stop.current = new AbortController());
    setAttempt({ isReading: true });
    const files = await given;
    const [{ settings }] = expand(setup.experiment);
    const { dataset, refusal } = await withReader(signal, (reader) =>
      reader.readUpdate(settings, files, { options }, learnedBy(setup)),
    );
    if (dataset) await learnUpdate(setup, dataset);
    setAttempt({ files, options, refusal });
  }
  return {
    ...attempt,
    obstacle: isSet
      ? "Your teacher's link sets the data."
      : setup.dataset
        ? undefined
        : 'A model of simulated data has no next part to learn. Train one on a dataset from the Data tab.',
    start: (files, options = {}) =>
      void learn(files, options).catch((error: unknown) => setAttempt({ refusal: { message: messageOf(error) } })),
  };
}

export function Updating({ setup, results, update }: UseProps & { update: Update }): JSX.Element {
  const { obstacle, isReading, refusal, files = [], options, start } = update;
  const added = setup.dataset?.updates?.at(-1);
  const ofTasks = results[0].series[0].outline?.notices.filter((notice) => added && notice.includes(added.name));
  const notices = [...(added?.notices ?? []), ...(ofTasks ?? [])];
  const rows = results.flatMap(({ title, series }) =>
    changeCells(series).map(([id, ...cells]) => [series.length > 1 ? id : title, ...cells]),
  );
  return (
    <>
      <div className="row wrap">
        {!obstacle && (
          <>
            <FilePicker onPick={start}>Choose new data</FilePicker>
            <FilePicker folder onPick={start}>
              Choose a folder
            </FilePicker>
          </>
        )}
        {isReading && <progress aria-label="Reading" />}
        <span className="help">
          {obstacle ?? 'Or drop it here. It is learned as one more task, and Back returns to this model.'}
        </span>
      </div>
      <Alert className="outcome warning" text={refusal?.message} />
      {refusal?.choices?.map((choice) => (
        <button key={choice.label} onClick={() => start(files, { ...options, ...choice.options })}>
          {choice.label}
        </button>
      ))}
      {added && (
        <>
          <h4>Test scores before and after learning {added.name}</h4>
          <div className="changes">
            <NumberTable label="Gained and lost" columns={CHANGE_COLUMNS} rows={rows} prose={[0, 1, 2]} />
          </div>
          <p className="help">{notices.join(' ')}</p>
        </>
      )}
    </>
  );
}
