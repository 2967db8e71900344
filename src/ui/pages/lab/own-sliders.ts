import { ticks } from 'd3-array';
import type { Setting } from '../../../core/settings';

/** A plug-in's number gets a slider even if it names no stops: even steps in a narrow range, and else 1, 2, 5 about its default. */
export function withStops(setting: Setting): Setting {
  if (!('min' in setting) || setting.stops) return setting;
  const { min, max, whole, default: usual } = setting;
  const size = Math.abs(usual) || Math.min(1, max - min) || 1;
  const power = Math.floor(Math.log10(size));
  const ratios = [-2, -1, 0, 1, 2].flatMap((shift) => [1, 2, 5].map((digit) => Number(`${digit}e${power + shift}`)));
  const candidates = max - min <= 20 * size ? ticks(min, max, 20) : [0, ...ratios, ...ratios.map((ratio) => -ratio)];
  const stops = [...new Set([usual, ...candidates])].filter(
    (stop) => stop >= min && stop <= max && (!whole || Number.isInteger(stop)),
  );
  return { ...setting, stops: stops.sort((a, b) => a - b) };
}
