import { figure, plural } from '../../../ui/format.ts';
import { seats } from '../../de/terms.ts';
import { agendaWords } from '../agenda.ts';
import type { Messages } from '../load.ts';

export const roomWords: Messages['roomWords'] = {
  ...agendaWords({
    member: (number) => `Mitglied ${number}`,
    seating: 'Sitzvergabe',
    seats,
    lot: (item) => `Punkt ${item}: Auslosung`,
    motion: (item) => `Punkt ${item}: Antrag`,
    amendment: (item, of) => `Punkt ${item}: Änderungsantrag zu Punkt ${of}`,
  }),
  fates: {
    pending: 'Noch kein Ergebnis.',
    withdrawn: 'Der Vorsitz hat dies zurückgezogen. Kein Stimmzettel wurde geöffnet.',
    lapsed: 'Als der Vorsitz weiterging, lag kein Ergebnis vor. Kommt noch eines, so gilt es.',
    unseated: 'Die Sitzvergabe wurde nicht abgeschlossen.',
  },
  signed: (signers, count) => `Von ${signers} der ${count} Sitze unterzeichnet`,
  needed: (needed) => `Ein Ergebnis braucht die Signaturen von\u00A0${needed} Sitzen.`,
  missing: (count) => `Von ${plural(count, 'Sitz', 'Sitzen')} fehlt der Stimmzettel.`,
  withheld: {
    title: 'Diese Abstimmung bleibt verschlossen',
    text: (item) =>
      `Punkt ${item} fragte dasselbe, mit ein oder zwei Abstimmenden mehr oder weniger. Der Vergleich beider Ergebnisse würde zeigen, wie diese gestimmt haben.`,
  },
  lot: { drawn: 'Ausgelost', rest: 'Die Übrigen, in der gezogenen Reihenfolge' },
  countdown: { name: 'Restzeit', after: 'zum Abstimmen', over: 'Die Zeit ist um' },
  floor: {
    name: 'Aktueller Punkt',
    gathering: {
      title: 'Jetzt anmelden',
      text: 'Öffnen Sie Ihren persönlichen Link, und lassen Sie die Seite offen.',
    },
    seating: { title: 'Die Sitze werden vergeben', text: 'Die Geräte der Mitglieder verbinden sich …' },
    stalled: {
      title: 'Die Sitzvergabe ist nicht fertig',
      text: (needed, count) =>
        `${needed} der ${count} Sitze müssen ihre Seite offen und verbunden haben. Der Vorsitz kann die Anwesenheit feststellen und die Sitze neu vergeben.`,
    },
    ready: { title: 'Die Sitze sind vergeben', text: 'Der Vorsitz ruft den nächsten Punkt auf.' },
    counting: 'Die Abstimmung ist beendet. Die Sitze zählen …',
    drawing: 'Die Sitze losen …',
    slow: 'Das dauert länger als üblich. Vielleicht ist ein Relay ausgefallen, oder zu viele sind gegangen. Lassen Sie Ihre Seiten offen.',
    overdue: {
      title: 'Dieser Punkt hat noch kein Ergebnis',
      text: (needed, count) =>
        `Es kann noch kommen und würde gelten. Nötig sind ${needed} der ${count} Sitze und funktionierende Relays. Der Vorsitz kann ihn erneut aufrufen oder die Sitze unter den Anwesenden neu vergeben.`,
    },
    ended: { title: 'Die Versammlung ist beendet', text: 'Alle Ergebnisse stehen im Protokoll.' },
  },
  presence: {
    name: 'Wer da ist',
    checkedIn: (present, members) => `${figure(present)} von ${figure(members)} angemeldet`,
    seated: (count, members) => `${count} von ${figure(members)} mit Sitz`,
    mustStay: (needed) => `${needed} müssen bleiben, damit es weitergeht.`,
    noneToSpare:
      'Nur so viele nahmen an der letzten Abstimmung teil. Vergeben Sie die Sitze neu, bevor noch jemand geht.',
    tooFew: (least, present) =>
      `Zu wenige: Nötig sind mindestens ${least} Mitglieder, es fehlen noch ${least - present}.`,
    called: 'Der Vorsitz stellt die Anwesenheit fest. Offene Seiten antworten von selbst.',
    answered: (answered, count, needed) =>
      `${answered} der ${count} Sitze haben geantwortet, nötig sind ${needed}.${answered < needed ? ' Bleibt es dabei, müssen die Sitze neu vergeben werden.' : ''}`,
    waiting: (count) => `${plural(count, 'Person wartet', 'Personen warten')} auf die nächste Sitzvergabe`,
  },
  agenda: { title: 'Alle Punkte' },
  details: {
    summary: 'Technische Angaben',
    room: 'Versammlungs-ID',
    network: 'Netzwerk-ID',
    statement: 'Was die Sitze unterzeichnet haben',
    signers: 'Unterzeichnet von',
  },
};
