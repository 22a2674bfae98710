/** Machine-made from the English. */
import type { By } from '../../methods/measures.ts';
import { figure, listOf, plural } from '../../ui/format.ts';
import { ballots } from '../de/terms.ts';
import type { Messages } from './load.ts';

const tieBreaks = {
  lot: 'Nach dem Los',
  preferences: 'Nach den Stimmzetteln, die eine Option höher bewerten,',
  scores: 'Nach der Punktsumme',
  topScores: 'Nach der Zahl der Höchstwertungen',
};

const by = (text: string, unit: By): string =>
  text + { votes: '', weight: ' nach Gewicht', heads: ' nach Köpfen' }[unit];
const verb = (names: string[], one: string, many: string): string =>
  `${listOf(names)} ${names.length > 1 ? many : one}`;

export const countWords: Messages['countWords'] = {
  noBallots: 'Niemand hat abgestimmt, daher gibt es nichts zu zählen.',
  methods: {
    plurality: 'Meiste Stimmen',
    approval: 'Meiste Zustimmung',
    irv: 'Integrierte Stichwahl',
    stv: 'Übertragbare Einzelstimme (schottische Regeln)',
    schulze: 'Schulze-Methode, Ausgelassenes zuletzt',
    schulzeSkipUnranked: 'Schulze-Methode, Ausgelassenes ohne Meinung',
    meek: 'Übertragbare Einzelstimme (Meek)',
    score: 'Höchste Punktsumme',
    star: 'STAR: Punkte, dann automatische Stichwahl',
    majorityJudgment: 'Mehrheitsbenotung',
  },
  passed: 'Angenommen',
  rejected: 'Nicht angenommen',
  needed: (needed) => `Nötige Ja-Stimmen: ${figure(needed)}.`,
  leftOut: (count) =>
    `Von ${plural(count, 'Gerät', 'Geräten')} fehlt der Stimmzettel. Das hätte womöglich gereicht, um dieses Ergebnis zu ändern.`,
  quorum: {
    reached: (needed) => `Das Quorum (${ballots(needed)}) wurde erreicht.`,
    title: 'Nicht beschlussfähig',
    missed: (needed, cast) =>
      `Das Quorum beträgt ${ballots(needed)}, gezählt: ${figure(cast)}. Daher ist nichts beschlossen.`,
  },
  yesNoMethod: 'Enthaltungen und leere Antworten zählen für keine Seite.',
  winners: (names) => `Gewählt: ${listOf(names)}`,
  decided: (name) => `Die Antwort ist ${name}`,
  level: 'Ja und Nein liegen gleichauf',
  noWinner: 'Niemand ist gewählt',
  winner: 'Gewählt',
  option: 'Option',
  schulze: {
    chart: 'Endgültige Rangfolge, mit den gewonnenen Paarvergleichen',
    wins: (wins, of) => `${wins} von ${of}`,
    pairwise: 'Stimmen, die die Zeile der Spalte vorziehen',
    paths: 'Stärkste Wege von der Zeile zur Spalte',
    pathsSummary: 'So entstand die Rangfolge',
    pathsNote: 'Die stärksten Ketten von Siegen entscheiden, auch wenn die Vorlieben im Kreis laufen.',
    wonContest: 'vorn',
  },
  exposed: {
    title: 'So wenige Stimmen verraten die Wahl',
    few: (count) =>
      count === 1
        ? 'Bei einem Stimmzettel ist das Ergebnis dieser Stimmzettel. Wer weiß, wer abgestimmt hat, weiß auch wie.'
        : `Bei nur ${count} Stimmzetteln lässt sich vielleicht erschließen, wer wie gestimmt hat.`,
    unanimous: (options) =>
      `Alle, die geantwortet haben, wählten ${listOf(options)}. Wer weiß, wer geantwortet hat, kennt also deren Wahl.`,
  },
  by,
  counted: (count, spoiled) =>
    `Gezählt: ${ballots(count)}. ${spoiled ? `Davon ungültig: ${figure(spoiled)}. Sie zählen bei keiner Frage.` : 'Keiner war ungültig.'}`,
  weights: {
    checked: [
      'Jeder Stimmzettel zählte mit dem Gewicht seiner Person, und nicht mit mehr.',
      'Die Stimmzettel wurden richtig addiert, und ihre Summen wurden neu ausgezählt.',
    ],
    cast: (weight, total) =>
      `Ihr Gewicht beträgt zusammen ${figure(weight)}${total ? `, von ${figure(total)} aller Mitglieder` : ''}. Die Zahlen gelten nach Gewicht, außer wo „nach Köpfen“ steht, also eine Stimme pro Person.`,
    reached: (needed) => `Das Quorum nach Gewicht (${figure(needed)}) wurde erreicht.`,
    missed: (needed, cast) =>
      `Das Quorum nach Gewicht beträgt ${figure(needed)}, gezählt: ${figure(cast)}. Daher ist nichts beschlossen.`,
  },
  alike: (options) =>
    `Alle, die geantwortet haben, gaben zu ${listOf(options)} dieselbe Antwort. Wer weiß, wer geantwortet hat, kennt sie also.`,
  wording: 'Ganzer Wortlaut',
  answers: ({ by: unit, cast, totals: [yes = 0, no = 0, abstain = 0], blank }) =>
    `${unit === 'votes' ? ballots(cast) : by(figure(cast), unit)}: ${figure(yes)} Ja, ${figure(no)} Nein, ${plural(abstain, 'Enthaltung', 'Enthaltungen')}, ${figure(blank)} leer.`,
  summary: (method, count) => `${method}${count > 1 ? `, ${count} Plätze` : ''}.`,
  blank: (amount) => `Ohne Antwort: ${amount}.`,
  noMajority: 'Niemand hat die nötige Mehrheit',
  notElected: (name) => `${name} ist nicht gewählt`,
  reopened: 'Die Kandidatur wird neu eröffnet',
  empty: {
    support: (count) => `${plural(count, 'Platz bleibt', 'Plätze bleiben')} mangels Stimmen frei.`,
    candidates: (count) => `${plural(count, 'Platz bleibt', 'Plätze bleiben')} mangels Kandidaturen frei.`,
    majority: (count) =>
      `${plural(count, 'Platz bleibt', 'Plätze bleiben')} frei, weil sonst niemand die nötige Mehrheit hat.`,
    reopened: (count) =>
      `Es wurde dafür gestimmt, die Kandidatur neu zu eröffnen. ${plural(count, 'Platz bleibt', 'Plätze bleiben')} daher frei.`,
  },
  runoff: (names) => `${verb(names, 'kommt', 'kommen')} in die Stichwahl.`,
  brokenTie: 'Ein Gleichstand musste aufgelöst werden, siehe „Gleichstände“.',
  totals: {
    chart: 'Stimmen',
    table: 'Tabelle der Stimmen',
    votes: 'Stimmen',
    share: 'Anteil',
    blank: 'Leer',
    absent: 'Keine gültige Stimme',
    inRunoff: 'Stichwahl',
    most: (leaders, amount) => `${verb(leaders, 'hat', 'haben')} die meisten Stimmen, von ${amount}.`,
    takes: (needed, amount) => `Die Mehrheit liegt bei ${figure(needed)} von ${amount}.`,
    line: (needed) => `Die Linie zeigt die Mehrheit (${figure(needed)}).`,
    shares: {
      answers: (amount) =>
        `Die Anteile beziehen sich auf die Stimmzettel, die diese Frage beantworten (${amount}).`,
      yesAndNo: (amount) => `Die Anteile beziehen sich auf die Ja- und Nein-Stimmen (${amount}).`,
      ballots: (amount) => `Die Anteile beziehen sich auf alle Stimmzettel (${amount}).`,
      members: (amount) =>
        `Die Anteile beziehen sich auf alle Mitglieder, auch die ohne Stimmabgabe (${amount}).`,
    },
  },
  each: {
    method: 'Ja oder Nein zu jeder Person',
    votes: (yes, no) => `${figure(yes)} Ja, ${figure(no)} Nein`,
    passed: (winners) => `${verb(winners, 'hat', 'haben')} die nötige Mehrheit.`,
    none: 'Niemand hat genug Ja-Stimmen.',
    surpassed: (others) => `${verb(others, 'hat', 'haben')} sie auch, aber die meisten Ja-Stimmen gewinnen.`,
    needed: 'Nötige Ja',
    line: 'Jede Linie zeigt die Ja-Stimmen, die diese Person braucht.',
  },
  stages: {
    pick: 'Runde im Diagramm',
    chart: (stage, last) => `Stimmen in Runde ${stage} von ${last}`,
    table: 'Runden der Auszählung',
    stage: (stage) => `Runde ${stage}`,
    firstPreferences: 'Erstpräferenzen',
    exclude: (name) => `${name} scheidet aus`,
    surplus: (name) => `Überschuss von ${name}`,
    surpluses: 'Überschüsse übertragen',
    wins: {
      quota: (names, stage) =>
        `${verb(names, 'erreichte', 'erreichten')} die Quote ${stage > 1 ? `in Runde ${stage}` : 'mit den Erstpräferenzen'}.`,
      majority: (names, stage) =>
        `${listOf(names)} hatte mehr als die Hälfte der ${stage > 1 ? `Stimmen, die in Runde ${stage} noch zählten` : 'Erstpräferenzen'}.`,
      lastStanding: (names, stage) =>
        `${verb(names, 'wurde', 'wurden')} in Runde ${stage} gewählt, als sonst niemand übrig war.`,
    },
    moves: {
      irv: 'In jeder Runde scheidet die Option mit den wenigsten Stimmen aus, und ihre Stimmen gehen an die nächste Präferenz.',
      stv: 'Stimmen, die Gewählte nicht brauchen, und die Stimmen Ausgeschiedener gehen an die nächste Präferenz.',
    },
    quota: (quota) => `Die Quote, mit der eine Option gewählt ist, beträgt ${quota}. Die Linie zeigt sie.`,
    falling: 'Sie sinkt, wenn Stimmzetteln die Präferenzen ausgehen.',
    out: (names) => `Bis dahin ausgeschieden, in dieser Folge: ${names.join(', ')}.`,
    unranked: (names) => `Von niemandem eingeordnet und daher nicht in der Auszählung: ${listOf(names)}.`,
    elected: 'Gewählt',
    excluded: 'Ausgeschieden',
    nonTransferable: 'Nicht übertragbar',
    total: 'Summe',
    quotas: 'Quote',
    keepFactors: 'Der Teil jeder Stimme, den Gewählte behalten',
  },
  pairs: {
    beatsAll: (name) => `${name} wird im Paarvergleich jeder anderen Option vorgezogen.`,
    first: (names) =>
      `${verb(names, 'liegt', 'liegen')} nach den stärksten Ketten gewonnener Paarvergleiche vorn.`,
  },
  scores: {
    chart: 'Punktsummen',
    table: 'Tabelle der Punkte',
    total: 'Summe',
    average: 'Durchschnitt',
    highest: (leaders, most) =>
      `${verb(leaders, 'hat die höchste Punktsumme', 'haben die höchsten Punktsummen')}, von möglichen ${figure(most)}.`,
    scale: (top, amount) =>
      `Die Punkte reichen von 0 bis ${top}. Der Durchschnitt ist die Summe, geteilt durch die Stimmen (${amount}).`,
  },
  star: {
    seat: (number) => `Platz ${number}:`,
    runoff: (names, [first = 0, second = 0], isLater) =>
      `${listOf(names)} haben ${isLater ? 'unter den Übrigen ' : ''}die höchsten Punktsummen. Im direkten Vergleich steht es ${figure(first)} für ${names[0]} zu ${figure(second)} für ${names[1]}.`,
    alone: (name) => `Nur ${name} ist noch mit Punkten übrig.`,
    chart: 'Stimmzettel, die im Finale eine Option höher bewerten',
    neither: 'Beide gleich',
  },
  grades: {
    chart: 'Die Noten jeder Option von der besten zur schlechtesten, und ihre mittlere Note',
    table: 'Tabelle der Noten',
    median: 'Mittlere Note',
    best: (leaders) => `${verb(leaders, 'hat die beste mittlere Note', 'haben die besten mittleren Noten')}.`,
    level: (name) =>
      `${name} hat dieselbe mittlere Note, daher entscheiden die Noten, die ihr am nächsten liegen.`,
    line: 'Die Linie zeigt die Mitte. Mindestens die Hälfte der Stimmen gibt einer Option ihre mittlere Note oder eine bessere.',
  },
  ties: {
    title: 'Gleichstände',
    lots: {
      before: 'Das Los entschied ',
      round: (round) => `Runde ${round} des Zufallsgebers`,
      seats: 'ein gemeinsam erzeugter Zufallswert der Geräte der Mitglieder',
      after: '. Niemand kannte den Wert, bevor die Stimmzettel feststanden.',
    },
    beforeStage: (stage) => ` vor Runde ${stage}`,
    forFinal: ' um einen Platz im Finale',
    inFinal: ' im Finale',
    told: ({ purpose, resolution }, tied, when, chosen) =>
      `Gleichstand zwischen ${listOf(tied)}${when}. ${resolution.type === 'earlierStage' ? `Nach den Stimmen in Runde ${resolution.stage + 1}` : tieBreaks[resolution.type]} ${
        {
          seat: 'gewählt',
          exclusion: chosen.length > 1 ? 'weiter gleichauf zuletzt' : 'ausgeschieden',
          surplus: chosen.length > 1 ? 'weiter gleichauf vorn' : 'zuerst übertragen',
          finalist: 'weiter im Rennen',
          ranking: 'in dieser Folge',
        }[purpose]
      }: ${chosen.join(', ')}.`,
  },
  recount: {
    summary: 'Ohne eine Person oder nach einem anderen Verfahren neu zählen',
    why: 'Dieselben Stimmzettel werden noch einmal gezählt, nur für Sie. Das festgestellte Ergebnis bleibt bestehen.',
    question: 'Neu zu zählende Frage',
    withdraw: 'Auslassen',
    method: 'Zählen nach',
    start: 'Neu zählen',
    same: 'Wählen Sie, wer ausgelassen wird, oder ein anderes Verfahren.',
    few: 'Lassen Sie mindestens eine Option in der Zählung.',
    failed: 'Es wurde nicht neu gezählt',
    title: 'Neuzählung: nicht das festgestellte Ergebnis',
    without: (names) => `Ausgelassen: ${listOf(names)}.`,
    countedBy: (method) => `Verfahren: ${method}.`,
    declared: (method, outcome) => `Das festgestellte Ergebnis nach „${method}“ lautet „${outcome}“.`,
    print: 'Neuzählung drucken',
    file: 'neuzaehlung',
    totals: {
      summary: 'Ohne eine Person neu zählen',
      why: 'Dieselben Summen werden noch einmal gezählt, nur für Sie. Das festgestellte Ergebnis bleibt bestehen. Eine gewichtete Abstimmung öffnet keinen einzelnen Stimmzettel. Daher geht keine Stimme auf andere über, und kein anderes Verfahren kann sie zählen.',
      same: 'Wählen Sie, wer ausgelassen wird.',
      none: 'Diese Frage lässt sich nicht neu zählen. Ihre Mehrheit bezieht sich auf alle, die jemanden gewählt haben, und die Summen sagen nicht, wie viel Gewicht nur die zurückgetretene Person gewählt hat. Lassen Sie neu abstimmen, wenn Ihre Regeln das verlangen.',
      blank:
        'Ein Stimmzettel, der nur Ausgelassene gewählt hat, erscheint nicht als leer, denn die Summen lassen ihn nicht erkennen.',
    },
  },
};
