import { useState, type JSX } from 'react';
import { capitalised } from '../../../core/text';
import type { Lab } from '../../../experiment/lab';
import { strategyName, strategyNames, strategyOf } from '../../../experiment/strategies';
import { methods } from '../../../methods';
import { KINDS, type Method } from '../../../training/method';
import { Select } from '../../components/controls/inputs';
import { Menu } from '../../components/controls/Menu';

interface Props {
  lab: Lab;
  selected: string[];
  onChange: (strategies: string[]) => void;
}

function choicesOf(kind: Method['kind'], names: string[]): Record<string, string> {
  const own = methods.all
    .filter((method) => method.kind === kind && names.includes(method.name))
    .map(({ name, title }) => [name, title] as const);
  return { '': `No ${kind}`, ...Object.fromEntries(own) };
}

export function StrategyPicker({ lab, selected, onChange }: Props): JSX.Element {
  const [parts, setParts] = useState({ penalty: 'dewc', memory: 'er', merge: '', gating: '' });
  const composed = strategyName(KINDS.map((kind) => parts[kind]).filter(Boolean));
  const names = strategyNames(lab);
  const offered = names.filter((name) => !selected.includes(name));

  return (
    <div className="row wrap">
      {selected.map((name) => (
        <span key={name} className="chip" title={strategyOf(name).summary}>
          {strategyOf(name).title}
          {selected.length > 1 && (
            <button
              className="quiet"
              aria-label={`Remove ${strategyOf(name).title}`}
              onClick={() => onChange(selected.filter((other) => other !== name))}
            >
              ×
            </button>
          )}
        </span>
      ))}
      <Menu label="+ Add a strategy" className="chip add">
        <div className="menu-header parts">
          {KINDS.filter((kind) => Object.keys(choicesOf(kind, names)).length > 1).map((kind) => (
            <Select
              key={kind}
              label={capitalised(kind)}
              value={parts[kind]}
              choices={choicesOf(kind, names)}
              onChange={(name) => setParts({ ...parts, [kind]: name })}
            />
          ))}
          <button disabled={selected.includes(composed)} onClick={() => onChange([...selected, composed])}>
            Add
          </button>
        </div>
        {offered.map((name) => (
          <button key={name} onClick={() => onChange([...selected, name])}>
            {strategyOf(name).title} <code>{name}</code>
            <small>{strategyOf(name).summary}</small>
          </button>
        ))}
      </Menu>
    </div>
  );
}
