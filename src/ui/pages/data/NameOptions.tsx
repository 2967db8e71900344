import type { JSX } from 'react';
import { NAMES, SIDES, type ReadOptions } from '../../../io/options';
import { LabelledSelect } from './TimeOptions';

interface Props {
  /** As the person chose, or else as the reader found. */
  options: ReadOptions;
  onChange: (changes: ReadOptions) => void;
}

/** Which cells are the same entity. */
export function NameOptions({ options: { sides = 'one', names }, onChange }: Props): JSX.Element {
  return (
    <>
      <LabelledSelect
        className="new-row"
        label="Subjects and objects are"
        value={sides}
        choices={SIDES}
        onChange={(chosen) => onChange({ sides: chosen })}
      />
      {names && (
        <LabelledSelect
          label="Chad and chad are"
          value={names}
          choices={NAMES}
          onChange={(chosen) => onChange({ names: chosen === 'exact' ? chosen : undefined })}
        />
      )}
    </>
  );
}
