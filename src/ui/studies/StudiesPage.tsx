import { useMemo, type JSX } from 'react';
import { dataName, hallmarkOf, seedSetting } from '../../experiment/experiment';
import { dataNotices } from '../../experiment/outline';
import { expand, runKey, variedSettings, type RunSpec } from '../../experiment/runs';
import { studies } from '../../experiment/studies';
import { sweepOf, type Sweep } from '../../experiment/sweep-design';
import { labOf } from '../../labs';
import { ExportMenu } from '../controls/ExportMenu';
import { SettingControl } from '../controls/SettingControl';
import { Transport } from '../controls/Transport';
import { settingInWords, SLIDERS } from '../lab/entries';
import { FROM_A_FILE } from '../lab/sentences';
import { reporting } from '../messages';
import { DataName } from '../plots/SaveMenu';
import { changedKeys } from '../runs/titles';
import { store, usePage } from '../state';
import {
  cellOf,
  changeStudySeeds,
  changeSweep,
  leaveFile,
  showInLab,
  startStudy,
  startSweep,
  unswept,
} from '../state/changes';
import { lacksData, type Chosen } from '../state/state';
import { useWorkbench } from '../useWorkbench';
import { count } from '../words';
import './studies.css';
import { StudyView } from './StudyView';
import { SweepForm } from './SweepForm';
import { SweepView } from './SweepView';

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
  const bench = useWorkbench(runs, chosen);
  const study = chosen?.experiment.study;
  const sweep = useMemo(() => chosen?.axes && sweepOf(chosen.experiment, chosen.axes), [chosen]);
  // For a moment after a choice, the bench still shows the runs of the one before.
  const isCurrent =
    runs.length > 0 &&
    bench.records.length === runs.length &&
    runs.every((spec, i) => runKey(spec) === runKey(bench.records[i].spec));
  const openRun = reporting((spec: RunSpec) => chosen && store.open(showInLab(cellOf(store.state, chosen, spec))));
  const problem = bench.refusal ?? bench.records.find(({ failure }) => failure)?.failure;

  return (
    <main className="with-sidebar" hidden={hidden}>
      <aside>
        <div className="settings">
          <section className="choices">
            <h2>The paper's studies</h2>
            {Object.entries(studies[lab.experiment.lab]).map(([name, { title }]) => (
              <button
                key={name}
                aria-pressed={study === name && chosen?.experiment.lab === lab.experiment.lab}
                onClick={reporting(() => store.step(startStudy(name)))}
              >
                {title}
              </button>
            ))}
          </section>
          <section className="choices">
            <h2>Your own</h2>
            <button aria-pressed={sweep !== undefined} onClick={reporting(() => store.step(startSweep))}>
              Sweep
            </button>
          </section>
          {chosen && (
            <section>
              {sweep && (
                <SweepForm
                  sweep={sweep}
                  base={unswept({ lab, left }, chosen)}
                  onChange={reporting((next: Sweep) => store.step(changeSweep(next)))}
                />
              )}
              <SettingControl
                name="seeds"
                list
                setting={{ ...seedSetting, label: 'Seeds', help: '' }}
                values={chosen.experiment.seeds}
                onCommit={(seeds) => store.step(changeStudySeeds(seeds))}
              />
            </section>
          )}
        </div>
        {chosen && <Transport bench={bench} onAgain={chosen.keys && (() => store.step(leaveFile('study')))} />}
      </aside>

      <div className="study">
        {problem && (
          <p className="card refusal" role="alert">
            {problem}
          </p>
        )}
        {!chosen && (
          <div className="card welcome">
            <h2>Does it hold here?</h2>
            <p>
              Each study repeats an experiment of <i>{labOf(lab.experiment).paper}</i> with the data and settings that
              the Lab has now ({dataName(lab.experiment)}), over several seeds, and says which of the paper's findings
              hold. A sweep tries one or two settings of your choice.
            </p>
          </div>
        )}
        {chosen && isCurrent && (
          <DataName value={dataName(chosen.experiment)}>
            {study ? (
              <StudyView study={study} records={bench.records} />
            ) : (
              sweep && (
                <SweepView experiment={chosen.experiment} sweep={sweep} records={bench.records} onOpen={openRun} />
              )
            )}
            <footer>
              <p className="muted">
                {[dataName(chosen.experiment), ...heldInWords(chosen, runs)].join(' · ')}; {count(runs.length, 'run')},{' '}
                {hallmarkOf(chosen.experiment)}. Bands, whiskers and ± are 95% intervals over seeds.{' '}
                {chosen.keys && FROM_A_FILE} {dataNotices(bench.records, bench.survey).join(' ')}
              </p>
              <ExportMenu chosen={chosen} records={bench.records} />
            </footer>
          </DataName>
        )}
      </div>
    </main>
  );
}
