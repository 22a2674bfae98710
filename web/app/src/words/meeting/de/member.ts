import { figure, listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const memberWords: Messages['memberWords'] = {
  keepOpen: 'Lassen Sie diese Seite offen und den Bildschirm an. Ihr Gerät hilft beim Zählen.',
  you: (member) => `Sie sind Mitglied ${member + 1}.`,
  privacy: {
    title: 'Wer Ihre Stimme sehen kann',
    points: [
      'Ihr Stimmzettel trägt keinen Namen. Er wird auf diesem Gerät verschlossen und vor dem Zählen mit allen anderen gemischt.',
      'Wenn wenige abstimmen oder alle gleich, zeigt das Ergebnis selbst, wie sie gestimmt haben.',
      'Wer Ihren Link hat, könnte sich anmelden und an Ihrer Stelle abstimmen. Diese Seite zeigt, wenn sich ein anderes Gerät damit angemeldet hat.',
      'Alle sehen, welche Mitgliedsnummern anwesend sind. Die Namen hat nur der Vorsitz.',
    ],
  },
  early: {
    title: 'Die Versammlung ist noch nicht eröffnet',
    text: 'Sie können sich hier anmelden, sobald der Vorsitz sie eröffnet.',
  },
  door: {
    title: 'Zur Versammlung anmelden',
    text: 'Melden Sie sich auf dem Gerät an, mit dem Sie abstimmen werden. Erst dann gelten Sie als anwesend.',
    enter: 'Anmelden',
  },
  markedIn: {
    title: 'Der Vorsitz hat Sie als anwesend eingetragen',
    text: 'Um mit diesem Gerät abzustimmen, melden Sie sich auch hier an.',
  },
  markedOut: {
    title: 'Der Vorsitz hat eingetragen, dass Sie gegangen sind',
    text: 'Wenn Sie noch da sind, melden Sie sich erneut an.',
  },
  another: {
    title: 'Dieses Gerät ist mit einem anderen Link angemeldet',
    text: 'Wenn Sie sich auch mit diesem Link anmelden, führt der öffentliche Link künftig hierher. Das andere Mitglied kann nur abstimmen, solange seine eigene Seite offen ist.',
    back: 'Zurück zum anderen Link',
  },
  checkingIn: {
    title: 'Sie werden angemeldet',
    text: 'Der Vorsitz wird benachrichtigt …',
    slow: 'Die Relays haben noch nicht bestätigt. Diese Seite versucht es weiter. Wenn sich nichts ändert, prüfen Sie Ihre Verbindung und sagen Sie es dem Vorsitz.',
    refused: 'Sie konnten nicht angemeldet werden',
    unconfirmed: 'Das ist nicht bestätigt',
    advice: 'Sagen Sie es dem Vorsitz. Diese Seite versucht es weiter.',
  },
  present: {
    title: 'Sie sind angemeldet',
    text: 'Jeder Punkt erscheint hier von selbst.',
    late: 'Diese Abstimmung begann, bevor Sie sich auf diesem Gerät angemeldet haben. Ab dem nächsten Punkt können Sie abstimmen.',
  },
  proxies: {
    held: (names) => `Sie stimmen auch für ${listOf(names)} ab.`,
    weighed: (name, weight) => `${name} (Gewicht ${figure(weight)})`,
    given: (name) => `${name} hat Ihre Vollmacht für diese Versammlung.`,
    ends: 'Sie erlischt, wenn Sie sich anmelden. Haben Sie sie nicht erteilt, sagen Sie es dem Vorsitz.',
    adding: 'Diese Seite richtet Ihre neue Vollmacht ein. Lassen Sie sie offen.',
  },
  going: {
    label: 'Versammlung verlassen',
    question: 'Die Versammlung verlassen?',
    text: 'Sie gelten dann nicht mehr als anwesend, und wer Ihnen Vollmacht erteilt hat, ist nicht mehr vertreten. Sie können sich später wieder anmelden.',
    yes: 'Verlassen',
  },
  late: {
    title: 'Sie können noch nicht abstimmen',
    text: 'Die Geräte der anderen wurden ohne Ihres verbunden. Der Vorsitz sieht, dass Sie warten, und kann sie neu verbinden. Bis dahin können Sie zusehen.',
  },
  seatElsewhere: {
    title: 'Sie stimmen auf einem anderen Gerät ab',
    text: 'Ihr Link wurde auf einem anderen Gerät oder in einem anderen Browser angemeldet. Stimmen Sie dort ab. Um es hier zu tun, schließen Sie jene Seite und bitten Sie den Vorsitz, die Geräte neu zu verbinden. Wenn Sie es nicht waren, sagen Sie es sofort dem Vorsitz: Jemand anderes hat Ihren Link.',
  },
  elsewhere: {
    title: 'Sie sind auf einem anderen Gerät angemeldet',
    text: 'Sie können nur mit einem Gerät abstimmen. Wenn das andere nicht Ihres ist, hat jemand Ihren Link: Sagen Sie es dem Vorsitz.',
    enter: 'Stattdessen dieses Gerät nehmen',
    spent:
      'Dieser Link hat zu oft das Gerät gewechselt. Schließen Sie die andere Seite, und bitten Sie den Vorsitz, die Anwesenheit festzustellen.',
  },
  displaced: {
    title: 'Diese Versammlung ist in einem anderen Tab offen',
    text: 'Dieser hier ist angehalten. Stimmen Sie dort ab, oder machen Sie hier weiter.',
    resume: 'Diesen Tab nehmen',
  },
  damaged: {
    title: 'Diese Seite ist angehalten',
    text: 'Solange sie angehalten ist, wird Ihre Wahl nicht abgegeben. Laden Sie sie jetzt neu. Hilft das nicht, öffnen Sie Ihren Link in einem anderen Browser und sagen Sie es dem Vorsitz.',
  },
  outsider: {
    title: 'Dieser Link steht nicht auf der Mitgliederliste',
    text: 'Wenn Sie einen neueren Link erhalten haben, nehmen Sie den. Ist dieser neu, warten Sie einen Moment und fragen Sie dann den Vorsitz.',
  },
  ended: 'Sie können diese Seite schließen.',
  connecting: 'Ihr Gerät wird verbunden',
  ready: { title: 'Ihr Gerät ist bereit', text: 'Der nächste Antrag erscheint hier von selbst.' },
  called: 'Der Vorsitz stellt die Anwesenheit fest, und diese Seite antwortet für Sie.',
  repeated: (item) =>
    `Darüber wurde schon als Punkt ${item} abgestimmt. Sind Sie seither gekommen oder andere gegangen, könnte der Vergleich beider Ergebnisse zeigen, wie Sie oder jene gestimmt haben.`,
  voting: {
    none: 'Noch nichts gewählt',
    blank: 'Wenn Sie nichts wählen, wird ein leerer Stimmzettel abgegeben. Lassen Sie diese Seite offen.',
    saving: 'Ihre Wahl wird gespeichert …',
    saved: 'Ihre Wahl ist gespeichert',
    change:
      'Sie wird nach Ablauf der Zeit abgegeben und lässt sich bis dahin ändern. Lassen Sie diese Seite offen.',
    refused: 'Diese Änderung wurde nicht gespeichert, die vorige Wahl gilt',
    tooLate: 'Ihre letzte Änderung kam nach dem Ende und zählt nicht.',
  },
  confirming: {
    ask: {
      label: 'Meine Stimme jetzt bestätigen',
      question: 'Stimme endgültig abgeben?',
      yes: 'Bestätigen',
      text: 'Sie lässt sich dann nicht mehr ändern und zählt auch, wenn sich Ihr Telefon sperrt. Sonst wird Ihre Wahl nach Ablauf der Zeit abgegeben.',
    },
    failed: 'Ihre Stimme wurde nicht bestätigt',
    sending: {
      title: 'Ihre Stimme wird eingereicht …',
      text: 'Sie ist verschlossen und lässt sich nicht mehr ändern. Lassen Sie diese Seite offen, bis sie eingereicht ist.',
    },
    held: {
      title: 'Ihre Stimme ist eingereicht',
      text: 'Sie zählt auch, wenn sich Ihr Telefon sperrt. Lassen Sie die Seite möglichst offen: Die Zählung braucht mehr als zwei Drittel der Geräte.',
    },
  },
  counting: {
    title: 'Die Stimmen werden gezählt',
    steps: [
      'Alle Stimmzettel mischen',
      'Sich auf die Stimmzettel einigen',
      'Auszählen',
      'Ergebnis bestätigen',
    ],
    again: (route) =>
      `Die Stimmzettel kamen nicht durch, daher versuchen alle Geräte einen anderen Weg (Versuch ${route}).`,
    failed: {
      title: 'Die Stimmzettel kamen nicht durch',
      text: 'Jeder Weg über die Relays ist gescheitert, oder zu wenige Geräte haben einen Stimmzettel gesendet. Der Vorsitz kann den Antrag erneut zur Abstimmung stellen.',
    },
  },
  next: 'Lassen Sie diese Seite offen. Der nächste Punkt erscheint hier von selbst.',
  drawing: 'Es wird gelost',
  drawn: 'Das Los ist gezogen',
  noResult: 'Es gibt noch kein Ergebnis',
  withdrawn: 'Der Antrag wurde zurückgezogen',
  counted: {
    title: 'Ihr Stimmzettel wurde gezählt',
    text: 'Dieses Gerät hat ihn unter denen gefunden, auf die sich die Geräte der Mitglieder geeinigt haben.',
    blank: 'Ihr leerer Stimmzettel wurde gezählt',
  },
  leftOut: {
    title: 'Ihr Stimmzettel fehlt',
    text: 'Er erreichte die anderen Geräte nicht rechtzeitig und ist nicht in diesem Ergebnis. Das kann bei gesperrtem Bildschirm oder Verbindungsabbruch geschehen. Sagen Sie es dem Vorsitz.',
  },
  unopened: {
    title: 'Die Stimmen wurden nicht geöffnet',
    text: 'Zu diesem Punkt wurde keine Stimme gezählt.',
  },
  traced: {
    title: 'Jemand hat zweimal abgestimmt',
    text: (members) =>
      `Dieses Gerät sah zwei verschiedene Stimmzettel von ${listOf(members)}. Niemand zählt mehr als einmal. Sagen Sie es dem Vorsitz.`,
  },
  links: {
    summary: (direct, relayed, others) =>
      `Mit ${direct + relayed} von ${plural(others, 'anderen Gerät', 'anderen Geräten')} verbunden: ${direct} direkt, ${relayed} über ein Relay.`,
    lost: {
      title: 'Zu wenige Geräte sind verbunden',
      text: (reached, needed) =>
        `Eine Zählung braucht ${needed} Geräte, und dieses erreicht ${reached}, sich selbst eingeschlossen. Prüfen Sie Ihre Verbindung. Wenn Leute gegangen sind, kann der Vorsitz den Antrag erneut zur Abstimmung stellen.`,
    },
  },
  leave: {
    summary: 'Ihr Wahlgeheimnis',
    label: 'Meinen Link auf diesem Gerät vergessen',
    question: 'Gehen und den Link vergessen?',
    text: 'Dieses Gerät sieht dann nur zu, und Sie können erst wieder abstimmen, wenn Sie Ihren Link hier erneut öffnen.',
    yes: 'Gehen',
  },
  details: {
    note: 'Stimmzettel tragen eine Ringsignatur und sind mit einem gemeinsamen Schlüssel der Geräte verschlüsselt. Sie laufen als ein Stapel durch eine Kaskade von Relays. Ein Relay kann eine Verbindung, die es trägt, nicht lesen.',
    code: 'Prüfsumme Ihres verschlossenen Stimmzettels',
    carrier: 'Kaskade, die den Stapel trug',
    kinds: { direct: 'direkt (WebRTC)', circuit: 'über ein Relay', none: 'nicht verbunden' },
  },
};
