import { useState, type DragEvent, type JSX, type ReactNode } from 'react';
import type { GivenFile } from '../../io/sources';
import { droppedFiles } from '../services/given-files';

interface Props {
  onDrop: (files: Promise<GivenFile[]>) => void;
  children: ReactNode;
}

export function DropTarget({ onDrop, children }: Props): JSX.Element {
  const [hovering, setHovering] = useState(false);
  const withFiles = (action: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    action(event);
  };
  return (
    <div
      className="app"
      onDragEnter={withFiles(() => setHovering(true))}
      onDragLeave={({ relatedTarget }) => relatedTarget ?? setHovering(false)}
      onDragOver={withFiles(() => setHovering(true))}
      onDrop={withFiles(({ dataTransfer }) => {
        setHovering(false);
        onDrop(droppedFiles(dataTransfer));
      })}
    >
      {children}
      {hovering && <div className="drop-overlay">Drop data, or an experiment file</div>}
    </div>
  );
}
