import { BroadcastChannel } from 'node:worker_threads';
import type { AddedDocuments } from '../domain/collection.ts';
import { FILE_EXTENSIONS, type ImportChoices, type ImportInspection } from '../domain/ingest.ts';
import type { Progress } from '../domain/job.ts';
import { counted } from '../domain/words.ts';
import { expandFolders } from '../formats/folders.ts';
import { DocumentPlaces } from '../methods/text/places.ts';
import { languageOf } from '../methods/text/stop-words.ts';
import { blockOf, newDocuments, readCollection } from './document-blocks.ts';
import { openDocuments } from './ingest/documents.ts';
import { headersDigest } from './ingest/remembered.ts';

const BLOCKS_AHEAD = 2;
const LANGUAGE_SAMPLE = 300;

interface Request {
  project: string;
  /** Absent for a new collection. */
  collectionId?: number;
  files: string[];
  choices: ImportChoices;
  /** The name of the channel on which blocks are sent. */
  channel: string;
  /** How many blocks the main thread has stored. */
  stored: Int32Array;
}

function waitUntil(stored: Int32Array, blocks: number): void {
  for (let count; (count = Atomics.load(stored, 0)) < blocks;) Atomics.wait(stored, 0, count);
}

function summarise(documents: number, repeats: number, known: number, labelled: number): string {
  if (documents + labelled === 0) return 'Nothing new: the collection has all these documents already.';
  return [
    `${counted(documents, 'document')} added.`,
    labelled > 0 && `${counted(labelled, 'document')} labelled.`,
    repeats > 0 && `${counted(repeats, 'is a repeat or near-duplicate', 'are repeats or near-duplicates')}.`,
    known > 0 && `${counted(known, 'exact copy was', 'exact copies were')} left out.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function read(
  request: Request,
  progress: Progress,
): Promise<{ inspection: ImportInspection; added: AddedDocuments; headers?: string }> {
  const { choices, stored } = request;
  const { known, labels, repeats, dictionary, nextId, projectPlaces, nextPlaceId } = readCollection(request);
  const files = await expandFolders(request.files, FILE_EXTENSIONS.documents);
  const source = await openDocuments(
    {
      files,
      choices,
      project: { places: projectPlaces, signals: [] },
      boundaries: new Map(),
      scheme: labels.ownScheme,
    },
    progress,
  );
  const places = new DocumentPlaces(projectPlaces, nextPlaceId);
  const added: AddedDocuments = {
    language: 'en',
    documents: 0,
    firstDay: null,
    lastDay: null,
    newPlaces: places.added,
    decisions: [],
  };
  const channel = new BroadcastChannel(request.channel);
  const sample: string[] = [];
  let [sent, knownCount, repeatCount] = [0, 0, 0];
  try {
    for await (const records of newDocuments(
      source.batches(),
      { known, nextId, labels },
      () => knownCount++,
    )) {
      const firstId = nextId + added.documents;
      const block = blockOf(records, firstId, { dictionary, repeats, places });
      records.forEach(({ day, text }, index) => {
        if (block.originalIds[index] !== firstId + index) repeatCount++;
        // The sample thins out as it goes, so that the first file alone does not decide the language.
        if (++added.documents % Math.ceil(added.documents / LANGUAGE_SAMPLE) === 0) sample.push(text);
        if (day === null) return;
        added.firstDay = Math.min(added.firstDay ?? day, day);
        added.lastDay = Math.max(added.lastDay ?? day, day);
      });
      waitUntil(stored, ++sent - BLOCKS_AHEAD);
      channel.postMessage(block);
    }
    waitUntil(stored, sent);
  } finally {
    channel.close();
  }
  const { inspection } = source;
  const { used, repeated } = inspection.rows;
  const labelled = labels.finish();
  return {
    headers: headersDigest(inspection.columns.map(({ header }) => header)),
    added: { ...added, ...labelled, language: languageOf(sample) },
    inspection: {
      ...inspection,
      rows: { ...inspection.rows, used: used - knownCount, repeated: repeated + knownCount },
      summary: summarise(added.documents, repeatCount, knownCount, labelled.decisions.length),
    },
  };
}
