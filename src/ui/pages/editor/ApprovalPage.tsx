import { Fragment, type JSX } from 'react';
import { digestOf, filesIn, type Plugin } from '../../../experiment/plugins/plugin';
import { download } from '../../services/download';
import { showingErrors } from '../../services/messages';
import { approve } from '../../services/sandbox';
import { store, usePage } from '../../state';
import { isFixed } from '../../state/apply-rules';
import { refuseCode } from '../../state/plugin-changes';
import { Listing } from './Listing';

export default function ApprovalPage({ plugins }: { plugins: Plugin[] }): JSX.Element {
  const isSet = usePage((state) => state.page === 'Lab' && isFixed(state, 'strategies'));
  return (
    <main className="approval">
      <section className="card">
        <h2>This experiment comes with code. Run it?</h2>
        <p>
          It is not part of Forgetting Lab, and none of it has run. If you agree, it runs where it can reach neither the
          network nor anything that the lab has stored. It is given the data of its own runs, and it could report any
          scores for them, so read it before you trust those.
        </p>
        <div className="row wrap">
          <button className="primary" onClick={() => approve(plugins)}>
            Run this code
          </button>
          {!isSet && <button onClick={showingErrors(() => store.step(refuseCode(plugins)))}>Go on without it</button>}
        </div>
        {plugins.flatMap((plugin) =>
          filesIn(plugin).map(([name, source], place) => (
            <Fragment key={digestOf(plugin) + place}>
              <div className="row">
                <h3>{name}</h3>
                <button className="link" onClick={() => download(name, source)}>
                  Save as a file
                </button>
              </div>
              <Listing name={name} source={source} />
            </Fragment>
          )),
        )}
      </section>
    </main>
  );
}
