import { basename } from 'node:path';
import { IMPORT_LIMITS } from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { compareNames, counted } from '../../domain/words.ts';
import { damagedArchive, isZip, listZip, refuseLargerUnpacked } from './archive.ts';
import { headerKey, TABLE_LIMITS } from './table.ts';

/** Hidden files, the lock files of open workbooks, and the notes that come with a download. */
const NOT_DATA = /(^|[/\\])(\.|~\$|__MACOSX[/\\]|(readme|licen[cs]e)\b)|(datapackage|metadata)\.json$/i;

/** The part that makes a zip archive an xlsx or ods workbook. */
const WORKBOOK_PART = /^(\[Content_Types]|content)\.xml$/i;

/** Takes a path within a folder or an archive. */
export const isData = (path: string) => !NOT_DATA.test(path);

interface Member {
  /** Its path in the archive. */
  name: string;
  /** As messages call it. */
  fileName: string;
  sheet?: string;
  unpack(): Buffer;
}

/** The files with these names in a zip archive, or the one that `sheet` names. Undefined for a workbook or any other file. */
export function zipMembers(
  bytes: Buffer,
  fileName: string,
  { names, sheet, most = IMPORT_LIMITS.files }: { names: RegExp; sheet?: string; most?: number },
): Member[] | undefined {
  const packed = isZip(bytes) ? listZip(bytes) : undefined;
  if (!packed && /\.zip$/i.test(fileName)) throw damagedArchive(fileName);
  if (!packed || packed.some(({ name }) => WORKBOOK_PART.test(name))) return undefined;
  const files = packed.filter(({ name }) => isData(name));
  if (files.some(({ name }) => /\.(shp|geojson|topojson)$/i.test(name)))
    throw new Refusal(
      `${fileName} holds a map. Import it as boundaries, or unpack it and import its tables.`,
    );
  const readable = files.filter(({ name }) => names.test(name));
  const chosen = readable.filter(({ name }) => sheet && headerKey(basename(name)) === headerKey(sheet));
  const members = chosen.length > 0 ? chosen : readable;
  const isNested = chosen.length === 0 && files.some(({ name }) => /\.(zip|gz)$/i.test(name));
  if (members.length === 0 || isNested) {
    throw new Refusal(
      `${fileName} holds ${isNested ? 'other archives' : 'no CSV file or workbook'}. Unpack it, and import the tables in it.`,
    );
  }
  if (members.length > most) {
    throw new Refusal(
      `${fileName} is past the limit of ${counted(most, 'file')} in one import. Import them in parts.`,
    );
  }
  refuseLargerUnpacked(members, fileName, TABLE_LIMITS.textBytes);
  return members
    .sort((one, other) => compareNames(one.name, other.name))
    .map(({ name, unpack }) => ({
      name,
      fileName: `${name} in ${fileName}`,
      sheet: chosen.length > 0 ? undefined : sheet,
      unpack() {
        const content = unpack();
        if (content) return content;
        throw damagedArchive(fileName);
      },
    }));
}
