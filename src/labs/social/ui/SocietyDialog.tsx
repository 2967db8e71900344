import type { JSX } from 'react';
import { Dialog } from '../../../ui/components/controls/Dialog';
import { societyWords } from '../data/simulated';

export function SocietyDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { domains, occasions } = societyWords();
  return (
    <Dialog title="The words that the simulated society knows" onClose={onClose}>
      <p>An event is a role and a deed, such as “sailor drops anchor”. EventGRU knows only the words of its data.</p>
      {domains.map(({ name, roles, deeds }) => (
        <p key={name}>
          <b>{name}.</b> Roles: {roles.join(', ')}. Deeds: {deeds.join(', ')}.
        </p>
      ))}
      <p>It may end with an occasion, which changes nothing: {occasions.join(', ')}.</p>
    </Dialog>
  );
}
