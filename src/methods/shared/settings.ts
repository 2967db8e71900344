// The settings that methods share, each with a slider in the page. A method shares one by importing it.
import type { Setting } from '../../core/settings';

export const lambda = {
  label: 'λ',
  help: 'How strongly important weights are pulled back to their old values.',
  default: 10,
  min: 0,
  max: 1e9,
  hasAuto: true,
  stops: [0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000],
  sweep: [0.1, 1, 3, 10, 30, 100],
} satisfies Setting;

export const alpha = {
  label: 'α',
  help: "How much of a past task's penalty is left after each new one.",
  default: 0.9,
  min: 0,
  max: 1,
  stops: Array.from({ length: 21 }, (_, i) => i / 20),
  sweep: [0.3, 0.5, 0.7, 0.9],
} satisfies Setting;

export const buffer = {
  label: 'Buffer',
  help: 'How many past examples may be kept and replayed.',
  default: 3000,
  min: 0,
  max: 20e6,
  whole: true,
  stops: [0, 25, 50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000, 7500, 11_000],
  sweep: [0, 100, 400, 1000, 3000],
} satisfies Setting;

export const SLIDERS = Object.keys({ lambda, alpha, buffer });
