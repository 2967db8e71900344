import type { DragEvent, JSX } from 'react';
import { Dialog } from '../../components/controls/Dialog';
import { Switch } from '../../components/controls/inputs';
import { droppedFiles } from '../../services/given-files';
import { Predicting, useAsking } from './Predicting';
import { PARTS, showPart, type Part, type UseProps } from './shared';
import { Updating, useUpdate } from './Updating';
import './use.css';

export default function UseDialog({ part, ...props }: UseProps & { part: Part }): JSX.Element {
  const { setup, training, results } = props;
  const update = useUpdate(setup);
  const asking = useAsking();
  const isReady = training.mode === 'finished' && results.length > 0;
  // Elsewhere on the page, a dropped file is a dataset of its own.
  const keep = (event: DragEvent): void => (event.preventDefault(), event.stopPropagation());
  const onDrop = (event: DragEvent): void => {
    keep(event);
    const files = droppedFiles(event.dataTransfer);
    if (isReady && part === 'predict') asking.ask({ files });
    else if (isReady && !update.obstacle) update.start(files);
  };
  return (
    <div hidden onDragEnter={keep} onDragOver={keep} onDrop={onDrop}>
      <Dialog title="Use the model" onClose={() => showPart()}>
        {isReady ? (
          <>
            <div className="row">
              <Switch label="What to do" value={part} choices={PARTS} onChange={showPart} />
            </div>
            {part === 'predict' ? <Predicting {...props} {...asking} /> : <Updating {...props} update={update} />}
          </>
        ) : (
          <label className="row" role="status">
            {training.refusal ?? (
              <>
                Learning <progress value={training.share} />
              </>
            )}
          </label>
        )}
      </Dialog>
    </div>
  );
}
