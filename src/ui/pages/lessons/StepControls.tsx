import type { JSX, ReactNode } from 'react';
import type { NumberSetting } from '../../../core/settings';
import { labOf } from '../../../experiment/labs';
import { settingsOf } from '../../../experiment/settings';
import { strategyOf } from '../../../experiment/strategies';
import { drawsLambda, planStep, type Plan, type StepInputs } from '../../../teaching/lessons/plan';
import type { AnyStep, Head } from '../../../teaching/lessons/schema';
import { Select } from '../../components/controls/inputs';
import { SettingControl } from '../../components/controls/SettingControl';

interface Props {
  head: Head;
  step: AnyStep;
  plan: Plan;
  inputs: StepInputs;
  onChange: (inputs: StepInputs) => void;
}

/** A step's sliders, and its choice of strategy. */
export function StepControls({ head, step, plan, inputs, onChange }: Props): ReactNode {
  const { choose, sliders, limits } = step;
  const change = (changes: StepInputs): void => {
    const next = { ...inputs, ...changes };
    // This throws for a value that cannot be run.
    planStep(head, step, next);
    onChange(next);
  };
  const slider = (key: string): JSX.Element => {
    const setting = settingsOf(labOf(plan.experiment))[key] as NumberSetting;
    const stops = setting.stops?.filter((stop) => !(stop > limits[key]));
    const isIdle = plan.runs.length > 0 && !plan.runs.some(({ specs }) => key in specs[0].settings);
    return (
      <SettingControl
        key={key}
        name={key}
        setting={{ ...setting, stops, hasAuto: setting.hasAuto && !drawsLambda(step) }}
        values={[plan.settings[key]]}
        idle={isIdle ? 'This strategy ignores it.' : undefined}
        onCommit={([value]) => change({ [key]: value })}
      />
    );
  };
  if (!choose && sliders.length === 0) return null;
  return (
    <div className="step-inputs">
      {choose && (
        <Select<string>
          label="Strategy"
          value={String(inputs.strategy ?? step.runs[choose.run].strategy)}
          choices={Object.fromEntries(choose.from.map((name) => [name, strategyOf(name).title]))}
          onChange={(strategy) => change({ strategy })}
        />
      )}
      {sliders.map(slider)}
    </div>
  );
}
