// Checks on a plug-in's method, so that a mistake in it is named and never passes in silence.

import * as tf from '@tensorflow/tfjs';
import { dot } from '../compute/kernels/optimiser';
import { InputError, messageOf } from '../core/errors';
import type { Term } from '../core/learner';
import type { Work } from '../core/work';
import { DESCRIBED, KINDS, NEEDS, type Context, type Method } from '../training/method';
import { mapTree } from '../training/tensor-tree';

const TEXTS = ['name', 'title', 'summary', 'citation'];

function demand(isTrue: unknown, otherwise: string): asserts isTrue {
  if (!isTrue) throw new InputError(otherwise);
}

/** Only these survive a checkpoint. */
function checkKept(kept: unknown): unknown {
  mapTree(kept, (node) => {
    if (node instanceof tf.Tensor) {
      demand(!node.isDisposed, 'it keeps a tensor that has been freed.');
      return node;
    }
    const isPlain = Array.isArray(node) || Object.getPrototypeOf(node) === Object.prototype;
    demand(
      isPlain,
      `it cannot keep a ${node.constructor?.name}: only numbers, typed arrays and tensors, in arrays and plain objects.`,
    );
  });
  return kept;
}

/** Reading a GPU's tensor would make it wait. There the loop finds a NaN a few steps later, in the loss. */
const isFinite = (tensor: tf.Tensor): boolean =>
  tf.getBackend() !== 'wasm' || Number.isFinite(tf.tidy(() => dot(tensor, tensor).dataSync()[0]));

type Guard = <Result>(work: () => Result) => Result;

function checkTerm(term: Term, guarded: Guard): Term {
  demand(
    term?.ids instanceof Uint32Array && Number.isFinite(term.weight),
    'each term needs ids, as a Uint32Array, and a weight that is a number.',
  );
  const scalar =
    <Outputs>(loss: (outputs: Outputs) => tf.Tensor) =>
    (outputs: Outputs) =>
      guarded(() => {
        const value = loss(outputs);
        demand(
          value instanceof tf.Tensor && value.size === 1,
          "a term's onLogits or onFeatures must return a tensor of one number.",
        );
        demand(tf.getBackend() !== 'wasm' || Number.isFinite(value.dataSync()[0]), "a term's loss is NaN or infinite.");
        return value;
      });
  return {
    ...term,
    onLogits: term.onLogits && scalar(term.onLogits),
    onFeatures: term.onFeatures && scalar(term.onFeatures),
  };
}

const checkIds = (ids: unknown): unknown => (demand(ids instanceof Uint32Array, 'it must return a Uint32Array.'), ids);

/** `from` is what it was made from. If that has diverged already, the method is not to blame. */
function checkLikeWeights(value: unknown, { weights }: Context, from = weights): unknown {
  const tensor = value instanceof tf.Tensor ? (value as tf.Tensor) : undefined;
  const given = tensor ? `[${tensor.shape.join(', ')}] of ${tensor.dtype}` : 'no tensor';
  demand(
    tensor && given === `[${weights.size}] of float32`,
    `it must give a tensor of the weights' size, [${weights.size}], and gave ${given}.`,
  );
  demand(isFinite(tensor) || !isFinite(from), 'it gave NaN, or a number too large to square.');
  return tensor;
}

interface Call {
  at: Context;
  /** The hook's first argument. */
  given: unknown;
  /** For the functions that it returns, so that their errors name it too. */
  guarded: Guard;
}

/** For each hook, the function that checks its result and passes it on. */
const RESULTS: Record<string, (result: never, call: Call) => unknown> = {
  beforeTask: checkKept,
  afterStep: (kept: unknown) => (demand(kept !== undefined, 'it must return what to keep.'), checkKept(kept)),
  consolidate: checkKept,
  settle: ({ weights, kept }: { weights: unknown; kept: unknown }, { at }) => ({
    weights: checkLikeWeights(weights, at),
    kept: checkKept(kept),
  }),
  restart: (weights: unknown, { at }) => checkLikeWeights(weights, at),
  steer: (gradient: unknown, { at, given }) => checkLikeWeights(gradient, at, given as tf.Tensor),
  terms(terms: Term[], { guarded }) {
    demand(Array.isArray(terms) && terms.length > 0, 'it must return a list of terms.');
    return terms.map((term) => checkTerm(term, guarded));
  },
  pool: checkIds,
  stored: checkIds,
  vary: (variation: object | undefined) => {
    const isKnown = variation && Object.keys(variation).every((key) => ['masks', 'prototypes'].includes(key));
    return (demand(isKnown, 'it must return an object with masks, prototypes or both.'), variation);
  },
  samples: (inputs: unknown) => (demand(inputs instanceof tf.Tensor, 'it must return a tensor.'), inputs),
  cost: (cost: unknown) => cost,
};

