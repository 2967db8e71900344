import { useMemo, useState } from 'react';
import type { Plugin } from '../../../experiment/plugins/plugin';
import { planStep, type Plan, type StepInputs } from '../../../teaching/lessons/plan';
import type { AnyStep, Head } from '../../../teaching/lessons/schema';

export interface Planned {
  plan: Plan;
  /** The student's code, once they have run it. */
  plugin?: Plugin;
  /** It throws if the step cannot run this code. With none, the code is stopped. */
  setPlugin: (plugin?: Plugin) => void;
}

export function usePlan(head: Head, step: AnyStep, inputs: StepInputs): Planned {
  const [plugin, setPlugin] = useState<Plugin>();
  const plan = useMemo(() => planStep(head, step, inputs, plugin), [head, step, inputs, plugin]);
  return { plan, plugin, setPlugin: (next) => (planStep(head, step, inputs, next), setPlugin(next)) };
}
