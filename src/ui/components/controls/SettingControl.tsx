import { useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import type { Value } from '../../../core/settings';
import { seedSetting } from '../../../experiment/settings';
import { saveModelFolder } from '../../services/own-models';
import { FilePicker } from './FilePicker';
import { Select } from './inputs';
import { Slider } from './Slider';
import { ValueInput, type ValueProps } from './ValueInput';
import './controls.css';

export function SeedsControl({
  help = '',
  ...props
}: Pick<ValueProps, 'values' | 'onCommit'> & { help?: string }): JSX.Element {
  return <SettingControl name="seeds" list setting={{ ...seedSetting, label: 'Seeds', help }} {...props} />;
}

/** The control that a setting's description calls for. */
export function SettingControl(props: ValueProps): JSX.Element {
  const { setting, values, idle, onCommit } = props;
  // An error is shown only until the values change.
  const [refused, setRefused] = useState<{ at: Value[]; text: string }>();
  const refusal = refused?.at === values ? refused.text : undefined;
  if ('stops' in setting && setting.stops) return <Slider {...props} setting={{ ...setting, stops: setting.stops }} />;

  const attempt = (value: () => Promise<Value> | Value): void => {
    const commit = async (): Promise<void> => onCommit([await value()]);
    commit().then(
      () => setRefused(undefined),
      (error: unknown) => setRefused({ at: values, text: messageOf(error) }),
    );
  };
  const isModel = 'text' in setting && setting.isModel;
  return (
    <div className={['field', isModel ? 'wide' : '', idle ? 'idle' : ''].join(' ')}>
      <span>{setting.label}</span>
      {isModel && (
        <FilePicker folder onPick={(files) => attempt(() => saveModelFolder(files))}>
          From a folder
        </FilePicker>
      )}
      {'choices' in setting && values.length === 1 ? (
        <Select
          label={setting.label}
          value={String(values[0])}
          choices={setting.choices}
          onChange={(value) => attempt(() => value)}
        />
      ) : (
        <ValueInput {...props} />
      )}
      <p className={refusal ? 'help refusal' : 'help'} role={refusal && 'alert'}>
        {refusal ?? idle ?? setting.help}
      </p>
    </div>
  );
}
