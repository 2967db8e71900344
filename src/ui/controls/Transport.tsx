import type { JSX } from 'react';
import { stageInWords } from '../../core/work';
import { durationInWords } from '../../experiment/pace';
import { count } from '../words';
import type { Bench } from '../useWorkbench';

const ICONS = {
  play: 'M3 1.5v11l9.5-5.5z',
  pause: 'M2.5 2h3.2v10H2.5zM8.3 2h3.2v10H8.3z',
  step: 'M2 2v10l7.5-5zM10 2h2.2v10H10z',
  stop: 'M2.5 2.5h9v9h-9z',
};

function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 14 14" width="13" height="13" aria-hidden="true">
      <path d={ICONS[name]} fill="currentColor" />
    </svg>
  );
}

const MOST_RUNS_UNCOUNTED = 6;

function statusOf({ mode, records, survey, preparation, secondsLeft }: Bench): string {
  const time = durationInWords(secondsLeft);
  const failed = records.filter(({ status }) => status === 'failed').length;
  const busy = records.find(({ status }) => status === 'running');
  const place =
    busy && records.length > MOST_RUNS_UNCOUNTED ? `Run ${records.indexOf(busy) + 1} of ${records.length}` : undefined;
  const tasks = (busy?.outline ?? survey)?.taskNames.length;
  switch (mode) {
    case 'preparing':
      if (!preparation) return 'Preparing…';
      return (
        stageInWords(preparation) +
        (preparation.secondsLeft ? ` · ${durationInWords(preparation.secondsLeft)} left` : '')
      );
    case 'refused':
      return 'This cannot be run.';
    case 'ready':
      return survey ? `Ready. It will take about ${time}.` : 'Stopped. Run carries on with the preparing.';
    case 'running':
      return `${place ?? (busy ? `${busy.stage}, task ${busy.tasksDone + 1} of ${tasks}` : 'Starting')} · ${time} left`;
    case 'paused':
      return `Paused, with about ${time} left.`;
    case 'finished':
      return `Finished ${count(records.length - failed, 'run')}${failed > 0 ? `; ${failed} failed` : ''}.`;
  }
}

interface Props {
  bench: Bench;
  /** Without it, there is no step button. */
  onStep?: () => void;
  onPlay?: () => void;
}

export function Transport({ bench, onStep, onPlay }: Props): JSX.Element {
  const { mode, controls } = bench;
  const canStart = mode === 'ready' || mode === 'paused' || mode === 'finished' || mode === 'refused';
  return (
    <div className="transport">
      <div className="row">
        {mode === 'running' ? (
          <button className="primary" onClick={() => controls.pause()}>
            <Icon name="pause" /> Pause
          </button>
        ) : (
          <button
            className="primary"
            disabled={!canStart}
            onClick={() => {
              onPlay?.();
              controls.play();
            }}
          >
            <Icon name="play" />{' '}
            {mode === 'paused'
              ? 'Resume'
              : mode === 'finished'
                ? 'Run again'
                : mode === 'refused'
                  ? 'Try again'
                  : 'Run'}
          </button>
        )}
        {onStep && (
          <button
            aria-label="Step one task"
            title="Step one task"
            disabled={!canStart || !bench.survey}
            onClick={onStep}
          >
            <Icon name="step" />
          </button>
        )}
        <button
          aria-label="Stop"
          title="Stop, and drop unfinished runs"
          disabled={mode !== 'running' && mode !== 'paused' && !bench.preparation}
          onClick={() => controls.stop()}
        >
          <Icon name="stop" />
        </button>
      </div>
      <progress
        value={bench.preparation?.share ?? (bench.records.length > 0 ? bench.share : 0)}
        aria-label="Progress"
      />
      <p className="help status" title={statusOf(bench)}>
        {statusOf(bench)}
      </p>
    </div>
  );
}
