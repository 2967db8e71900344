import { useEffect } from 'react';
import { rulePairs } from '../../experiment/links/rules';
import { titleOf } from '../components/titles';
import { resumeSitting, sittingInWords } from '../pages/classroom/EarlierSittings';
import { showWarning } from '../services/messages';
import { hasAnswers, idleSitting, type Sitting } from '../services/sitting';
import { archive, runHistory } from '../services/storage';
import { isOpenHere } from '../services/useScheduler';
import { store } from '../state';

/** Long enough for this tab to resume whatever its address names. */
const RESUME_MS = 1500;

/** Warns once of an experiment that was training when its tab closed, and that no tab has resumed. */
async function warnOfInterrupted(): Promise<void> {
  for (const entry of (await runHistory.list()).entries.filter(({ id, isRunning }) => isRunning && !isOpenHere(id))) {
    if (await archive.isAnyLocked(Object.values(entry.keys))) continue;
    showWarning(`${titleOf(entry)} was interrupted. Its work is saved: carry on from the Runs page.`);
    await runHistory.put({ ...entry, isRunning: false });
  }
}

function warnOfIdleSitting(earlier: Sitting): void {
  const { rules } = store.state;
  // With seeds of their own, students get a sitting back by typing the same name.
  if (rules.hasOwnSeeds || !(hasAnswers(earlier) || rulePairs(rules).length > 0)) return;
  const text = `After four idle hours, Hand in starts empty. The last sitting (${sittingInWords(earlier)}) is kept.`;
  showWarning(text, { label: 'Carry on with it', run: () => resumeSitting(earlier) });
}

export function useStartupWarnings(isAddressRead: boolean): void {
  useEffect(() => void setTimeout(() => void warnOfInterrupted(), RESUME_MS), []);
  useEffect(() => {
    if (isAddressRead && idleSitting) warnOfIdleSitting(idleSitting);
  }, [isAddressRead]);
}
