import type { WeightFault } from 'ostraka/members';
import { figure } from '../../../ui/format.ts';
import type { WeightCauses } from '../causes.ts';

export function weightFault(fault: WeightFault): string {
  switch (fault.kind) {
    case 'empty':
      return 'Das Stimmgewicht fehlt.';
    case 'not-a-number':
      return `Das Stimmgewicht „${fault.cell}“ ist keine Zahl.`;
    case 'zero':
      return `Das Stimmgewicht „${fault.cell}“ ist null. Streichen Sie alle, die keine Stimme haben.`;
    case 'negative':
      return `Das Stimmgewicht „${fault.cell}“ ist negativ.`;
    case 'too-small':
      return `Das Stimmgewicht „${fault.cell}“ ist zu klein, um zu zählen.`;
    case 'too-large':
      return `Das Stimmgewicht „${fault.cell}“ liegt über ${figure(fault.most)}. Berichtigen Sie es, oder geben Sie alle Gewichte in größeren Einheiten an.`;
    case 'split':
      return `Das Stimmgewicht „${fault.cell}“ ist durch sein Komma auf zwei Spalten verteilt. Setzen Sie es in Anführungszeichen.`;
    case 'ambiguous':
      return `Das Stimmgewicht „${fault.cell}“ hängt davon ab, ob der Punkt oder das Komma die Dezimalstellen abtrennt. Was gilt?`;
    case 'other-mark':
      return `Das Stimmgewicht „${fault.cell}“ ist keine Zahl, wenn ${fault.decimal === 'comma' ? 'das Komma' : 'der Punkt'} die Dezimalstellen abtrennt.`;
    case 'mixed':
      return `Das Stimmgewicht „${fault.cell}“ hat eine andere Einheit als „${fault.otherCell}“ in Zeile ${fault.otherLine}. Schreiben Sie beide gleich.`;
    case 'second-row':
      return `„${fault.name}“ ist die Person aus Zeile ${fault.otherLine}. Tragen Sie dort das ganze Stimmgewicht ein, und löschen Sie diese Zeile.`;
    case 'total':
      return `Mit „${fault.cell}“ ergeben die Stimmgewichte als ganze Zahlen mehr als ${figure(fault.most)}. Sie müssen gerundet werden.`;
  }
}

export const weightCauses: WeightCauses = {
  'high-weight-quorum': ({ total }) =>
    `Dieses Quorum ist mit einem Gesamtgewicht von ${figure(total)} nicht zu erreichen.`,
  'weight-total': ({ most }) =>
    `Die Gewichte dürfen hier zusammen höchstens ${figure(most)} ergeben. Geben Sie kleinere Gewichte an, oder senken Sie die höchste Punktzahl.`,
  'strike-weight': ({ most }) =>
    `In dieser Abstimmung wird kein Link mehr entzogen, sobald ein Gewicht von ${figure(most)} gestrichen ist, und so viel ist es schon. Der alte Link gilt weiter.`,
  'weight-quorum': () => 'Ein Quorum nach Gewicht ist eine ganze Zahl wie 25 oder ein Anteil wie 12,5 %.',
  'weight-kept': () => 'Ein neuer Link behält das Gewicht des alten. Speichern Sie zuerst das Gewicht.',
  'weighted-minimum': () =>
    'Eine gewichtete Abstimmung öffnet mindestens 2 Stimmzettel, denn das Gewicht eines einzelnen könnte verraten, von wem er ist.',
  'weighted-size': () =>
    'Mit Gewichten ist diese Abstimmung zu groß. Stellen Sie weniger Fragen, bieten Sie weniger Optionen oder Noten an, oder kürzen Sie den Wortlaut.',
  'whole-weight': () => 'Ein Gewicht muss hier eine ganze Zahl sein, wie in der ersten Liste.',
  'ambiguous-weight': ({ text, whole, fraction }) =>
    `„${text}“ lässt sich auf zwei Arten lesen. Schreiben Sie ${whole}, oder ${fraction}, wenn es Dezimalstellen sind.`,
};
