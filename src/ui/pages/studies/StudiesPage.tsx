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
import { lacksData, type Chosen } from '../../state/state';
import { FROM_A_FILE } from '../lab/sentences';
import { StudyView } from './StudyView';
import { SweepForm } from './SweepForm';
import { SweepView } from './SweepView';
import './studies.css';

/** The sliders that the runs read, and whatever else is not the preset's. */
function heldInWords({ experiment, axes = variedSettings(experiment) }: Chosen, runs: RunSpec[]): string[] {
  return [...new Set([...SLIDERS, ...changedKeys(experiment)])]
    .filter((key) => !axes.includes(key) && runs.some(({ settings }) => key in settings))
    .map((key) => settingInWords(key, experiment.settings[key]));
}

export function StudiesPage({ hidden }: { hidden: boolean }): JSX.Element {
  const lab = usePage((state) => state.lab);
  const left = usePage((state) => state.left);
  const chosen = usePage((state) => state.study);
  const runs = useMemo(() => (chosen && !lacksData(chosen) ? expand(chosen.experiment) : []), [chosen]);
  const training = useScheduler(runs, chosen);
  const { records } = training;
  const study = chosen?.experiment.study;
  const { studies } = labOf(lab.experiment);
  const sweep = useMemo(() => chosen?.axes && sweepOf(chosen.experiment, chosen.axes), [chosen]);
  // For a moment after a choice, the training still shows the runs of the one before.
  const isCurrent =
    runs.length > 0 &&
    records.length === runs.length &&
    runs.every((spec, i) => runKey(spec) === runKey(records[i].spec));
  const openRun = showingErrors(
    (spec: RunSpec) => chosen && store.open(changes.showInLab(changes.cellOf(store.state, chosen, spec))),
  );
  const problem = training.refusal ?? records.find(({ failure }) => failure)?.failure;

  return (
    <main className="with-sidebar" hidden={hidden}>
      <aside>
        <div className="settings">
          <section className="choices" hidden={!studies}>
            <h2>The paper's studies</h2>
            {Object.entries(studies?.designs ?? {}).map(([name, { title }]) => (
              <button
                key={name}
                aria-pressed={study === name && chosen?.experiment.lab === lab.experiment.lab}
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
          {chosen && (
            <section>
              {sweep && (
                <SweepForm
                  sweep={sweep}
                  base={changes.unswept({ lab, left }, chosen)}
                  onChange={showingErrors((next: Sweep) => store.step(changes.changeSweep(next)))}
                />
              )}
              <SeedsControl
                values={chosen.experiment.seeds}
                onCommit={(seeds) => store.step(changes.changeStudySeeds(seeds))}
              />
            </section>
          )}
        </div>
        {chosen && (
          <RunControls training={training} onAgain={chosen.keys && (() => store.step(changes.leaveFile('study')))} />
        )}
      </aside>

      <div className="study">
        <Alert className="card refusal" text={problem} />
        {!chosen && (
          <div className="card welcome">
            <h2>Does it hold here?</h2>
            <p>
              {studies && (
                <>
                  Each study repeats an experiment of <i>{studies.paper}</i> with the data and settings that the Lab has
                  now ({dataName(lab.experiment)}), over several seeds, and says which of the paper's findings hold.
                </>
              )}{' '}
              A sweep tries one or two settings of your choice.
            </p>
          </div>
        )}
        {chosen && isCurrent && (
          <DataName value={dataName(chosen.experiment)}>
            {study && <StudyView study={study} records={records} />}
            {!study && sweep && (
              <SweepView experiment={chosen.experiment} sweep={sweep} records={records} onOpen={openRun} />
            )}
            <footer>
              <p className="muted">
                {[dataName(chosen.experiment), ...heldInWords(chosen, runs)].join(' · ')}; {count(runs.length, 'run')},{' '}
                {headlineOf(chosen.experiment)}. Bands, whiskers and ± are 95% intervals over seeds.{' '}
                {chosen.keys && FROM_A_FILE} {dataNotices(records, training.estimate).join(' ')}
              </p>
              <ExportMenu chosen={chosen} records={records} />
            </footer>
          </DataName>
        )}
      </div>
    </main>
  );
}
