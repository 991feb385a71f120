import { cdcWeekOf } from '../domain/collection.ts';
import { formatDay, type Day } from '../domain/day.ts';
import type { Scoring } from '../domain/interventions.ts';
import type { Progress } from '../domain/job.ts';
import type { LabelComparison } from '../domain/label-comparison.ts';
import { Refusal } from '../domain/refusal.ts';
import { csvText } from '../formats/exports/csv.ts';
import { writeOutputs, type Destination } from '../formats/output-file.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readTable } from '../formats/tables/read.ts';
import { headerKey } from '../formats/tables/table.ts';
import { runTrial } from '../methods/interventions/compare.ts';
import { upTo } from '../methods/interventions/panel.ts';
import { summariseTrials } from '../methods/interventions/summary.ts';
import { readInputs, readPanel, type Scope } from './interventions-inputs.ts';

const TRAINING_SHARE = 0.7;
const COUNTRY_HEADER = /country|countries|location|place|name|iso/;

/** A list of countries, with or without a header. */
export async function countries({ path }: { path: string }): Promise<string[]> {
  const { columns } = await readTable([path]);
  const headed = columns.find(({ header }) => COUNTRY_HEADER.test(headerKey(header)));
  return [...(headed ? [] : [columns[0].header]), ...(headed ?? columns[0]).cells]
    .map((cell) => String(cell).trim())
    .filter(Boolean);
}

/** Checks the scope before any topics are trained, and gives the first test week of a forward split. */
export function plan(input: Scope & { splitAt?: Day }): Day {
  const { weeks } = readProject(input.project, (database) => readPanel(database, input, 'plan')).panel;
  const week =
    input.splitAt === undefined ? weeks[Math.floor(TRAINING_SHARE * weeks.length)] : cdcWeekOf(input.splitAt);
  if (week <= weeks[0] || week > weeks.at(-1)!)
    throw new Refusal(
      `The split needs weeks on both sides, and the data run from ${formatDay(weeks[0] - 6)} to ${formatDay(weeks.at(-1)!)}. Move the split, or widen the dates.`,
    );
  return week;
}

export async function compare(
  input: Scope & {
    modelId?: number;
    firstTestWeek?: Day;
    scoring: Scoring;
    seed: number;
    seeds: number;
    predictions?: Destination;
  },
  report: Progress,
): Promise<LabelComparison> {
  const { firstTestWeek, scoring, seeds } = input;
  const { panel, news, notes } = readInputs(input, 'comparison', firstTestWeek && firstTestWeek - 7);
  const trials: ReturnType<typeof runTrial>[] = [];
  for (const index of upTo(seeds)) {
    report(index / seeds);
    trials.push(
      runTrial(panel, news, { firstTestWeek, scoring, seed: input.seed + index }, trials[0]?.defaults),
    );
  }
  if (input.predictions) {
    const [{ division, defaults }] = trials;
    const rows = division.test.flatMap((cell, row) =>
      panel.labels.map((label, at) => [
        panel.places[Math.floor(cell / panel.weeks.length)].name,
        formatDay(panel.weeks[cell % panel.weeks.length]),
        label,
        defaults.get('default')![row][at],
      ]),
    );
    await writeOutputs([
      { ...input.predictions, content: csvText([['location', 'date', 'label', 'probability'], ...rows]) },
    ]);
  }
  if (firstTestWeek) notes.push(`The test part starts on ${formatDay(firstTestWeek - 6)}.`);
  if (!news) notes.push('The project has no news, so the default is the model with no text.');
  else if (!input.trainId)
    notes.push('No labelled documents were named, so the zero-shot and fine-tuned models are left out.');
  if (scoring === 'paper')
    notes.push(
      'Country-weeks without any change are not scored, as in the paper. That flatters every model.',
    );
  return {
    ...summariseTrials(panel, trials),
    unit: 'country-week',
    split: firstTestWeek ? 'forward' : 'random',
    seeds,
    notes,
  };
}
