import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { DocumentRecord } from '../../domain/document.ts';
import { describeQuestion, type ImportInspection } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { readRows } from '../../formats/documents/read.ts';
import type { RowBlock } from '../../formats/documents/rows.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import { refuseUnreadable } from '../../formats/tables/read.ts';
import { DocumentAccount } from './documents-account.ts';
import { DocumentFile, type Reading } from './documents-file.ts';
import { DocumentPlaces } from './documents-places.ts';
import type { ImportPlan, PlanInput } from './plan.ts';

/** The wizard reads this much. The rows are shared among the first files, so that each shows its columns and its place. */
const SAMPLE = { rows: 25_000, files: 1_000, sharing: 25 };

const BATCH_DOCUMENTS = 500;

function startReading({ files, choices, project, scheme = [] }: PlanInput): Reading {
  const places = new DocumentPlaces(project.places, choices);
  const account = new DocumentAccount({
    fileNames: files.map((path) => basename(path)),
    knownPlaces: project.places.filter(({ mergedInto }) => mergedInto === null).map(({ name }) => name),
    places: places.matches,
  });
  return { choices, account, places, scheme };
}

async function* readDocuments(
  files: string[],
  reading: Reading,
  progress: Progress,
  sample: boolean,
): AsyncGenerator<DocumentRecord[]> {
  const { choices, account } = reading;
  const { inspection } = account;
  const rowsOfEach = sample ? SAMPLE.rows / Math.min(files.length, SAMPLE.sharing) : Infinity;
  let sampled = false;
  async function* upTo(most: number, blocks: AsyncIterable<RowBlock>) {
    let rows = 0;
    for await (const block of blocks) {
      if (rows >= most && block.rows.length > 0) return void (sampled = true);
      rows += block.rows.length;
      yield block;
    }
  }
  for (const [index, path] of files.entries()) {
    if (sample && (index === SAMPLE.files || inspection.rows.read >= SAMPLE.rows)) {
      sampled = true;
      break;
    }
    const { size } = await stat(path).catch(refuseUnreadable(path));
    const file = new DocumentFile(path, reading);
    const wholeFile = () => upTo(4 * rowsOfEach, readRows(path, choices));
    const blocks = readRows(path, choices, (bytes) => progress((index + bytes / size) / files.length));
    for await (const block of upTo(rowsOfEach, blocks)) yield await file.add(block, wholeFile);
    yield file.end();
  }
  account.finish(sampled);
  if (inspection.rows.used > 0 || sampled) return;
  throw new Unsettled({
    step: 'problems',
    message: `No documents are left to import from ${listed(inspection.fileNames, 3)}. ${inspection.problems[0]?.message ?? 'Check the places left out.'}`,
    option: '',
    answers: [],
  });
}

/** What importing the documents would do, from a sample if there are many. */
export async function planDocuments(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const reading = startReading(input);
  const { inspection } = reading.account;
  try {
    const documents = readDocuments(input.files, reading, progress, true);
    while (!(await documents.next()).done);
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    inspection.questions.push(...error.questions);
  }
  return { inspection, changes: null };
}

/** Streams every document. The inspection is complete once the batches end; a question met on the way is a refusal. */
export async function openDocuments(
  input: PlanInput,
  progress: Progress,
): Promise<{ inspection: ImportInspection; batches(): AsyncGenerator<DocumentRecord[]> }> {
  const reading = startReading(input);
  async function* batches() {
    let batch: DocumentRecord[] = [];
    try {
      for await (const documents of readDocuments(input.files, reading, progress, false)) {
        for (const document of documents) {
          if (batch.push(document) < BATCH_DOCUMENTS) continue;
          yield batch;
          batch = [];
        }
      }
    } catch (error) {
      throw error instanceof Unsettled ? new Refusal(describeQuestion(error.questions[0])) : error;
    }
    if (batch.length > 0) yield batch;
  }
  return { inspection: reading.account.inspection, batches };
}
