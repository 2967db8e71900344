// The theme and the size. They belong to the screen, so they are kept in this browser and not in a link.
import { recall, remember } from './remembered';
import { Signal, useSignal } from './signal';

export interface Appearance {
  isDark: boolean;
  isLarge: boolean;
}

/** How much larger everything is for a projector. */
const LARGE = 1.3;
const KEY = 'appearance';

const system = matchMedia('(prefers-color-scheme: dark)');
let chosen = recall<Partial<Appearance>>(KEY) ?? {};
const resolved = (): Appearance => ({ isDark: chosen.isDark ?? system.matches, isLarge: chosen.isLarge ?? false });
const current = new Signal(resolved());

export const appearance = current.get;
export const useAppearance = (): Appearance => useSignal(current);
export const magnification = (): number => (appearance().isLarge ? LARGE : 1);
export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

export function changeAppearance(changes: Partial<Appearance>): void {
  remember(KEY, (chosen = { ...chosen, ...changes }));
  current.set(resolved());
}

function apply(): void {
  const { dataset, style } = document.documentElement;
  dataset.theme = appearance().isDark ? 'dark' : 'light';
  style.setProperty('--scale', String(magnification()));
}

apply();
current.subscribe(apply);
system.addEventListener('change', () => current.set(resolved()));
