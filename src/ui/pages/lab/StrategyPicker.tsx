import { useState, type JSX } from 'react';
import type { SettingValues } from '../../../core/settings';
import { capitalised } from '../../../core/text';
import type { Lab } from '../../../experiment/lab';
import { methodsOf, obstacle, strategyName, strategyNames, strategyOf } from '../../../experiment/strategies';
import { KINDS, type Method } from '../../../training/method';
import { Select } from '../../components/controls/inputs';
import { Menu } from '../../components/controls/Menu';

interface Props {
  lab: Lab;
  /** Those of each run, which may keep a strategy from being added. */
  settings: SettingValues[];
  selected: string[];
  onChange: (strategies: string[]) => void;
}

function choicesOf(kind: Method['kind'], names: string[], lab: Lab): Record<string, string> {
  const own = methodsOf(lab)
    .filter((method) => method.kind === kind && names.includes(method.name))
    .map(({ name, title }) => [name, title] as const);
  return { '': `No ${kind}`, ...Object.fromEntries(own) };
}

export function StrategyPicker({ lab, settings, selected, onChange }: Props): JSX.Element {
  const [parts, setParts] = useState({ penalty: 'dewc', memory: 'er', merge: '', gating: '' });
  const names = strategyNames(lab);
  // A plug-in that was chosen here may have been removed since.
  const composed = strategyName(KINDS.map((kind) => parts[kind]).filter((name) => names.includes(name)));
  const obstacleTo = (name: string): string | undefined =>
    settings.every((own) => obstacle(name, lab, own)) ? obstacle(name, lab, settings.at(0)) : undefined;
  // Those that cannot run here come last, each with the reason.
  const offered = [...new Set([...names, ...methodsOf(lab).map(({ name }) => name)])]
    .filter((name) => !selected.includes(name))
    .sort((a, b) => Number(Boolean(obstacleTo(a))) - Number(Boolean(obstacleTo(b))));

  return (
    <div className="row wrap">
      {selected.map((name) => (
        <span key={name} className="chip" title={strategyOf(name, lab).summary}>
          {strategyOf(name, lab).title}
          {selected.length > 1 && (
            <button
              className="quiet"
              aria-label={`Remove ${strategyOf(name, lab).title}`}
              onClick={() => onChange(selected.filter((other) => other !== name))}
            >
              ×
            </button>
          )}
        </span>
      ))}
      <Menu label="+ Add a strategy" className="chip add">
        <div className="menu-header parts">
          {KINDS.filter((kind) => Object.keys(choicesOf(kind, names, lab)).length > 1).map((kind) => (
            <Select
              key={kind}
              label={capitalised(kind)}
              value={parts[kind]}
              choices={choicesOf(kind, names, lab)}
              onChange={(name) => setParts({ ...parts, [kind]: name })}
            />
          ))}
          <button disabled={selected.includes(composed)} onClick={() => onChange([...selected, composed])}>
            Add
          </button>
        </div>
        {offered.map((name) => (
          <button key={name} disabled={Boolean(obstacleTo(name))} onClick={() => onChange([...selected, name])}>
            {strategyOf(name, lab).title} <code>{name}</code>
            <small>{obstacleTo(name) ? `Not here: it ${obstacleTo(name)}.` : strategyOf(name, lab).summary}</small>
          </button>
        ))}
      </Menu>
    </div>
  );
}
