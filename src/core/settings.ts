import { InputError, quoted } from './errors';

export type Value = number | string;
export type SettingValues = Record<string, Value>;

export const AUTO = 'auto';

interface Described {
  label: string;
  /** One line of plain words, shown under the control and in `--help`. */
  help: string;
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

/** Takes a value as it was typed or stored, and gives it in the setting's own type. */
export function parseSetting(key: string, setting: Setting, given: Value): Value {
  const value = accepted(setting, String(given).trim());
  if (value === undefined) {
    throw new InputError(`The setting ${key} must be ${allowedValues(setting)}, not ${quoted(String(given))}.`);
  }
  return value;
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
