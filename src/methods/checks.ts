import * as tf from '@tensorflow/tfjs';
// Checks on a method that is not built in, so that a mistake in it is named and never passes in silence.
import { InputError, messageOf } from '../core/errors';
import type { Term } from '../core/learner';
import { parseSetting } from '../core/settings';
import type { Work } from '../core/work';
import { KINDS, NEEDS, type Context, type Method } from '../training/method';
import { mapTree } from '../training/tensor-tree';
import { lambda } from './shared/settings';

const TEXTS = ['name', 'title', 'summary', 'citation'];
const FLAGS = ['kind', 'settings', 'needs', 'usesFisher', 'keepsRate'];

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

function checkTerm(term: Term): Term {
  demand(
    term.ids instanceof Uint32Array && Number.isFinite(term.weight),
    'each term needs ids, as a Uint32Array, and a weight.',
  );
  const scalar =
    <Outputs>(loss: (outputs: Outputs) => tf.Tensor) =>
    (outputs: Outputs) => {
      const value = loss(outputs);
      demand(
        value instanceof tf.Tensor && value.size === 1,
        "A term's onLogits or onFeatures must return a tensor of one number.",
      );
      return value;
    };
  return {
    ...term,
    onLogits: term.onLogits && scalar(term.onLogits),
    onFeatures: term.onFeatures && scalar(term.onFeatures),
  };
}

const checkIds = (ids: unknown): unknown => (demand(ids instanceof Uint32Array, 'it must return a Uint32Array.'), ids);

function checkLikeWeights(value: unknown, { weights }: Context): unknown {
  demand(
    value instanceof tf.Tensor && value.size === weights.size,
    `it must give a tensor of the weights' size, ${weights.size}.`,
  );
  return value;
}

/** For each hook, the function that checks its result and passes it on. */
const RESULTS: Record<string, (result: never, at: Context) => unknown> = {
  beforeTask: checkKept,
  afterStep: (kept: unknown) => (demand(kept !== undefined, 'it must return what to keep.'), checkKept(kept)),
  consolidate: checkKept,
  settle: ({ weights, kept }: { weights: unknown; kept: unknown }, at) => ({
    weights: checkLikeWeights(weights, at),
    kept: checkKept(kept),
  }),
  restart: checkLikeWeights,
  steer: checkLikeWeights,
  terms: (terms: Term[]) => (demand(Array.isArray(terms), 'it must return a list of terms.'), terms.map(checkTerm)),
  pool: checkIds,
  stored: checkIds,
  vary: (variation: object | undefined) => {
    const isKnown = variation && Object.keys(variation).every((key) => ['masks', 'prototypes'].includes(key));
    return (demand(isKnown, 'it must return an object with masks, prototypes or both.'), variation);
  },
  samples: (inputs: unknown) => (demand(inputs instanceof tf.Tensor, 'it must return a tensor.'), inputs),
  cost: (cost: unknown) => cost,
};

function checkedHook(
  label: string,
  hook: (...given: unknown[]) => unknown,
  check: (typeof RESULTS)[string],
): typeof hook {
  const fail = (error: unknown): never => {
    throw new InputError(`${label}: ${messageOf(error)}`, { cause: error });
  };
  return (...given) => {
    const at = given.at(-1) as Context;
    const finish = (result: unknown): unknown => {
      demand(!at?.weights?.isDisposed, 'it must not free the weights.');
      return check(result as never, at);
    };
    async function* finishLater(work: Work<unknown>): Work<unknown> {
      try {
        return finish(yield* work);
      } catch (error) {
        return fail(error);
      }
    }
    try {
      const result = hook(...given);
      return Symbol.asyncIterator in Object(result) ? finishLater(result as Work<unknown>) : finish(result);
    } catch (error) {
      return fail(error);
    }
  };
}

/** Refuses a wrong definition. It returns the method with hooks that check their results, and name themselves in errors. */
export function checkedMethod(method: Method): Method {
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
  for (const [key, setting] of Object.entries(method.settings)) {
    demand(
      setting === lambda || !('hasAuto' in setting),
      `${subject} has hasAuto on ${key}, which only the shared λ takes.`,
    );
    parseSetting(`${method.name}.${key}`, setting, setting.default);
  }
  const hooks = Object.keys(fields)
    .filter((key) => ![...TEXTS, ...FLAGS].includes(key))
    .map((key) => {
      demand(key in RESULTS, `${subject} has ${key}, which is none of the hooks ${Object.keys(RESULTS).join(', ')}.`);
      return [
        key,
        fields[key] &&
          checkedHook(
            `In ${key} of the method ${method.name}`,
            (fields[key] as () => unknown).bind(method),
            RESULTS[key],
          ),
      ] as const;
    });
  return { ...method, ...Object.fromEntries(hooks) };
}
