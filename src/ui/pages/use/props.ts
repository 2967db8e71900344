import type { ShownResult } from '../../components/shown-results';
import type { Training } from '../../services/useScheduler';
import type { Setup } from '../../state/state';

export interface UseProps {
  setup: Setup;
  training: Training;
  /** The live ones. */
  results: ShownResult[];
}
