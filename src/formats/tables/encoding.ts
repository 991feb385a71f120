import { isUtf8 } from 'node:buffer';
import { chardet } from 'jschardet';
import { CODE_PAGES } from '../../domain/encodings.ts';
import { Refusal } from '../../domain/refusal.ts';
import { Unsettled } from '../ingest/questions.ts';

const UNICODE = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be'];

/** A table of numbers has too few letters to tell Latin code pages apart, so only one for each script is a candidate. */
const CANDIDATES = [...UNICODE, 'cp1252', 'cp1256', 'cp1251', 'cp1253'];

/** Cyrillic and Greek tie with Western European only over a lone accent, as in Ségou, which is no word of theirs. */
const NO_RIVALS_OF_WESTERN = ['windows-1251', 'windows-1253'];

/** A reading with this share of the best one's confidence is as good as tied with it. */
const RIVAL_SHARE = 0.8;

/** The detector's best readings, by the names that `TextDecoder` knows. */
function likelyEncodings(bytes: Uint8Array): string[] {
  // Of valid UTF-8 the start is enough, which saves a fifth of a large import's time.
  const maxBytes = isUtf8(bytes) ? 1 << 16 : bytes.length;
  return chardet
    .detectAll(bytes, { includeEncodings: CANDIDATES, maxBytes, ignoreThreshold: true })
    .filter(({ confidence }, _, [best]) => confidence >= RIVAL_SHARE * best.confidence)
    .flatMap(
      ({ encoding }) =>
        encoding
          ?.toLowerCase()
          .replace(/ascii|utf-8-sig/, 'utf-8')
          .replace('16-', '16')
          .replace('cp', 'windows-') ?? [],
    )
    .filter((label, _, tied) => !(tied.includes('windows-1252') && NO_RIVALS_OF_WESTERN.includes(label)));
}

/** Asks if the encodings give different text, and shows the first word on which they differ. */
function askIfDifferent(bytes: Uint8Array, fileName: string, labels: string[]): void {
  const [best, ...rivals] = labels.map((label) => new TextDecoder(label).decode(bytes).split(/[\t-@|]+/));
  const at = best.findIndex((word, index) => rivals.some((words) => words[index] !== word));
  if (at < 0) return;
  const readings = Map.groupBy(labels, (_, index) => [best, ...rivals][index][at].slice(0, 30));
  const offers = [...readings].map(([word, [encoding]]) => ({
    label: `${word} (${CODE_PAGES[encoding] ?? encoding})`,
    choices: { encoding },
  }));
  throw new Unsettled({
    step: 'columns',
    message: `${fileName} does not say how its letters are encoded, and they could read ${offers.map(({ label }) => label).join(' or ')}. Choose the right one, or save the file as UTF-8.`,
    option: offers.map(({ choices }) => `--encoding ${choices.encoding}`).join(' or '),
    answers: offers,
  });
}

function decoderNamed(label: string): TextDecoder {
  try {
    return new TextDecoder(label, { fatal: true });
  } catch {
    throw new Refusal(
      `"${label}" is not a known encoding. Give --encoding one such as utf-8 or windows-1252.`,
    );
  }
}

/** A stated code page holds for several files and for next week's, so it does not overrule one that is Unicode. */
export function decoderFor(bytes: Uint8Array, fileName: string, encoding?: string): TextDecoder {
  const stated = encoding === undefined ? undefined : decoderNamed(encoding);
  if (stated?.encoding.startsWith('utf')) return stated;
  const labels = likelyEncodings(bytes);
  if (stated && !labels[0]?.startsWith('utf')) return stated;
  if (labels.length === 0)
    throw new Refusal(`${fileName} is not a table. Save it as CSV or as an Excel workbook.`);
  if (labels.length > 1) askIfDifferent(bytes, fileName, labels);
  return decoderNamed(labels[0]);
}

export function refuseUndecodable(error: unknown, fileName: string, decoder?: TextDecoder): void {
  if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') return;
  throw new Refusal(
    `${fileName} is not ${decoder?.encoding} text throughout. Save it again as UTF-8, or name its encoding, as in --encoding windows-1252.`,
  );
}
