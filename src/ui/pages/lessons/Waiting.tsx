import type { JSX } from 'react';
import { statusOf } from '../../components/controls/RunControls';
import type { Training } from '../../services/useScheduler';

export function Waiting({ training }: { training: Training }): JSX.Element {
  return (
    <div className="waiting">
      <progress value={training.share} aria-label="Progress" />
      <p className="help status">{training.mode === 'finished' ? 'Watch the results come in.' : statusOf(training)}</p>
      {(training.mode === 'ready' || training.mode === 'paused') && (
        <button className="primary" onClick={() => training.controls.play()}>
          Run
        </button>
      )}
    </div>
  );
}
