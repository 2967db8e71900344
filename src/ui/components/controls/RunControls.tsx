import type { JSX } from 'react';
import { sum } from '../../../core/arrays';
import { count } from '../../../core/text';
import { stageInWords } from '../../../core/work';
import { hasEnded } from '../../../results/record';
import { durationInWords } from '../../../runtime/time-estimate';
import { ELSEWHERE } from '../../../runtime/train-stored';
import type { Training } from '../../services/useScheduler';
import { Icon } from './Icon';

const MOST_RUNS_UNCOUNTED = 6;
const CONFIRM_STOP_SECONDS = 60;

const START_LABELS: Partial<Record<Training['mode'], string>> = {
  paused: 'Resume',
  finished: 'Run again',
  refused: 'Try again',
};

export function statusOf({ mode, records, estimate, preparation, secondsLeft }: Training): string {
  const time = durationInWords(secondsLeft);
  const failed = records.filter(({ status }) => status === 'failed').length;
  const busy = records.find(({ status }) => status === 'running');
  const place =
    busy && records.length > MOST_RUNS_UNCOUNTED ? `Run ${records.indexOf(busy) + 1} of ${records.length}` : undefined;
  const tasks = (busy?.outline ?? estimate)?.taskNames.length;
  switch (mode) {
    case 'preparing':
      if (!preparation) return 'Preparing…';
      if (!preparation.secondsLeft) return stageInWords(preparation);
      return `${stageInWords(preparation)} · ${durationInWords(preparation.secondsLeft)} left`;
    case 'refused':
      return 'This cannot be run.';
    case 'ready':
      return estimate ? `Ready. It will take about ${time}.` : 'Press Run. It may download a model first.';
    case 'running':
      if (busy?.stage === ELSEWHERE) return ELSEWHERE;
      return `${place ?? (busy ? `${busy.stage}, task ${busy.tasksDone + 1} of ${tasks}` : 'Starting')} · ${time} left`;
    case 'paused':
      return `Paused, with about ${time} left.`;
    case 'finished':
      return `Finished ${count(records.length - failed, 'run')}${failed > 0 ? `; ${failed} failed` : ''}.`;
  }
}

interface Props {
  training: Training;
  /** Without it, there is no step button. */
  onStep?: () => void;
  onPlay?: () => void;
  /** What Run again does instead, for results that must stay as they are. */
  onAgain?: () => void;
}

export function RunControls({ training, onStep, onPlay, onAgain }: Props): JSX.Element {
  const { mode, controls } = training;
  const canStart = mode !== 'preparing' && mode !== 'running';
  const start = (): void => {
    onPlay?.();
    if (mode === 'finished' && onAgain) onAgain();
    else controls.play();
  };
  const stop = (): void => {
    const lost = sum(training.records.map((record) => (hasEnded(record) ? 0 : record.seconds)));
    const question = `Drop ${durationInWords(lost)} of unfinished training? Pause keeps it.`;
    if (lost < CONFIRM_STOP_SECONDS || confirm(question)) void controls.stop();
  };
  return (
    <div className="run-controls">
      <div className="row">
        {mode === 'running' ? (
          <button className="primary" onClick={() => controls.pause()}>
            <Icon name="pause" /> Pause
          </button>
        ) : (
          <button className="primary" disabled={!canStart} onClick={start}>
            <Icon name="play" /> {START_LABELS[mode] ?? 'Run'}
          </button>
        )}
        {onStep && (
          <button
            aria-label="Step one task"
            title="Step one task"
            disabled={!canStart || !training.estimate}
            onClick={onStep}
          >
            <Icon name="step" />
          </button>
        )}
        <button
          aria-label="Stop"
          title="Stop, and drop unfinished runs"
          disabled={mode !== 'running' && mode !== 'paused' && !training.preparation}
          onClick={stop}
        >
          <Icon name="stop" />
        </button>
      </div>
      <progress
        value={training.preparation?.share ?? (training.records.length > 0 ? training.share : 0)}
        aria-label="Progress"
      />
      <p className="help status ellipsis" title={statusOf(training)}>
        {statusOf(training)}
      </p>
      <p className="visually-hidden" role="status">
        {mode === 'finished' ? 'Training has finished.' : ''}
      </p>
    </div>
  );
}
