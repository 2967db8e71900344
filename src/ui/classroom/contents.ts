import { fetchContents, NO_CONTENTS } from '../../experiment/classroom/contents';
import { Signal } from '../signal';

export const site = new URL('.', location.href);

/** What the teacher put beside the site. It is empty until `contentsLoaded`. */
export const classContents = new Signal(NO_CONTENTS);
export const contentsLoaded = fetchContents(site).then(classContents.set);

/** The address that a room can type leads to the teacher's link. */
export async function goToStart(): Promise<void> {
  if (location.hash) return;
  await contentsLoaded;
  const { start } = classContents.get();
  if (start?.startsWith('#')) history.replaceState(null, '', start);
}
