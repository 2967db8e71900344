import { useEffect } from 'react';
import { tell } from '../messages';
import { archive, logbook } from '../storage';
import { isOpenHere } from '../useWorkbench';
import { titleOf } from './titles';

/** Long enough for this page to take up whatever its address names. */
const SETTLING_MS = 1500;

/** Tells once of an experiment that was training when its tab closed, and that no tab has taken up again. */
async function tellOfInterrupted(): Promise<void> {
  for (const entry of (await logbook.list()).entries.filter(({ id, isRunning }) => isRunning && !isOpenHere(id))) {
    if (await archive.isAnyHeld(Object.values(entry.keys))) continue;
    tell({
      tone: 'warning',
      text: `${titleOf(entry)} was interrupted. Its work is saved: carry on from the Runs page.`,
    });
    await logbook.put({ ...entry, isRunning: false });
  }
}

export function useInterrupted(): void {
  useEffect(() => {
    const timer = setTimeout(() => void tellOfInterrupted(), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
}
