import type { JSX } from 'react';
import { societyWords } from '../../data/social/simulated';
import { Dialog } from '../controls/Dialog';
import { NumberTable } from '../controls/NumberTable';

export function SocietyDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { domains, occasions } = societyWords();
  return (
    <Dialog title="The words that the simulated society knows" onClose={onClose}>
      <p>An event is a role and a deed, such as “sailor drops anchor”. EventGRU knows only the words of its data.</p>
      <NumberTable
        label="Roles and deeds"
        columns={['Domain', 'Roles', 'Deeds']}
        prose={[1, 2]}
        rows={domains.map(({ name, roles, deeds }) => [name, roles.join(', '), deeds.join(', ')])}
      />
      <p>It may end with an occasion, which changes nothing: {occasions.join(', ')}.</p>
    </Dialog>
  );
}
