import { decimal, figure, percent } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const weightWords: Messages['weightWords'] = {
  weight: 'Gewicht',
  of: (weight) => `Gewicht ${decimal(weight)}`,
  offer: 'Die Stimmen können nach einer solchen Spalte zählen oder gleich sein.',
  notHere:
    'Hier hat jedes Mitglied eine Stimme. Gewichte gibt es nur in einer Abstimmung oder einer Mitgliederliste, die sie von Anfang an haben.',
  confirm: (label) => `Stimmen nach „${label}“ gewichten`,
  ignore: 'Nicht verwenden',
  noEffect: 'Was dort steht, ändert keine Stimme.',
  title: (label) => `Die Stimmen zählen nach „${label}“`,
  total: (total) => `Das Gesamtgewicht ist ${figure(total)}.`,
  uncountable: 'Diese Gewichte sind zu fein oder zu groß, um so gezählt zu werden.',
  scaled: (factor) =>
    `Jedes Gewicht der Liste wird mit ${decimal(factor)} multipliziert, damit ganze Zahlen entstehen. Diese sehen die Abstimmenden, und sie stehen im Ergebnis.`,
  public: 'Die Gewichte sind öffentlich, ohne die Namen.',
  decimal: {
    title: 'Haben die Gewichte ein Dezimalkomma oder einen Dezimalpunkt?',
    comma: 'Dezimalkomma: 1,000 ist eins',
    point: 'Dezimalpunkt: 1.000 ist eins',
    read: {
      comma: 'Die Gewichte werden mit Dezimalkomma gelesen.',
      point: 'Die Gewichte werden mit Dezimalpunkt gelesen.',
    },
    again: 'Erneut fragen',
  },
  exposure: {
    busy: 'Es wird geprüft, was die Summen verraten könnten…',
    failed: 'Die Gewichte konnten nicht geprüft werden',
    none: 'Die Prüfung fand niemanden, dessen Gewicht in einer Summe auffällt. Das ist keine Zusage der Geheimhaltung.',
    title: 'Genaue Summen könnten Stimmen verraten',
    votes: (names) => `Eine Summe könnte zeigen, wie diese Mitglieder gestimmt haben: ${names}.`,
    turnout: (names) =>
      `Die Beteiligung könnte zeigen, ob diese Mitglieder abgestimmt haben, und eine Mehrheit nach Köpfen auch, wie: ${names}.`,
    majority: (name) =>
      `${name} wiegt mehr als alle anderen zusammen, daher verbirgt kein Runden diese Stimme.`,
    more: (count) => `${figure(count)} weitere`,
    ofChange: 'Mit dieser Änderung könnten genaue Summen mehr verraten',
    warned: 'Sie alle werden vor der Stimmabgabe gewarnt.',
  },
  rounding: {
    needed: 'Die Gewichte müssen gerundet werden',
    helps: (names) => `Runden würde das Risiko für ${names} senken.`,
    offer: (change) =>
      `Das Runden ändert den Anteil keines Mitglieds um mehr als ${percent(change, 1)} dieses Anteils. Ihre Satzung muss es erlauben.`,
    label: 'Gewichte runden',
    done: (change) =>
      `Die Gewichte sind gerundet. Kein Anteil hat sich um mehr als ${percent(change, 1)} dieses Anteils geändert.`,
    undo: 'Genaue Gewichte verwenden',
    useless:
      'Runden würde nicht helfen: Auch wenn sich jedes Gewicht um bis zu ein Fünftel ändert, bleiben sie gefährdet. Sagen Sie es ihnen vor der Abstimmung.',
  },
  lost: {
    title: 'Die Liste hat jetzt keine Gewichte',
    text: 'Die Stimmen sollten nach Gewicht zählen. Geben Sie eine Liste an und wählen Sie ihre Spalte mit Gewichten, oder geben Sie jedem Mitglied eine Stimme.',
    equal: 'Ohne Gewichte fortfahren',
  },
  quorum: 'Quorum nach Gewicht',
  quorumHint:
    'Optional. Das Gewicht, das abstimmen muss, in den ganzen Zahlen, die die Abstimmenden sehen, oder ein Anteil am Gesamtgewicht wie 50 %. Setzen Sie beide Quoren, müssen beide erreicht werden.',
  by: {
    label: 'Mehrheit gezählt',
    weight: 'Nach Gewicht',
    heads: 'Nach Köpfen, je eine Stimme',
    both: 'Nach Gewicht und nach Köpfen',
  },
  noRanking:
    'Eine Rangfolge oder STAR kann keine Gewichte haben. Dafür wird jeder Stimmzettel geöffnet, und sein Gewicht könnte verraten, von wem er ist. Wählen Sie eine andere Antwortart oder ein anderes Verfahren.',
  joining: {
    each: 'Für jede Person oben, sofern ihre Liste keine Spalte mit Gewichten hat.',
    whole: 'Gewichte sind hier ganze Zahlen.',
    scaled: (factor) =>
      `Schreiben Sie Gewichte wie in der ersten Liste. Sie werden mit ${decimal(factor)} multipliziert.`,
  },
  ofRegister: 'Die Stimmen zählen nach den Gewichten der Mitgliederliste.',
  motion: {
    by: { weight: ', nach Gewicht', heads: ', nach Köpfen', both: ', nach Gewicht und nach Köpfen' },
  },
  previewed: (name) => `Sie zeigt das höchste Gewicht, das von ${name}.`,
  correcting: {
    summary: 'Ein Gewicht berichtigen',
    leftOut: 'Diese Zeilen bleiben unberücksichtigt, bis ihr Gewicht eine Zahl über 0 ist.',
    find: 'Mitglied nach Name oder Adresse suchen',
    label: (name) => `Gewicht von ${name}`,
    line: (line) => `Ihre Eingabe kommt in Zeile ${line} der Liste.`,
    more: (count) => `Dazu ${figure(count)} weitere, die Sie über den Namen finden.`,
    nobody: 'Niemand in der Liste passt dazu.',
    failed: 'Das Gewicht wurde nicht berichtigt',
  },
  changing: {
    later: 'Ein neues Gewicht gilt ab der nächsten Abstimmung.',
    inOpenPolls:
      'Um es in einer laufenden Abstimmung zu ändern, entfernen Sie das Mitglied und fügen es neu hinzu.',
    fixed:
      'In einer veröffentlichten Abstimmung lässt sich ein Gewicht nicht bearbeiten. Entfernen Sie das Mitglied, und fügen Sie es mit dem richtigen Gewicht neu hinzu. Es erhält einen neuen Link und muss erneut abstimmen, falls es schon abgestimmt hat. Sind viele Gewichte falsch, sagen Sie die Abstimmung ab und kopieren Sie sie als neuen Entwurf.',
  },
};
