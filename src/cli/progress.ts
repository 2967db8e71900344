import { stageInWords, type StageProgress } from '../core/work';
import { withTimeLeft } from '../runtime/cost-estimator';
import { durationInWords } from '../runtime/time-estimate';
import { warn } from './terminal';

const MS_BETWEEN_REPORTS = 5000;

/** Prints the progress of long work every few seconds. */
export function reporter(): (advance: StageProgress) => void {
  const timed = withTimeLeft();
  let last = performance.now() - MS_BETWEEN_REPORTS / 2;
  return (advance) => {
    const { secondsLeft } = timed(advance);
    if (performance.now() - last < MS_BETWEEN_REPORTS) return;
    last = performance.now();
    warn(stageInWords(advance) + (secondsLeft === undefined ? '' : `: about ${durationInWords(secondsLeft)} left`));
  };
}

export function stageReporter(stage: string): (share: number) => void {
  const report = reporter();
  return (share) => report({ stage, share });
}
