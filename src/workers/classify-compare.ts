import type { Database } from 'better-sqlite3';
import { CLASSIFIER_TITLES, type ClassifierName } from '../domain/classify.ts';
import { cdcWeekOf } from '../domain/collection.ts';
import { formatDay } from '../domain/day.ts';
import type { Progress } from '../domain/job.ts';
import type { LabelComparison, Split } from '../domain/label-comparison.ts';
import { Refusal } from '../domain/refusal.ts';
import { counted, listed } from '../domain/words.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDocumentColumn } from '../main/store/read/documents.ts';
import { readPlaceNames } from '../main/store/read/places.ts';
import { compareProbabilities } from '../methods/classify/comparison.ts';
import { fitClassifier, predictLabels } from '../methods/classify/models.ts';
import { divideAtRandom, divideForward } from '../methods/classify/split.ts';
import { seededRandom } from '../methods/numerics/random.ts';
import { Dictionary } from '../methods/text/dictionary.ts';
import { Repeats, signaturesOf } from '../methods/text/repeats.ts';
import { loadExamples, loadLabelled, refuseTooFew, type Labelled } from './classify-inputs.ts';

/** Every task divides the documents again from this, which is cheaper than passing them through the main thread. */
interface Design {
  project: string;
  trainId: number;
  testId?: number;
  split: Split;
  seed: number;
}

interface Sides {
  train: Labelled;
  test: Labelled;
  until?: number;
  notes: string[];
}

function givenSides(database: Database, whole: Labelled, testId: number): Sides {
  const given = loadLabelled(database, testId);
  const columns = whole.labels.map((label) => given.labels.indexOf(label));
  const documents = given.documents.map((one) => ({
    ...one,
    marks: Uint8Array.from(columns, (at) => one.marks[at] ?? 0),
  }));
  const texts = readDocumentColumn(
    database,
    'text',
    [...documents, ...whole.documents].map(({ id }) => id),
  );
  const originals = new Repeats().add(0, signaturesOf(new Dictionary().encode(texts)));
  const apart = whole.documents.filter((_, row) => originals[documents.length + row] >= documents.length);
  const repeated = whole.documents.length - apart.length;
  const unknown = given.labels.filter((label) => !whole.labels.includes(label));
  const notes = ['The test collection was given, so the documents were not split.'];
  if (repeated > 0)
    notes.push(
      `Left out of training as near-duplicates of test documents: ${counted(repeated, 'document')}.`,
    );
  if (unknown.length > 0) notes.push(`Not scored, for want of training documents: ${listed(unknown)}.`);
  return {
    train: { ...whole, documents: apart },
    test: { ...given, labels: whole.labels, documents },
    notes,
  };
}

function splitSides(whole: Labelled, { split, seed }: Design): Sides {
  const groups = whole.documents.map(({ group }) => group);
  const { train, test, until } =
    split === 'random'
      ? divideAtRandom(groups, seededRandom(seed, 'split'))
      : divideForward(
          groups,
          whole.documents.map(({ day }) => (day === null ? null : cdcWeekOf(day))),
        );
  const side = (rows: number[]) => ({ ...whole, documents: rows.map((row) => whole.documents[row]) });
  const notes = [
    until === undefined
      ? 'Near-duplicates are on one side. The topics have seen the test documents’ words, but not their labels.'
      : `The classifiers and the topics learnt from documents up to ${formatDay(until)}.`,
  ];
  const unused = groups.length - train.length - test.length;
  if (unused > 0)
    notes.push(`Left out as undated, or as near-duplicates of earlier ones: ${counted(unused, 'document')}.`);
  return { train: side(train), test: side(test), until, notes };
}

function sidesOf(database: Database, design: Design): Sides {
  const whole = loadLabelled(database, design.trainId);
  return design.testId === undefined ? splitSides(whole, design) : givenSides(database, whole, design.testId);
}

/** Refuses a comparison that cannot be scored, and gives the last day that the topics may see. */
export function plan(design: Design) {
  const { train, test, until } = readProject(design.project, (database) => sidesOf(database, design));
  refuseTooFew(train);
  if (!test.documents.some(({ marks }) => marks.includes(1)))
    throw new Refusal(
      'No test document has any of the training labels. Label more documents, or choose another split or test collection.',
    );
  return { until };
}

export function trial(
  input: Design & { name: ClassifierName; repeat: number; modelId?: number },
  report: Progress,
) {
  const [train, test] = readProject(input.project, (database) => {
    const sides = sidesOf(database, input);
    return [sides.train, sides.test].map((side) => loadExamples(database, side, input.modelId));
  });
  const classifier = fitClassifier(
    input.name,
    train,
    seededRandom(input.seed + input.repeat, 'classify'),
    report,
  );
  return predictLabels(classifier, test);
}

export function score(
  input: Design & { seeds: number; models: { name: ClassifierName; runs: Float32Array[] }[] },
): LabelComparison {
  const { train, test, notes, placeNames } = readProject(input.project, (database) => ({
    ...sidesOf(database, input),
    placeNames: readPlaceNames(database),
  }));
  const cases = {
    labels: test.labels,
    marks: Uint8Array.from(test.documents.flatMap(({ marks }) => [...marks])),
    places: test.documents.map(({ placeId }) => placeNames.get(placeId)),
  };
  return {
    unit: 'document',
    split: input.split,
    seeds: input.seeds,
    trainCases: train.documents.length,
    testCases: test.documents.length,
    ...compareProbabilities(
      cases,
      input.models.map((model) => ({ ...model, title: CLASSIFIER_TITLES[model.name] })),
    ),
    notes,
  };
}
