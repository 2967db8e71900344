import type { ComponentProps, JSX, ReactNode } from 'react';
import type { Setting } from '../../../core/settings';
import { calendarSettings, type Calendar } from '../../../io/calendar';
import { DATE_ORDERS, TIME_KINDS, type ReadOptions } from '../../../io/options';
import { Select } from '../../components/controls/inputs';
import { ValueInput } from '../../components/controls/ValueInput';

interface Props {
  /** How the times are read: as the person chose, or else as the reader guessed. */
  options: ReadOptions;
  onChange: (changes: ReadOptions) => void;
  calendar: Calendar;
  onCalendar: (calendar: Calendar) => void;
  children?: ReactNode;
}

export const LabelledSelect = <Value extends string>({
  className,
  ...props
}: ComponentProps<typeof Select<Value>> & { className?: string }): JSX.Element => (
  <label className={className}>
    {props.label}
    <Select {...props} />
  </label>
);

export function TimeOptions({ options, onChange, calendar, onCalendar, children }: Props): JSX.Element {
  const { times, dateOrder } = options;
  const isSteps = times === 'steps';
  const textField = (name: string, setting: Setting, value: string, onCommit: (text: string) => void): JSX.Element => (
    <label className={name === 'from' ? 'new-row' : undefined}>
      {setting.label}
      <ValueInput
        name={`“${setting.label}”`}
        setting={setting}
        values={[value]}
        onCommit={([text]) => onCommit(String(text))}
      />
    </label>
  );
  const rangeField = (key: 'from' | 'to', label: string): JSX.Element =>
    textField(
      key,
      { label, help: '', default: '', ...(isSteps ? { text: 'a step number', optional: true } : { date: true }) },
      options[key] ?? '',
      (text) => onChange({ [key]: text || undefined }),
    );
  return (
    <section className="card">
      <h3>Times and entities</h3>
      <div className="options">
        <LabelledSelect<string>
          label="The times are"
          value={times ?? ''}
          choices={{ ...(!times && { '': 'Not known yet' }), ...TIME_KINDS }}
          onChange={(kind) => onChange({ times: kind as ReadOptions['times'], from: undefined, to: undefined })}
        />
        {dateOrder && times === 'dates' && (
          <LabelledSelect
            label="Date order"
            value={dateOrder}
            choices={DATE_ORDERS}
            onChange={(order) => onChange({ dateOrder: order })}
          />
        )}
        {isSteps && (
          <>
            <LabelledSelect
              label="A step of 1 is"
              value={calendar.timeUnit}
              choices={calendarSettings.timeUnit.choices}
              onChange={(timeUnit) => onCalendar({ ...calendar, timeUnit })}
            />
            {textField(
              'startDate',
              { ...calendarSettings.startDate, label: 'Step 0 is on' },
              calendar.startDate,
              (startDate) => onCalendar({ ...calendar, startDate }),
            )}
          </>
        )}
        {rangeField('from', 'Keep from')}
        {rangeField('to', 'Keep up to')}
        {children}
      </div>
    </section>
  );
}
