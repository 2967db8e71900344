import { useMemo, useState, type JSX } from 'react';
import { stepsOf, type Material } from '../../../teaching/course/material';
import { startOfLesson } from '../../../teaching/course/position';
import type { StepInputs } from '../../../teaching/lessons/plan';
import { useProbe } from '../../components/useProbe';
import { findDataset } from '../../services/datasets';
import { MaterialStep, StepDots } from '../lessons/MaterialStep';
import { IsPreview } from '../lessons/work';

interface Props {
  material: Material;
  index: number;
  onPick: (index: number) => void;
}

function OneStep({ material, index, onPick }: Props): JSX.Element {
  const [inputs, setInputs] = useState<StepInputs>({});
  const [seed, setSeed] = useState<number>();
  const { needs } = useMemo(() => startOfLesson(material, true), [material]);
  const { value: dataset } = useProbe(needs?.checksum, async () => (needs && (await findDataset(needs))) ?? null);
  if (needs && !dataset) return <p className="intro">To preview this, add {needs.name} on the Data page.</p>;
  const header = (
    <header>
      <button className="link" onClick={() => setSeed((seed ?? 0) + 1000)}>
        Try another student&apos;s seed
      </button>
      <StepDots material={material} index={index} onPick={onPick} />
      <p>Preview · {material.title}</p>
    </header>
  );
  return (
    <MaterialStep
      {...{ material, index, seed, inputs, header }}
      dataset={dataset ?? undefined}
      onInputs={setInputs}
      footer={() => null}
    />
  );
}

/** A step as students will see it. It begins afresh when the controls that it has change. */
export function Preview({ material, index: wanted, onPick }: Props): JSX.Element {
  const index = Math.min(wanted, stepsOf(material).length - 1);
  const { text: _, title: __, ...step } = stepsOf(material)[index];
  const key = JSON.stringify([index, material.preset, material.settings, { ...step, explain: [], ask: '', key: {} }]);
  return (
    <IsPreview value>
      <OneStep key={key} material={material} index={index} onPick={onPick} />
    </IsPreview>
  );
}
