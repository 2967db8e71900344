import type { JSX } from 'react';
import type { Experiment } from '../../../experiment/experiment';
import { labOf } from '../../../experiment/labs';
import { allSettings, settingsOf } from '../../../experiment/settings';
import { strategyNames, strategyOf } from '../../../experiment/strategies';
import { axisFor, sweepableKeys, type Axis, type Sweep } from '../../../experiment/sweep-design';
import { Select } from '../../components/controls/inputs';
import { ValueInput } from '../../components/controls/ValueInput';

interface Props {
  sweep: Sweep;
  base: Experiment;
  onChange: (sweep: Sweep) => void;
}

export function SweepForm({ sweep, base, onChange }: Props): JSX.Element {
  const { strategy, axes } = sweep;
  const strategies = Object.fromEntries(
    [...strategyNames(labOf(base)), ...base.strategies].map((name) => [name, strategyOf(name, labOf(base)).title]),
  );

  const changeStrategy = (next: string): void => {
    const keys = sweepableKeys(next, base);
    const kept = axes.filter(({ key }) => keys.includes(key));
    onChange({ strategy: next, axes: kept.length > 0 ? kept : [axisFor(keys[0], base)] });
  };
  const changeAxis = (place: number, axis?: Axis): void =>
    onChange({ strategy, axes: axes.toSpliced(place, 1, ...(axis ? [axis] : [])) });

  return (
    <>
      <Select label="Strategy to sweep" value={strategy} choices={strategies} onChange={changeStrategy} />
      {['First', 'Second'].map((ordinal, place) => {
        const axis = axes.at(place);
        const free = sweepableKeys(strategy, base).filter((key) => key !== axes[1 - place]?.key);
        const choices = {
          ...(place > 0 && { '': 'No second setting' }),
          ...Object.fromEntries(free.map((key) => [key, allSettings(base)[key].label])),
        };
        return (
          <div key={ordinal} className="axis">
            <Select<string>
              label={`${ordinal} setting`}
              value={axis?.key ?? ''}
              choices={choices}
              onChange={(key) => changeAxis(place, key ? axisFor(key, base) : undefined)}
            />
            {axis && (
              <ValueInput
                list
                name={axis.key}
                setting={settingsOf(labOf(base))[axis.key]}
                values={axis.values}
                onCommit={(values) => changeAxis(place, { ...axis, values: [...new Set(values)] })}
              />
            )}
          </div>
        );
      })}
    </>
  );
}
