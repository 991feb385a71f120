import { deliver, type Destination } from '../output-file.ts';
import { BYTE_ORDER_MARK } from './csv.ts';

export type CsvDestination = Partial<Destination> & { forSpreadsheet: boolean };

export function deliverCsv(destination: CsvDestination, text: string): Promise<string | null> {
  return deliver(destination, destination.forSpreadsheet ? BYTE_ORDER_MARK + text : text);
}
