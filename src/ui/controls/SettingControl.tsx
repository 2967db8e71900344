import type { JSX } from 'react';
import type { Setting, Value } from '../../core/settings';
import './controls.css';
import { Select } from './Select';
import { Slider } from './Slider';
import { ValueInput } from './ValueInput';

interface Props {
  name: string;
  setting: Setting;
  values: Value[];
  list?: boolean;
  idle?: string;
  onCommit: (values: Value[]) => void;
}

/** The control that a setting's description calls for. */
export function SettingControl(props: Props): JSX.Element {
  const { setting, values, idle, onCommit } = props;
  if ('stops' in setting && setting.stops) return <Slider {...props} setting={{ ...setting, stops: setting.stops }} />;
  return (
    <div className={idle ? 'field idle' : 'field'}>
      <span>{setting.label}</span>
      {'choices' in setting && values.length === 1 ? (
        <Select
          label={setting.label}
          value={String(values[0])}
          choices={setting.choices}
          onChange={(value) => onCommit([value])}
        />
      ) : (
        <ValueInput {...props} />
      )}
      <p className="help">{idle ?? setting.help}</p>
    </div>
  );
}
