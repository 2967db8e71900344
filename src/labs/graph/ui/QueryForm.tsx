import { useEffect, useId, useRef, useState, type JSX } from 'react';
import type { Query } from '../../../core/prediction';
import { streamKey } from '../../../experiment/runs';
import { Select, TextInput } from '../../../ui/components/controls/inputs';
import type { QueryProps } from '../../../ui/components/lab-views';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import type { GraphProbes } from '../probes';

const ROLES = { subject: 'To whom?', object: 'By whom?' };

/** A field that is left empty stands for its first suggestion, so there is an answer from the start. */
export function QueryForm({ spec, dataset, onQuery }: QueryProps): JSX.Element {
  const id = useId();
  const hasAsked = useRef(false);
  const [typed, setTyped] = useState({ entity: '', relation: '', time: '', role: 'subject' as keyof typeof ROLES });
  const { entity, relation, time, role } = typed;
  // Names do not depend on the model, which may be a plug-in's.
  const plain = { ...spec, strategy: 'ft', plugins: undefined, settings: { ...spec.settings, model: 'recurrence' } };
  const { value: names } = useProbe(JSON.stringify([streamKey(spec), entity, relation, role]), () =>
    probes<GraphProbes>(plain, dataset).suggest({ entity, relation, isObject: role === 'object' }),
  );
  const query: Query = { [role]: entity || names?.entities[0], relation: relation || names?.relations[0], time };
  useEffect(() => {
    if (!names || hasAsked.current) return;
    hasAsked.current = true;
    onQuery(query);
  });

  const field = (key: 'entity' | 'relation' | 'time', label: string, options: string[] = []): JSX.Element => (
    <label>
      <span className="muted">{label}</span>
      <TextInput
        label={label}
        list={id + key}
        placeholder={options.at(0) ?? (key === 'time' ? 'Next' : '')}
        value={typed[key]}
        onChange={(value) => setTyped({ ...typed, [key]: value })}
      />
      <datalist id={id + key}>
        {options.map((name, i) => (
          <option key={i} value={name} />
        ))}
      </datalist>
    </label>
  );
  return (
    <form className="query" onSubmit={(event) => (event.preventDefault(), onQuery(query))}>
      {field('entity', 'Actor', names?.entities)}
      {field('relation', 'Relation', names?.relations)}
      {field('time', 'Date or step')}
      <Select
        label="What to ask"
        value={role}
        choices={ROLES}
        onChange={(next) => setTyped({ ...typed, role: next })}
      />
      <button className="primary">Predict</button>
    </form>
  );
}
