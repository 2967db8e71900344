import { create } from 'zustand';
import { fetchContents, NO_CONTENTS } from '../../teaching/classroom/contents';

export const site = new URL('.', location.href);

/** What the teacher put beside the site. It is empty until `contentsLoaded`. */
export const useClassContents = create(() => NO_CONTENTS);
export const contentsLoaded = fetchContents(site).then((contents) => useClassContents.setState(contents));

/** The site's bare address opens the teacher's link. */
export async function goToStart(): Promise<void> {
  if (location.hash) return;
  await contentsLoaded;
  const { start } = useClassContents.getState();
  if (start?.startsWith('#')) history.replaceState(null, '', start);
}
