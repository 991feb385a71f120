/** A passage is boilerplate if a run of so many terms stands in so many documents, and in this share of them. */
const RUN_LENGTH = 12;
const FEWEST_DOCUMENTS = 10;
const LEAST_SHARE = 0.02;
const MULTIPLIER = 0x01000193;

function runHashes(terms: Int32Array): number[] {
  return Array.from({ length: Math.max(0, terms.length - RUN_LENGTH + 1) }, (_, start) => {
    let hash = 0;
    for (let at = start; at < start + RUN_LENGTH; at++) hash = Math.imul(hash ^ terms[at], MULTIPLIER);
    // Small integers are quick keys.
    return hash >> 1;
  });
}

/** The terms that occur more often in footers, disclaimers and other recurring passages than outside them. */
export function boilerplateTerms(documents: readonly Int32Array[]): number[] {
  const hashes = documents.map(runHashes);
  const holders = new Map<number, number>();
  for (const own of hashes) for (const hash of new Set(own)) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  const fewest = Math.max(FEWEST_DOCUMENTS, LEAST_SHARE * documents.length);
  const balances = new Map<number, number>();
  documents.forEach((terms, document) => {
    let passageEnd = 0;
    terms.forEach((term, at) => {
      if ((holders.get(hashes[document][at]) ?? 0) >= fewest) passageEnd = at + RUN_LENGTH;
      balances.set(term, (balances.get(term) ?? 0) + (at < passageEnd ? 1 : -1));
    });
  });
  return [...balances].flatMap(([term, balance]) => (balance > 0 ? term : []));
}
