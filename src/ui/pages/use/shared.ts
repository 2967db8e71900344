import { create } from 'zustand';
import type { ShownResult } from '../../components/shown-results';
import type { Training } from '../../services/useScheduler';
import type { Setup } from '../../state/state';

export interface UseProps {
  setup: Setup;
  training: Training;
  /** The live ones. */
  results: ShownResult[];
}

export const PARTS = { predict: 'Predict', update: 'Update' };
export type Part = keyof typeof PARTS;

/** The part of the dialog that is open, if any is. It stays open while an update changes the Lab's data. */
export const usePart = create<{ part?: Part }>(() => ({}));
export const showPart = (part?: Part): void => usePart.setState({ part });
