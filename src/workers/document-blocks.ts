import { hash } from 'node:crypto';
import type { NewBlock } from '../domain/collection.ts';
import { NONE } from '../domain/corpus.ts';
import type { DocumentRecord } from '../domain/document.ts';
import { readProject } from '../main/store/read/connection.ts';
import { nextIdOf, readRepeatKeys, readTerms } from '../main/store/read/documents.ts';
import { readPlaces } from '../main/store/read/places.ts';
import { Dictionary } from '../methods/text/dictionary.ts';
import type { DocumentPlaces } from '../methods/text/places.ts';
import { Repeats, signaturesOf } from '../methods/text/repeats.ts';
import { ImportedLabels } from './ingest/documents-labels.ts';

/** A block is stored in one transaction, which must be short. */
const BLOCK = { characters: 1_500_000, documents: 2000 };

type Fingerprinted = DocumentRecord & { fingerprint: bigint };

/** Leaves out the documents that are known already, and adds the others to `known` with the ids that they will have. */
export async function* newDocuments(
  batches: AsyncIterable<DocumentRecord[]> | DocumentRecord[][],
  { known, nextId, labels }: { known: Map<bigint, number>; nextId: number; labels: ImportedLabels },
  onKnown: () => void,
): AsyncGenerator<Fingerprinted[]> {
  let block: Fingerprinted[] = [];
  let characters = 0;
  for await (const batch of batches) {
    for (const record of batch) {
      const { givenId, day, place, text } = record;
      const fingerprint = hash(
        'sha256',
        JSON.stringify([givenId, day, place]) + text,
        'buffer',
      ).readBigUInt64LE();
      if (record.labels) labels.add(known.get(fingerprint) ?? nextId, fingerprint, record.labels);
      if (known.has(fingerprint)) {
        onKnown();
        continue;
      }
      known.set(fingerprint, nextId++);
      block.push({ ...record, fingerprint });
      characters += text.length;
      if (characters < BLOCK.characters && block.length < BLOCK.documents) continue;
      yield block;
      [block, characters] = [[], 0];
    }
  }
  if (block.length > 0) yield block;
}

export function readCollection({ project, collectionId }: { project: string; collectionId?: number }) {
  return readProject(project, (database) => {
    const known = new Map<bigint, number>();
    const repeats = new Repeats();
    for (const { firstId, fingerprints, signatures } of collectionId
      ? readRepeatKeys(database, collectionId)
      : []) {
      fingerprints.forEach((fingerprint, index) => known.set(fingerprint, firstId + index));
      repeats.add(firstId, signatures);
    }
    return {
      known,
      repeats,
      labels: new ImportedLabels(database, collectionId),
      dictionary: new Dictionary(collectionId ? readTerms(database, collectionId) : []),
      nextId: nextIdOf(database, 'documents'),
      projectPlaces: readPlaces(database),
      nextPlaceId: nextIdOf(database, 'places'),
    };
  });
}

export function blockOf(
  records: Fingerprinted[],
  firstId: number,
  { dictionary, repeats, places }: { dictionary: Dictionary; repeats: Repeats; places: DocumentPlaces },
): NewBlock {
  const texts = records.map(({ text }) => text);
  const knownTerms = dictionary.terms.length;
  const encoded = dictionary.encode(texts);
  const signatures = signaturesOf(encoded);
  return {
    ...encoded,
    firstId,
    texts,
    signatures,
    givenIds: records.map(({ givenId }) => givenId),
    newTerms: dictionary.terms.slice(knownTerms),
    days: Int32Array.from(records, ({ day }) => day ?? NONE),
    placeIds: Int32Array.from(records, ({ place }) => (place === null ? NONE : places.idOf(place))),
    originalIds: repeats.add(firstId, signatures),
    fingerprints: BigUint64Array.from(records, ({ fingerprint }) => fingerprint),
  };
}
