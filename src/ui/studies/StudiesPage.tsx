import { useMemo, useState, type JSX } from 'react';
import { messageOf } from '../../core/errors';
import { amend, dataName, hallmarkOf, seedSetting, type Changes, type Experiment } from '../../experiment/experiment';
import { expand, runKey, type RunSpec } from '../../experiment/runs';
import { checkStudy, designStudy, studies, withGrid } from '../../experiment/studies';
import { labOf } from '../../labs';
import { ExportMenu } from '../controls/ExportMenu';
import { SettingControl } from '../controls/SettingControl';
import { Transport } from '../controls/Transport';
import { checked, type Chosen } from '../lab/useSetup';
import { DataName } from '../plots/SaveMenu';
import { useWorkbench } from '../useWorkbench';
import { count } from '../words';
import './studies.css';
import { StudyView } from './StudyView';
import { designSweep, FIRST_SWEEP, heldAtFirstValues, type Investigation, type Sweep } from './sweep';
import { SweepForm } from './SweepForm';
import { SweepView } from './SweepView';

interface Props {
  hidden: boolean;
  /** Where a study takes its data and settings from, at the moment that it is chosen. */
  lab: Chosen;
  chosen?: Investigation;
  onChoose: (chosen: Investigation) => void;
  onOpenRun: (chosen: Chosen) => void;
}

const SWEEP_SEEDS = [0, 1, 2];

export function StudiesPage({ hidden, lab, chosen, onChoose, onOpenRun }: Props): JSX.Element {
  const [refusal, setRefusal] = useState<string>();
  const runs = useMemo(() => (chosen ? expand(chosen.experiment) : []), [chosen]);
  const bench = useWorkbench(runs, chosen);
  const [study, sweep] = [chosen?.experiment.study, chosen?.sweep];
  // For a moment after a choice, the bench still shows the runs of the one before.
  const isCurrent =
    bench.records.length === runs.length && runs.every((spec, i) => runKey(spec) === runKey(bench.records[i].spec));

  const attempt = (design: () => Experiment, { dataset, sweep }: Omit<Investigation, 'experiment'>): void => {
    try {
      const experiment = design();
      checkStudy(experiment);
      onChoose({ ...checked(experiment, dataset), sweep });
      setRefusal(undefined);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  const seedsOr = (usual: number[]): Changes => ({
    seeds: lab.experiment.seeds.length > 1 ? lab.experiment.seeds : usual,
  });
  const runSweep = (design: Sweep, base: Experiment, dataset: Chosen['dataset'], changes: Changes): void =>
    attempt(() => amend(designSweep(design, base), changes), { dataset, sweep: { design, base } });
  const openRun = ({ strategy, settings }: RunSpec): void => {
    if (!chosen) return;
    const strategies = [...(lab.experiment.lab === chosen.experiment.lab ? lab.experiment.strategies : []), strategy];
    onOpenRun({
      dataset: chosen.dataset,
      experiment: amend(heldAtFirstValues(chosen.experiment), { strategies, settings }),
    });
  };
  const problem = refusal ?? bench.refusal ?? bench.records.find(({ failure }) => failure)?.failure;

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
                onClick={() =>
                  attempt(
                    () =>
                      amend(
                        withGrid(designStudy(name, lab.experiment), lab.dataset),
                        seedsOr(labOf(lab.experiment).studySeeds),
                      ),
                    lab,
                  )
                }
              >
                {title}
              </button>
            ))}
          </section>
          <section className="choices">
            <h2>Your own</h2>
            <button
              aria-pressed={sweep !== undefined}
              onClick={() =>
                runSweep(
                  (sweep?.base.lab === lab.experiment.lab && sweep.design) || FIRST_SWEEP,
                  lab.experiment,
                  lab.dataset,
                  seedsOr(SWEEP_SEEDS),
                )
              }
            >
              Sweep
            </button>
          </section>
          {chosen && (
            <section>
              {sweep && (
                <SweepForm
                  sweep={sweep.design}
                  base={sweep.base}
                  onChange={(design) =>
                    runSweep(design, sweep.base, chosen.dataset, { seeds: chosen.experiment.seeds })
                  }
                />
              )}
              <SettingControl
                name="seeds"
                list
                setting={{ ...seedSetting, label: 'Seeds', help: '' }}
                values={chosen.experiment.seeds}
                onCommit={(seeds) => attempt(() => amend(chosen.experiment, { seeds }), chosen)}
              />
            </section>
          )}
        </div>
        {chosen && <Transport bench={bench} />}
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
                <SweepView
                  experiment={chosen.experiment}
                  sweep={sweep.design}
                  records={bench.records}
                  onOpen={openRun}
                />
              )
            )}
            <footer>
              <p className="muted">
                {dataName(chosen.experiment)}, with the settings that the Lab had; {count(runs.length, 'run')},{' '}
                {hallmarkOf(chosen.experiment)}. Bands, whiskers and ± are 95% intervals over seeds.{' '}
                {bench.survey?.notices.join(' ')}
              </p>
              <ExportMenu chosen={chosen} records={bench.records} />
            </footer>
          </DataName>
        )}
      </div>
    </main>
  );
}
