/** What systems take for a double click by default. */
const DOUBLE_TAP_MILLIS = 500;

/**
 * A press often puts another control under the finger, which the second half of a double tap would then press.
 * So the spot is covered for a moment. The rest of the page and the keyboard are not held up.
 * Phones do not all count taps in `detail`, which here only tells a pointer from a key.
 */
export function shieldPress({ target, detail, clientX, clientY }: MouseEvent): void {
  if (detail === 0 || !(target instanceof Element) || !target.closest('button')) return;
  const shield = document.createElement('div');
  shield.className = 'shield';
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  // The focus stays where it is, and a phone does not look for something else that takes taps.
  for (const type of ['mousedown', 'click']) shield.addEventListener(type, (event) => event.preventDefault());
  (document.querySelector('dialog[open]') ?? document.body).append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MILLIS);
}
