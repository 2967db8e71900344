import type { JSX } from 'react';
import type { HandInRow } from '../../../teaching/classroom/hand-in';
import { store } from '../../state';
import { goTo } from '../../state/changes';
import { openCode } from '../editor/drafts';
import { Listing } from '../editor/Listing';

/** The plug-ins that students ran. None is run here. */
export function HandedInCode({ rows }: { rows: HandInRow[] }): JSX.Element | false {
  return (
    rows.length > 0 && (
      <section className="card" aria-label="Their code">
        <h3>Their code</h3>
        {rows.map(({ student, question, answer, run }, place) => {
          const code = { name: String(question), source: String(answer ?? '') };
          return (
            <details key={place}>
              <summary>
                {student}: {code.name}, code {String(run).slice(1)}
              </summary>
              <Listing {...code} />
              <button onClick={() => (openCode(code), store.step(goTo('Lab')))}>Open in the editor</button>
            </details>
          );
        })}
      </section>
    )
  );
}
