import type { Corpus } from '../../domain/corpus.ts';
import type { Day } from '../../domain/day.ts';

const TYPICAL_DOCUMENTS = 20;
const ENOUGH_WORDS = 20;

export function documentLengths({ documentIds, offsets, counts }: Corpus): Int32Array {
  return Int32Array.from(documentIds, (_, document) => {
    let length = 0;
    for (let entry = offsets[document]; entry < offsets[document + 1]; entry++) length += counts[entry];
    return length;
  });
}

/** The mean mixture of each group of documents, [group][topic], or NaN for an empty one. A document's group may be undefined. */
function meanMixtures(
  mixtures: Float32Array,
  lengths: Int32Array,
  groups: number,
  groupOf: (document: number) => number | undefined,
): Float32Array {
  const topics = mixtures.length / lengths.length;
  const sums = new Float64Array(groups * topics);
  const sizes = new Int32Array(groups);
  lengths.forEach((length, document) => {
    const group = groupOf(document);
    if (length === 0 || group === undefined) return;
    sizes[group]++;
    for (let topic = 0; topic < topics; topic++)
      sums[group * topics + topic] += mixtures[document * topics + topic];
  });
  return Float32Array.from(sums, (sum, cell) => sum / sizes[Math.floor(cell / topics)]);
}

export function topicShares(mixtures: Float32Array, lengths: Int32Array): number[] {
  return [...meanMixtures(mixtures, lengths, 1, () => 0)];
}

export function weeklyShares(corpus: Corpus, mixtures: Float32Array, lengths: Int32Array, weeks: Day[]) {
  const positions = new Map(weeks.map((week, position) => [week, position]));
  return meanMixtures(mixtures, lengths, weeks.length, (document) => positions.get(corpus.weeks[document]));
}

/**
 * For each topic, the documents in which its share is largest, with only one of any set of near-duplicates.
 * A few words can give a large share by chance, so short documents are passed over, unless most are short.
 */
export function typicalDocuments(
  { documentIds, originalIds }: Pick<Corpus, 'documentIds' | 'originalIds'>,
  mixtures: Float32Array,
  lengths: Int32Array,
): { id: number; share: number }[][] {
  const topics = mixtures.length / lengths.length;
  const sorted = lengths.filter((length) => length > 0).sort();
  const shortest = Math.min(ENOUGH_WORDS, sorted[sorted.length >> 2]);
  const best = Array.from({ length: topics }, (): { document: number; share: number }[] => []);
  const toBeat = new Float32Array(topics);
  lengths.forEach((length, document) => {
    if (length < shortest) return;
    for (let topic = 0; topic < topics; topic++) {
      const share = mixtures[document * topics + topic];
      if (share <= toBeat[topic]) continue;
      const list = best[topic];
      const twin = list.find((other) => originalIds[other.document] === originalIds[document]);
      if (!twin) list.push({ document, share });
      else if (share > twin.share) Object.assign(twin, { document, share });
      list.sort((one, other) => other.share - one.share).splice(TYPICAL_DOCUMENTS);
      if (list.length === TYPICAL_DOCUMENTS) toBeat[topic] = list.at(-1)!.share;
    }
  });
  return best.map((list) => list.map(({ document, share }) => ({ id: documentIds[document], share })));
}
