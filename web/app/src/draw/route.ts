/** The page that opens a draw's file. */
export const DRAW_FILE_HREF = '#draw';

/** The draw's own fragment, which is empty for the file page. Nothing for any other page. */
export function drawRoute(fragment: string): string | undefined {
  return fragment === 'draw' || fragment.startsWith('draw/') ? fragment.slice('draw/'.length) : undefined;
}
