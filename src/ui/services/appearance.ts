// The theme and the size. They suit one screen, so they are stored in this browser and not in a link.
import { create } from 'zustand';
import { readStored, writeStored } from './web-storage';

interface Appearance {
  isDark: boolean;
  isLarge: boolean;
}

/** How much larger everything is for a projector. */
const LARGE = 1.3;
const KEY = 'appearance';

const system = matchMedia('(prefers-color-scheme: dark)');
let chosen = readStored<Partial<Appearance>>(KEY) ?? {};
const resolved = (): Appearance => ({ isDark: chosen.isDark ?? system.matches, isLarge: chosen.isLarge ?? false });
export const useAppearance = create(resolved);
export const appearance = useAppearance.getState;
export const magnification = (): number => (appearance().isLarge ? LARGE : 1);
export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

export function changeAppearance(changes: Partial<Appearance>): void {
  writeStored(KEY, (chosen = { ...chosen, ...changes }));
  useAppearance.setState(resolved());
}

function apply(): void {
  const { dataset, style } = document.documentElement;
  dataset.theme = appearance().isDark ? 'dark' : 'light';
  style.setProperty('--scale', String(magnification()));
}

apply();
useAppearance.subscribe(apply);
system.addEventListener('change', () => useAppearance.setState(resolved()));
