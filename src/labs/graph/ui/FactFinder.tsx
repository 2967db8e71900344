import { useState, type JSX } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import type { RunSpec } from '../../../experiment/runs';
import { Dialog } from '../../../ui/components/controls/Dialog';
import { TextInput } from '../../../ui/components/controls/inputs';
import { useProbe } from '../../../ui/components/useProbe';
import { probes } from '../../../ui/services/probe-client';
import type { Fact, GraphProbes } from '../probes';

interface Props {
  spec: RunSpec;
  dataset?: Dataset;
  onPick: (fact: Fact) => void;
  onClose: () => void;
}

export function FactFinder({ spec, dataset, onPick, onClose }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const { value: facts, stale, failure } = useProbe(search, () => probes<GraphProbes>(spec, dataset).findFacts(search));
  return (
    <Dialog title="Find a fact to follow" onClose={onClose}>
      <TextInput
        label="Words to look for"
        placeholder="An actor, a relation, or both"
        maxLength={200}
        value={search}
        onChange={setSearch}
      />
      <p className="muted" role="status">
        {failure ??
          (facts?.length === 0 && !stale
            ? 'No test fact has all of those words.'
            : 'Test facts, which the model is never trained on. The commonest come first.')}
      </p>
      {/* A form that closes the dialog, so that the focus goes back to where it was. */}
      <form method="dialog" className="facts">
        {facts?.map((fact) => (
          <button key={fact.event} onClick={() => onPick(fact)}>
            <span>{fact.words.join(' · ')}</span> <span className="muted">{fact.taskName}</span>
          </button>
        ))}
      </form>
    </Dialog>
  );
}
