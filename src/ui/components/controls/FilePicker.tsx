import type { ChangeEvent, JSX, ReactNode } from 'react';
import type { GivenFile } from '../../../io/sources';
import { pickedFiles } from '../../services/given-files';

interface Props {
  folder?: boolean;
  className?: string;
  onPick: (files: GivenFile[]) => void;
  children: ReactNode;
}

export function FilePicker({ folder, className = '', onPick, children }: Props): JSX.Element {
  const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    if (target.files?.length) onPick(pickedFiles(target.files));
    target.value = '';
  };
  return (
    <label className={`button picker ${className}`}>
      {children}
      <input type="file" onChange={onChange} {...(folder ? { webkitdirectory: '' } : { multiple: true })} />
    </label>
  );
}
