import { useEffect, useId, useRef, useState, type JSX } from 'react';
import { AUTO, type NumberSetting } from '../../../core/settings';
import { ValueInput, type ValueProps } from './ValueInput';

type Props = ValueProps & { setting: NumberSetting & { stops: number[] } };

/** Commits a value on release. The box beside it takes values between the stops. */
export function Slider({ name, setting, values, idle, onCommit }: Props): JSX.Element {
  const { stops, label, help } = setting;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [dragged, setDragged] = useState<number>();
  const isAuto = values[0] === AUTO;
  const gaps = stops.map((stop) => Math.abs(stop - Number(isAuto ? setting.default : values[0])));
  const shown = dragged === undefined ? values : [stops[dragged]];
  const usualHelp = setting.hasAuto ? `${help} Or type auto.` : help;
  const place = dragged ?? gaps.indexOf(Math.min(...gaps));

  // React's onChange fires all through a drag; the element's own change event waits for its end.
  useEffect(() => {
    const slider = input.current as HTMLInputElement;
    const onRelease = (): void => {
      onCommit([stops[slider.valueAsNumber]]);
      setDragged(undefined);
    };
    slider.addEventListener('change', onRelease);
    return () => slider.removeEventListener('change', onRelease);
  }, [onCommit, stops]);

  return (
    <div className={idle ? 'slider idle' : 'slider'}>
      <label htmlFor={id}>{label}</label>
      <input
        ref={input}
        id={id}
        type="range"
        max={stops.length - 1}
        value={place}
        aria-valuetext={String(shown[0])}
        aria-describedby={`${id}-help`}
        onChange={({ target, nativeEvent }) => nativeEvent.type === 'input' && setDragged(target.valueAsNumber)}
        onPointerUp={() => setTimeout(() => setDragged(undefined))}
      />
      <ValueInput name={name} setting={setting} values={shown} onCommit={onCommit} />
      <p id={`${id}-help`} className="help">
        {idle ?? (isAuto ? 'It is chosen before each task. See "λ chosen" in the side panel.' : usualHelp)}
      </p>
    </div>
  );
}
