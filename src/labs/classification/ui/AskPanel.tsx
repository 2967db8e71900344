import { useState, type JSX } from 'react';
import type { AskProps } from '../../../ui/components/panels/ProbeCard';
import { showingErrors } from '../../../ui/services/messages';
import { store, usePage } from '../../../ui/state';
import { isFixed } from '../../../ui/state/apply-rules';
import { editLab } from '../../../ui/state/changes';
import { paintingFrom } from '../data/painting';
import { firstRun, formOf } from './live';
import { Pad } from './Pad';
import { PaintDialog } from './PaintDialog';

function Paint({ painting }: { painting?: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const train = showingErrors((text: string) => {
    setOpen(false);
    store.step(editLab({ settings: { source: 'painted', painting: text, stream: 'split', tasks: 0 } }));
  });
  return (
    <section className="card row spread">
      <span className="muted">Can you make it forget more?</span>
      <button onClick={() => setOpen(true)}>Paint your own points</button>
      {isOpen && (
        <PaintDialog first={painting ? paintingFrom(painting) : []} onTrain={train} onClose={() => setOpen(false)} />
      )}
    </section>
  );
}

/** Pictures can be drawn, and the built-in points painted. */
export function AskPanel(props: AskProps): JSX.Element {
  const spec = firstRun(props.results.at(0))?.spec;
  const mayPaint = usePage(
    (state) => state.page === 'Lab' && !['data', 'source', 'painting', 'more'].some((name) => isFixed(state, name)),
  );
  if (formOf(props.dataset, spec) === 'pictures') return <Pad {...props} />;
  return spec && !props.dataset && mayPaint ? <Paint painting={spec.settings.painting as string | undefined} /> : <></>;
}
