import type { ComponentType, ReactNode } from 'react';
import { viewsOf } from '../../../labs/views';
import { LambdaPanel } from '../../components/panels/LambdaPanel';
import { MovementPanel } from '../../components/panels/MovementPanel';
import type { PanelProps } from '../../components/panels/ProbeCard';
import { SharesPanel } from '../../components/panels/SharesPanel';
import { ValleysPanel } from '../../components/panels/ValleysPanel';

const PANELS = { shares: SharesPanel, movement: MovementPanel, valleys: ValleysPanel, lambda: LambdaPanel };

type Props = PanelProps & { name: string; lambda: number };

/** The panels that both the Lab and the lessons show. */
export function SidePanel({ name, ...props }: Props): ReactNode {
  const { picture, panels } = viewsOf({ lab: props.lab.name });
  const all: Partial<Record<string, ComponentType<Omit<Props, 'name'>>>> = {
    ...PANELS,
    ...panels,
    picture: picture?.Panel,
  };
  const Panel = all[name];
  return Panel && <Panel {...props} />;
}
