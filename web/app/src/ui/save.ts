const DOWNLOAD_MILLIS = 60_000;

/** Hands the file to the browser's downloads. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLIS);
}
