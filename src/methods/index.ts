import { checksum } from '../core/checksum';
import { InputError } from '../core/errors';
import { Registry } from '../core/registry';
import { parseSetting } from '../core/settings';
import { KINDS, type Method } from '../training/method';
import aEmr from './memory/a-emr';
import agem from './memory/agem';
import cer from './memory/cer';
import drEmr from './memory/dr-emr';
import emr from './memory/emr';
import er from './memory/er';
import patterns from './memory/patterns';
import rEmr from './memory/r-emr';
import upp from './memory/upp';
import merge from './merge/merge';
import dewc from './penalty/dewc';
import distil from './penalty/distil';
import ewc from './penalty/ewc';
import ewcEven from './penalty/ewc-even';
import ewcPermuted from './penalty/ewc-permuted';
import ewcPrevious from './penalty/ewc-previous';
import l2 from './penalty/l2';
import onlineEwc from './penalty/online-ewc';
import si from './penalty/si';
import { lambda } from './shared/settings';
// The methods that the lab has: the built-in ones, and any that are registered later.

/** A method that is not built in has a `digest` of its source. That goes into its runs' keys, so an edit trains anew. */
export type RegisteredMethod = Method & { digest?: string };

export const methods = new Registry<RegisteredMethod>('method');

/** The combinations that have a name of their own. */
export const namedStrategies: Record<string, { title: string; parts: string[] }> = {
  ft: { title: 'Fine-tuning', parts: [] },
  full: { title: 'Decayed EWC + clustered replay', parts: ['dewc', 'cer'] },
  blend: { title: 'Blend', parts: ['distil', 'cer', 'merge'] },
  tie: { title: 'TIE', parts: ['l2', 'patterns'] },
};

/** Returns the function that removes the method again. */
export function registerMethod(method: Method, source: string): () => void {
  const refuse = (cause: string): never => {
    throw new InputError(`The method ${method.name} ${cause}.`);
  };
  if (Object.hasOwn(namedStrategies, method.name)) refuse('has the name of a built-in strategy');
  if (!KINDS.includes(method.kind)) refuse(`must be of one of the kinds ${KINDS.join(', ')}`);
  for (const [key, setting] of Object.entries(method.settings)) parseSetting(key, setting, setting.default);
  if (method.afterStep && !method.beforeTask)
    refuse('has afterStep, so it needs beforeTask to say what is kept at first');
  if (Object.values(method.settings).some((setting) => setting !== lambda && 'hasAuto' in setting))
    refuse('has a setting with hasAuto, which only the shared λ takes');
  return methods.add({ ...method, digest: checksum(source) });
}

// Lists show them in this order.
for (const method of [er, cer, ewc, dewc, emr, aEmr, drEmr, upp, agem, rEmr]) methods.add(method);
for (const method of [patterns, distil, ewcPrevious, ewcPermuted, ewcEven, onlineEwc, l2, si, merge])
  methods.add(method);

// A file in ./custom needs no line here.
const files = import.meta.glob<{ default?: Method | Method[] }>('./custom/*.ts', { eager: true });
const sources = import.meta.glob<string>('./custom/*.ts', { eager: true, query: '?raw', import: 'default' });
for (const [path, file] of Object.entries(files))
  for (const method of [file.default ?? []].flat()) registerMethod(method, sources[path]);
