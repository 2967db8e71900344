import { InputError, quoted } from './errors';

export type Value = number | string;
export type SettingValues = Record<string, Value>;

export const AUTO = 'auto';

/** Keys that differ only in case, hyphens and underscores name the same setting. */
export const bareKey = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

interface Described {
  label: string;
  /** One line of plain words, shown under the control and in `--help`. */
  help: string;
  /** Values worth trying first in a sweep. An empty list keeps the setting out of sweeps. */
  sweep?: Value[];
  /** It is read only while another setting, listed before it, has this value. */
  onlyWith?: [key: string, value: Value];
  /** Runs were stored before it existed. So that they keep their keys, its default is left out of a run's key. */
  addedLater?: boolean;
}

export interface NumberSetting extends Described {
  default: number;
  min: number;
  max: number;
  whole?: boolean;
  /** A setting with stops gets a slider. Any value in its range is still valid in a file or a flag. */
  stops?: number[];
  /** Whether it also takes AUTO, and is then chosen as the run goes. */
  hasAuto?: boolean;
}

export interface ChoiceSetting extends Described {
  default: string;
  /** Each value, with its wording. */
  choices: Record<string, string>;
}

export interface DateSetting extends Described {
  default: string;
  date: true;
}

export interface TextSetting extends Described {
  default: string;
  /** What it takes, in words. */
  text: string;
  /** Whether it may be left empty. */
  optional?: boolean;
  /** Whether it names a pretrained model, which the page can also load from a folder. */
  isModel?: boolean;
}

/** The page's controls, `--help`, validation and the CSV columns all come from these descriptions. */
export type Setting = NumberSetting | ChoiceSetting | DateSetting | TextSetting;
export type Settings = Record<string, Setting>;

export type ValuesOf<S extends Settings> = {
  [Key in keyof S]: S[Key] extends NumberSetting
    ? number
    : S[Key] extends ChoiceSetting
      ? keyof S[Key]['choices']
      : string;
};

export function allowedValues(setting: Setting): string {
  if ('choices' in setting) return `one of ${Object.keys(setting.choices).join(', ')}`;
  if ('date' in setting) return 'a date such as 2014-01-31';
  if ('text' in setting) return setting.text;
  const kind = setting.whole ? 'a whole number' : 'a number';
  const { min, max } = setting;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  return `${kind} ${range}${setting.hasAuto ? `, or ${AUTO}` : ''}`;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function accepted(setting: Setting, text: string): Value | undefined {
  if ('choices' in setting) return Object.hasOwn(setting.choices, text) ? text : undefined;
  if ('date' in setting) return text === '' || new Date(text).toJSON()?.slice(0, 10) === text ? text : undefined;
  if ('text' in setting) return /^\P{Cc}{1,1000}$/u.test(text) || (setting.optional && !text) ? text : undefined;
  if (setting.hasAuto && text.toLowerCase() === AUTO) return AUTO;
  const number = DECIMAL.test(text) ? Number(text) : NaN;
  const fits = Number.isFinite(number) && number >= setting.min && number <= setting.max;
  return fits && (!setting.whole || Number.isInteger(number)) ? number : undefined;
}

export const accepts = (setting: Setting, value: Value): boolean => accepted(setting, String(value)) !== undefined;

/** Takes a value as it was typed or stored, and gives it in the setting's own type. */
export function parseSetting(key: string, setting: Setting, given: Value): Value {
  const text = String(given).trim();
  if (typeof given === 'string' && 'whole' in setting && /^[1-9]\d{0,2}(\.\d{3})+$/.test(text))
    throw new InputError(
      `The setting ${key} is ${quoted(text)}, whose point may be a decimal one or may mark thousands. Write digits only, as in ${text.replaceAll('.', '')}.`,
    );
  const value = accepted(setting, text);
  if (value === undefined) {
    throw new InputError(`The setting ${key} must be ${allowedValues(setting)}, not ${quoted(String(given))}.`);
  }
  return value;
}

/** PowerShell turns a list's commas into spaces. */
export const splitList = (text: string): string[] => text.trim().split(/\s*,\s*|\s+/);

/** A setting that goes this high counts events or entities, where thousands are usual. */
const LARGE_COUNT = 100_000;

/** The values in a list that a person typed. One that may be a single number with its thousands marked is refused. */
export function typedList(key: string, setting: Setting, text: string): string[] {
  if ('text' in setting) return text.split(',');
  const items = splitList(text);
  const isLargeCount = 'whole' in setting && setting.max >= LARGE_COUNT && key !== 'seeds';
  // Nobody writes 50 as 050. A buffer of 1 is far rarer than one of 1,500, but one of 50 is not.
  const isMarked = (item: string, place: number): boolean =>
    place > 0 &&
    (/^0\d/.test(item) ||
      (isLargeCount && /^\d{3}$/.test(item) && /^(1\d|[1-9])$/.test(items[place - 1]) && !text.includes(', ')));
  const place = items.findIndex(isMarked);
  if (place < 0) return items;
  const [first, second] = items.slice(place - 1);
  throw new InputError(
    `The setting ${key} has ${quoted(`${first},${second}`)}, which may be one number or two. Write thousands with no mark, as in 1500, and decimals with a point. For two values, put the larger first.`,
  );
}

export function defaultsOf(settings: Settings): SettingValues {
  return Object.fromEntries(Object.entries(settings).map(([key, setting]) => [key, setting.default]));
}

/** The values that a group of settings describes. They were checked when the experiment was read. */
export function valuesFor<S extends Settings>(settings: S, values: SettingValues): ValuesOf<S> {
  return Object.fromEntries(
    Object.keys(settings).map((key) => [key, values[key] ?? settings[key].default]),
  ) as ValuesOf<S>;
}
