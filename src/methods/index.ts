// The built-in methods.

import { Registry } from '../core/registry';
import type { Method } from '../training/method';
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

/** A built-in method, or a plug-in's. */
export interface KnownMethod extends Method {
  /** Of a plug-in's code. It goes into its runs' keys, so an edit trains anew. */
  digest?: string;
  /** It was run by another program, and only scored here. */
  isOutside?: boolean;
  /** In an experiment, the key of each setting that it shares with no built-in method. */
  ownKeys?: Record<string, string>;
}

export const methods = new Registry<KnownMethod>('method');

/** The combinations that have a name of their own. */
export const namedStrategies: Record<string, { title: string; parts: string[] }> = {
  ft: { title: 'Fine-tuning', parts: [] },
  full: { title: 'Decayed EWC + clustered replay', parts: ['dewc', 'cer'] },
  blend: { title: 'Blend', parts: ['distil', 'cer', 'merge'] },
  tie: { title: 'TIE', parts: ['l2', 'patterns'] },
};

// Lists show them in this order.
for (const method of [er, cer, ewc, dewc, emr, aEmr, drEmr, upp, agem, rEmr]) methods.add(method);
for (const method of [patterns, distil, ewcPrevious, ewcPermuted, ewcEven, onlineEwc, l2, si, merge])
  methods.add(method);
for (const method of [erBalanced, lwf, derpp, icarl, dgr, xdg, shrinkPerturb]) methods.add(method);
