import type { DocumentRecord } from '../../domain/document.ts';
import type { ImportInspection } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { listed } from '../../domain/words.ts';
import { rowSources } from '../../formats/documents/bytes.ts';
import { readRows } from '../../formats/documents/read.ts';
import type { RowBlock } from '../../formats/documents/rows.ts';
import { garbledQuestions } from '../../formats/ingest/garbled.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import { DocumentAccount } from './documents-account.ts';
import { DocumentFile, type Reading } from './documents-file.ts';
import { PlaceNames } from './documents-places.ts';
import { blankInspection, type ImportPlan, type PlanInput } from './plan.ts';

/** The wizard reads this much. The rows are shared among the first files, so that each shows its columns and its place. */
const SAMPLE = { rows: 25_000, files: 1_000, sharing: 25 };

const BATCH_DOCUMENTS = 500;

/** The files of documents or measures, and the tallies that reading them fills. */
export async function startReading({
  files,
  choices,
  project,
  scheme = [],
  onRejected,
}: PlanInput): Promise<Reading> {
  const sources = await rowSources(files, choices);
  const places = new PlaceNames(project.places, choices);
  const fileNames = sources.map(({ fileName }) => fileName);
  const account = new DocumentAccount(
    { ...blankInspection(fileNames, project), places: places.matches },
    onRejected,
  );
  return { sources, choices, account, places, scheme };
}

async function* readDocuments(
  reading: Reading,
  progress: Progress,
  sample: boolean,
): AsyncGenerator<DocumentRecord[]> {
  const { sources, account } = reading;
  const { inspection } = account;
  const rowsOfEach = sample ? SAMPLE.rows / Math.min(sources.length, SAMPLE.sharing) : Infinity;
  let sampled = false;
  async function* upTo(most: number, blocks: AsyncIterable<RowBlock>) {
    let rows = 0;
    for await (const block of blocks) {
      if (rows >= most && block.rows.length > 0) return void (sampled = true);
      rows += block.rows.length;
      yield block;
    }
  }
  for (const [index, source] of sources.entries()) {
    if (sample && (index === SAMPLE.files || inspection.rows.read >= SAMPLE.rows)) {
      sampled = true;
      break;
    }
    const file = new DocumentFile(source, reading);
    const wholeFile = () => upTo(4 * rowsOfEach, readRows(source));
    const blocks = readRows(source, (share) => progress((index + share) / sources.length));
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

/** What importing the documents would do, from a sample if there are many and their rejected rows are not to be saved. */
export async function planDocuments(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const reading = await startReading(input);
  const { inspection } = reading.account;
  try {
    const documents = readDocuments(reading, progress, !input.onRejected);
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
  const reading = await startReading(input);
  async function* batches() {
    let batch: DocumentRecord[] = [];
    for await (const documents of readDocuments(reading, progress, false)) {
      for (const document of documents) {
        if (batch.push(document) < BATCH_DOCUMENTS) continue;
        yield batch;
        batch = [];
      }
    }
    const [question] = garbledQuestions(reading.account.inspection, input.choices);
    if (question) throw new Unsettled(question);
    if (batch.length > 0) yield batch;
  }
  return { inspection: reading.account.inspection, batches };
}
