/** Draws parts of the pages, with no network behind it. */
import { h, render } from 'preact';
import { printResult } from '../../../web/app/src/result/printResult.tsx';
import { Questions } from '../../../web/app/src/result/Questions.tsx';
import { useWait } from '../../../web/app/src/ui/useWait.ts';
import '../../../web/app/src/styles/index.css';

const Wait = ({ millis }) => `${useWait(millis) ?? 'overdue'}`;

Object.assign(window, {
  print: () => undefined,
  show: (props) => render(h('main', { class: 'result' }, h(Questions, props)), document.body),
  showWait: (millis) => render(h(Wait, { millis }), document.body),
  printSheet: (props) => printResult(h(Questions, props)),
});
