/** A file of members as text, whatever it was saved as. */
import { type TableText, tableText } from '../workbook.ts';

export const MAX_MEMBER_FILE = 64 << 20;

/** A workbook gives its first sheet with an address in it, or else its first, and names the others. */
export function memberFile(file: Uint8Array): Promise<TableText> {
  return tableText(file, MAX_MEMBER_FILE, (sheet) => Number(sheet.includes('@')));
}

export async function memberText(file: Uint8Array): Promise<string> {
  return (await memberFile(file)).text;
}
