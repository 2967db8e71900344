import { InputError, messageOf } from '../../core/errors';
import type { ModelDescription } from '../../experiment/plugins/plugin';
import type { Locate } from '../../methods/checks';

type AnyFunction = (...given: unknown[]) => unknown;

/** The model, with errors that name it: those of `build`, and of the functions in what that returns. */
export function checkedModel(model: ModelDescription & { build: AnyFunction }, locate: Locate): ModelDescription {
  const guarded =
    (name: string, work: AnyFunction, owner: unknown): AnyFunction =>
    (...given) => {
      try {
        return work.apply(owner, given);
      } catch (error) {
        throw new InputError(`In the model ${model.name} (${locate(name, error)}): ${messageOf(error)}`);
      }
    };
  function build(...given: unknown[]): object {
    const built = { ...(model.build(...given) as Record<string, unknown>) };
    for (const [name, part] of Object.entries(built))
      if (typeof part === 'function') built[name] = guarded(name, part as AnyFunction, built);
    return built;
  }
  return { ...model, build: guarded('build', build, model) } as ModelDescription;
}
