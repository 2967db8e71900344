import { useEffect } from 'react';
import { titleOf } from '../components/titles';
import { tell } from '../services/messages';
import { archive, runHistory } from '../services/storage';
import { isOpenHere } from '../services/useScheduler';

/** Long enough for this page to take up whatever its address names. */
const SETTLING_MS = 1500;

/** Tells once of an experiment that was training when its tab closed, and that no tab has taken up again. */
async function tellOfInterrupted(): Promise<void> {
  for (const entry of (await runHistory.list()).entries.filter(({ id, isRunning }) => isRunning && !isOpenHere(id))) {
    if (await archive.isAnyHeld(Object.values(entry.keys))) continue;
    tell({
      tone: 'warning',
      text: `${titleOf(entry)} was interrupted. Its work is saved: carry on from the Runs page.`,
    });
    await runHistory.put({ ...entry, isRunning: false });
  }
}

export function useInterrupted(): void {
  useEffect(() => {
    const timer = setTimeout(() => void tellOfInterrupted(), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
}