/** A misspelt setting would be undefined, and show only as a NaN. */
const strictly = (settings: Context['settings']): Context['settings'] =>
  new Proxy(settings, {
    get(known, key) {
      const isKnown = typeof key === 'symbol' || key in known || key === 'toJSON';
      demand(isKnown, `it has no setting ${String(key)}. It has ${Object.keys(known).join(', ') || 'none'}.`);
      return known[key as string];
    },
  });

/** Gives a hook's file and line, or those of an error that it threw. */
export type Locate = (hook: string, error?: unknown) => string;

function checkedHook(method: Method, name: string, locate: Locate): (...given: unknown[]) => unknown {
  const hook = (method as unknown as Record<string, (...given: unknown[]) => unknown>)[name];
  const fail = (error: unknown): never => {
    throw new InputError(`In ${name} of the method ${method.name} (${locate(name, error)}): ${messageOf(error)}`, {
      cause: error,
    });
  };
  const guarded: Guard = (work) => {
    try {
      return work();
    } catch (error) {
      return fail(error);
    }
  };
  return (...given) => {
    const at = given.at(-1) as Context;
    const finish = (result: unknown): unknown => {
      demand(!at?.weights?.isDisposed, 'it must not free the weights.');
      return RESULTS[name](result as never, { at, given: given[0], guarded });
    };
    async function* finishLater(work: Work<unknown>): Work<unknown> {
      try {
        return finish(yield* work);
      } catch (error) {
        return fail(error);
      }
    }
    return guarded(() => {
      const result = hook.apply(
        method,
        at?.settings ? given.with(-1, { ...at, settings: strictly(at.settings) }) : given,
      );
      const isLong = Symbol.asyncIterator in Object(result);
      demand(
        !(result instanceof Promise),
        'it must not return a promise. To wait in consolidate or settle, make it an `async *` generator.',
      );
      demand(isLong || name !== 'settle', 'it must be an `async *` generator.');
      demand(!isLong || ['settle', 'consolidate'].includes(name), 'it must not be a generator.');
      return isLong ? finishLater(result as Work<unknown>) : finish(result);
    });
  };
}

/** Refuses a wrong definition. It returns the method with hooks that check their results, and name themselves in errors. */
export function checkedMethod(method: Method, locate: Locate): Method {
  const fields = method as unknown as Record<string, unknown>;
  const subject = `The method ${method.name}`;
  for (const key of TEXTS) demand(typeof fields[key] === 'string', `${subject} needs a ${key}.`);
  demand(KINDS.includes(method.kind), `${subject} must be of one of the kinds ${KINDS.join(', ')}.`);
  demand(!method.needs || method.needs in NEEDS, `${subject} can only need one of ${Object.keys(NEEDS).join(', ')}.`);
  demand(
    !(method.vary ?? method.samples) || ['inputs', 'classes', 'tasks'].includes(method.needs ?? ''),
    `${subject} has vary or samples, which only a classifier calls, so it must need inputs, classes or tasks.`,
  );
  demand(method.settings && method.consolidate, `${subject} needs settings, which may be {}, and consolidate.`);
  demand(
    !method.afterStep || method.beforeTask,
    `${subject} has afterStep, so it needs beforeTask to say what is kept at first.`,
  );
  const hooks = Object.keys(fields).filter(
    (key) => !(DESCRIBED as readonly string[]).includes(key) && fields[key] !== undefined,
  );
  for (const key of hooks) {
    demand(key in RESULTS, `${subject} has ${key}, which is none of the hooks ${Object.keys(RESULTS).join(', ')}.`);
    demand(typeof fields[key] === 'function', `${subject} has ${key}, which must be a function.`);
  }
  return { ...method, ...Object.fromEntries(hooks.map((key) => [key, checkedHook(method, key, locate)])) };
}
