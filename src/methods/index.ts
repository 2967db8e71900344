import { checksum } from '../core/checksum';
import { InputError, messageOf } from '../core/errors';
import { Registry } from '../core/registry';
import type { Method } from '../training/method';
import { checkedMethod } from './checks';
import xdg from './gating/xdg';
import aEmr from './memory/a-emr';
import agem from './memory/agem';
import cer from './memory/cer';
import derpp from './memory/derpp';
import dgr from './memory/dgr';
import drEmr from './memory/dr-emr';
import emr from './memory/emr';
import er from './memory/er';
import erBalanced from './memory/er-balanced';
import icarl from './memory/icarl';
import patterns from './memory/patterns';
import rEmr from './memory/r-emr';
import upp from './memory/upp';
import merge from './merge/merge';
import shrinkPerturb from './merge/shrink-perturb';
import dewc from './penalty/dewc';
import distil from './penalty/distil';
import ewc from './penalty/ewc';
import ewcEven from './penalty/ewc-even';
import ewcPermuted from './penalty/ewc-permuted';
import ewcPrevious from './penalty/ewc-previous';
import l2 from './penalty/l2';
import lwf from './penalty/lwf';
import onlineEwc from './penalty/online-ewc';
import si from './penalty/si';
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
  if (Object.hasOwn(namedStrategies, method.name))
    throw new InputError(`The method ${method.name} has the name of a built-in strategy.`);
  return methods.add({ ...checkedMethod(method), digest: checksum(source) });
}

// Lists show them in this order.
for (const method of [er, cer, ewc, dewc, emr, aEmr, drEmr, upp, agem, rEmr]) methods.add(method);
for (const method of [patterns, distil, ewcPrevious, ewcPermuted, ewcEven, onlineEwc, l2, si, merge])
  methods.add(method);
for (const method of [erBalanced, lwf, derpp, icarl, dgr, xdg, shrinkPerturb]) methods.add(method);

// A file in ./custom needs no line here. One with no default export is a helper, and counts as every method's source.
const files = import.meta.glob<{ default?: Method | Method[] }>('./custom/**/*.ts', { eager: true });
const sources = import.meta.glob<string>('./custom/**/*.ts', { eager: true, query: '?raw', import: 'default' });
const helpers = Object.keys(files).flatMap((path) => (files[path].default ? [] : sources[path]));
for (const [path, file] of Object.entries(files)) {
  try {
    for (const method of [file.default ?? []].flat()) registerMethod(method, [sources[path], ...helpers].join());
  } catch (error) {
    throw new InputError(`src/methods${path.slice(1)}: ${messageOf(error)}`);
  }
}
