import type { ReactNode } from 'react';
import { viewsOf } from '../../../labs/views';
import { LambdaPanel } from '../../components/panels/LambdaPanel';
import { MovementPanel } from '../../components/panels/MovementPanel';
import type { PanelProps } from '../../components/panels/ProbeCard';
import { SharesPanel } from '../../components/panels/SharesPanel';
import { ValleysPanel } from '../../components/panels/ValleysPanel';

const PANELS = { shares: SharesPanel, movement: MovementPanel, valleys: ValleysPanel, lambda: LambdaPanel };

type Props = PanelProps & { name: keyof typeof PANELS | 'picture'; lambda: number };

/** The panels that both the Lab and the lessons show. */
export function SidePanel({ name, ...props }: Props): ReactNode {
  const Panel = name === 'picture' ? viewsOf({ lab: props.lab.name }).picture?.Panel : PANELS[name];
  return Panel && <Panel {...props} />;
}
