import { useMemo, type JSX } from 'react';
import { count } from '../../../core/text';
import { dataName, headlineOf } from '../../../experiment/experiment';
import { labOf } from '../../../experiment/labs';
import { expand, runKey, variedSettings, type RunSpec } from '../../../experiment/runs';
import { sweepOf, type Sweep } from '../../../experiment/sweep-design';
import { SLIDERS } from '../../../methods/shared/settings';
import { dataNotices } from '../../../results/outline';
import { Alert } from '../../components/controls/Alert';
import { ExportMenu } from '../../components/controls/ExportMenu';
import { RunControls } from '../../components/controls/RunControls';
import { SeedsControl } from '../../components/controls/SettingControl';
import { DataName } from '../../components/plots/SaveMenu';
import { settingInWords } from '../../components/shown-results';
import { changedKeys } from '../../components/titles';
import { showingErrors } from '../../services/messages';
import { useScheduler } from '../../services/useScheduler';
import { store, usePage } from '../../state';
import * as changes from '../../state/changes';
import { lacksData, type Setup } from '../../state/state';
import { useUnapproved } from '../editor/approval';
import { FROM_A_FILE } from '../lab/sentences';
import { StudyView } from './StudyView';
import { SweepForm } from './SweepForm';
import { SweepView } from './SweepView';
import './studies.css';

/** The sliders that the runs read, and whatever else is not the preset's. */
function fixedInWords({ experiment, axes = variedSettings(experiment) }: Setup, runs: RunSpec[]): string[] {
  return [...new Set([...SLIDERS, ...changedKeys(experiment)])]
    .filter((key) => !axes.includes(key) && runs.some(({ settings }) => key in settings))
    .map((key) => settingInWords(key, experiment.settings[key], experiment));
}

export function StudiesPage({ hidden }: { hidden: boolean }): JSX.Element {
  const lab = usePage((state) => state.lab);
  const otherLabs = usePage((state) => state.otherLabs);
  const setup = usePage((state) => state.study);
  const isApproved = useUnapproved('Studies').length === 0;
  const runs = useMemo(
    () => (setup && !lacksData(setup) && isApproved ? expand(setup.experiment) : []),
    [setup, isApproved],
  );
  const training = useScheduler(runs, setup);
  const { records } = training;
  const study = setup?.experiment.study;
  const { studies } = labOf(lab.experiment);
  const sweep = useMemo(() => setup?.axes && sweepOf(setup.experiment, setup.axes), [setup]);
  // For a moment after a choice, the scheduler still has the previous runs.
  const isCurrent =
    runs.length > 0 &&
    records.length === runs.length &&
    runs.every((spec, i) => runKey(spec) === runKey(records[i].spec));
  const openRun = showingErrors(
    (spec: RunSpec) => setup && store.open(changes.showInLab(changes.cellOf(store.state, setup, spec))),
  );
  const problem = training.refusal ?? records.find(({ failure }) => failure)?.failure;

  return (
    <main className="with-sidebar" hidden={hidden}>
      <aside>
        <div className="settings">
          <section className="choices" hidden={!studies}>
            <h2>{studies?.paper ? "The paper's studies" : 'Published studies'}</h2>
            {Object.entries(studies?.designs ?? {}).map(([name, { title }]) => (
              <button
                key={name}
                aria-pressed={study === name && setup?.experiment.lab === lab.experiment.lab}
                onClick={showingErrors(() => store.step(changes.startStudy(name)))}
              >
                {title}
              </button>
            ))}
          </section>
          <section className="choices">
            <h2>Your own</h2>
            <button aria-pressed={sweep !== undefined} onClick={showingErrors(() => store.step(changes.startSweep))}>
              Sweep
            </button>
          </section>
          {setup && (
            <section>
              {sweep && (
                <SweepForm
                  sweep={sweep}
                  base={changes.sweepBase({ lab, otherLabs }, setup)}
                  onChange={showingErrors((next: Sweep) => store.step(changes.changeSweep(next)))}
                />
              )}
              <SeedsControl
                values={setup.experiment.seeds}
                onCommit={(seeds) => store.step(changes.changeStudySeeds(seeds))}
              />
            </section>
          )}
        </div>
        {setup && (
          <RunControls
            training={training}
            onAgain={setup.keys && (() => store.step(changes.detachFromFile('study')))}
          />
        )}
      </aside>

      <div className="study">
        <Alert className="card refusal" text={problem} />
        {!setup && (
          <div className="card intro">
            <h2>Does it hold here?</h2>
            <p>
              {studies && (
                <>
                  Most studies repeat an experiment of {studies.paper ? <i>{studies.paper}</i> : 'a paper'} with the
                  data and settings that the Lab has now ({dataName(lab.experiment)}), over several seeds, and say which
                  of the paper's findings hold.
                </>
              )}{' '}
              A sweep tries one or two settings of your choice.
            </p>
          </div>
        )}
        {setup && isCurrent && (
          <DataName value={dataName(setup.experiment)}>
            {study && <StudyView study={study} records={records} />}
            {!study && sweep && (
              <SweepView experiment={setup.experiment} sweep={sweep} records={records} onOpen={openRun} />
            )}
            <footer>
              <p className="muted">
                {[dataName(setup.experiment), ...fixedInWords(setup, runs)].join(' · ')}; {count(runs.length, 'run')},{' '}
                {headlineOf(setup.experiment)}. Bands, whiskers and ± are 95% intervals over seeds.{' '}
                {setup.keys && FROM_A_FILE} {dataNotices(records, training.estimate).join(' ')}
              </p>
              <ExportMenu setup={setup} records={records} />
            </footer>
          </DataName>
        )}
      </div>
    </main>
  );
}
