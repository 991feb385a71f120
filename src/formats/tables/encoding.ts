import { isAscii } from 'node:buffer';
import { chardet } from 'jschardet';
import { Refusal } from '../../domain/refusal.ts';

/** The detector's names for Unicode, and those of `TextDecoder`. */
const UNICODE: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
};

/** A table has too few letters to tell code pages apart, so the detector is offered only one. */
const includeEncodings = [...Object.keys(UNICODE), 'cp1252'];

function decoderNamed(label: string): TextDecoder {
  try {
    return new TextDecoder(label, { fatal: true });
  } catch {
    throw new Refusal(
      `"${label}" is not a known encoding. Give --encoding one such as utf-8 or windows-1252.`,
    );
  }
}

/** A chosen code page holds for several files and for next week's, so it does not overrule Unicode. */
export function decoderFor(bytes: Uint8Array, fileName: string, chosen?: string): TextDecoder {
  const maxBytes = Math.max(1, bytes.length);
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes, compatNames: false });
  if (!encoding && !chosen)
    throw new Refusal(`${fileName} is not a table. Save it as CSV or as an Excel workbook.`);
  // The detector has one name for both byte order marks.
  const name = encoding === 'utf-16' && bytes[0] === 0xfe ? 'utf-16-be' : encoding;
  return decoderNamed(UNICODE[name ?? ''] ?? chosen ?? 'windows-1252');
}

/** The encoding is told from the first chunk that is not plain ASCII, however far into the file that is. */
export async function* decode(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
  encoding?: string,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of chunks) {
      if (!isAscii(chunk) || chunk.includes(0)) decoder ??= decoderFor(chunk, fileName, encoding);
      yield decoder ? decoder.decode(chunk, { stream: true }) : chunk.toString();
    }
    if (decoder) yield decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new Refusal(
      `${fileName} is not ${decoder?.encoding} text throughout. Save it again as UTF-8, or name its encoding, as in --encoding windows-1252.`,
    );
  }
}
