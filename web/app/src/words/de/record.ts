import { figure, moment, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const origin = {
  label: 'Ihr Abstimmungslink oder der Ergebnislink',
  hint: 'Er bleibt auf diesem Gerät.',
  compare: 'Vergleichen',
  invalid: 'Dieser Link lässt sich nicht vergleichen',
  network: 'Netzwerk-ID',
  poll: 'Abstimmungs-ID',
  register: 'ID der Mitgliederliste',
  organiser: 'ID der Wahlleitung',
  same: (name: string): string => `${name}, wie in Ihrem Link`,
  inRecord: (name: string): string => `${name} im Nachweis`,
  inLink: (name: string): string => `${name} in Ihrem Link`,
};

export const recordWords: Messages['recordWords'] = {
  panel: {
    title: 'Prüfen Sie die Auszählung selbst',
    why: 'Sie müssen den Relays nicht glauben. Der Nachweis der Abstimmung ist eine Datei, mit der dieses Gerät jeden Schritt prüfen kann.',
    check: 'Nachweis prüfen',
    download: 'Nachweis herunterladen',
    saved: 'Gespeicherten Nachweis prüfen',
    agrees: 'Er gehört zur Abstimmung in Ihrem Link und ergibt das Ergebnis oben.',
    differs: {
      title: 'Der Nachweis ergibt nicht das Ergebnis oben',
      text: 'Die Relays haben zwei verschiedene Angaben gemacht. Verlassen Sie sich auf keine. Laden Sie den Nachweis herunter, und sagen Sie es der Wahlleitung.',
    },
  },
  page: {
    title: 'Nachweis oder Protokoll prüfen',
    loading: 'Die Prüfung wird geladen …',
    what: 'Der Nachweis einer Abstimmung zeigt jeden Schritt von der Liste der Stimmberechtigten bis zum Ergebnis. Das Protokoll einer Versammlung enthält dasselbe für jeden Punkt. Diese Seite prüft beides und zählt neu.',
    where:
      'Sie finden die Datei unter dem Ergebnis. Sie bleibt auf diesem Gerät, und die Prüfung geht auch offline.',
    choose: 'Nachweis oder Protokoll wählen',
    another: 'Andere Datei wählen',
    drop: 'oder die Datei hier ablegen',
    unchecked: {
      title: 'Diese Datei wurde nicht geprüft',
      text: 'Das spricht nicht gegen sie. Diese Seite prüft Dateien, deren Name auf .ostraka endet, und die mit „Protokoll herunterladen“ gespeicherte Zip-Datei.',
    },
  },
  downloading: 'Der Nachweis wird geladen …',
  checking: 'Der Nachweis wird auf diesem Gerät geprüft …',
  steps: {
    head: 'Die Abstimmung, ihr Ende und ihre Lose',
    roll: 'Die Liste der Stimmberechtigten',
    ballots: 'Jeder Stimmzettel',
    shuffles: 'Das Mischen',
    decryption: 'Das Öffnen und Zählen',
  },
  cancel: 'Abbrechen',
  passed: 'Der Nachweis besteht jede Prüfung',
  closed: (closedAt, planned, byOfficials) =>
    closedAt < planned
      ? `${byOfficials ? 'Die Vertrauenspersonen haben' : 'Die Wahlleitung hat'} die Abstimmung vorzeitig beendet, am ${moment(closedAt)}. Geplant war der ${moment(planned)}.`
      : `Die Abstimmung endete wie geplant am ${moment(closedAt)}.`,
  checked: {
    label: 'Was geprüft wurde',
    points: (voters, count) => [
      `Die Relays haben die Abstimmung ordnungsgemäß beendet, mit ${figure(voters)} Stimmberechtigten.`,
      ...(count === 0
        ? ['Die Liste der Stimmzettel ist leer.']
        : [
            'Jeder Stimmzettel kam von jemandem auf der Liste, und niemand zählt doppelt.',
            'Beim Mischen wurde kein Stimmzettel hinzugefügt, entfernt oder verändert.',
            'Die Stimmzettel wurden richtig geöffnet und neu gezählt.',
          ]),
    ],
    how: 'Wie geprüft wurde',
    technical: (count, shuffles) =>
      `Die Prüfung umfasste die Schlüssel des Netzwerks, das Siegel des Blocks, die signierten Anweisungen der Wahlleitung, die Schlusserklärung der Relays, die Zufallsrunde für die Lose und jeden Schlüssel der Liste${count === 0 ? '' : `; Ringsignatur und Verschlüsselungsbeweis jedes Stimmzettels; ${plural(shuffles, 'Mischbeweis', 'Mischbeweise')}; und die Entschlüsselungsbeweise`}.`,
    limits: 'Ein Nachweis kann nicht zeigen, dass die Wahlleitung die Links den richtigen Leuten gab.',
  },
  unfinished: 'Das ließ sich nicht abschließen',
  failed: {
    title: 'Diese Datei besteht die Prüfung nicht',
    step: (step) => `Gescheiterter Schritt: ${step}`,
    advice:
      'Die Datei ist beschädigt oder verändert, oder die Auszählung ist falsch. Laden Sie sie erneut herunter. Scheitert auch das, verlassen Sie sich nicht auf das Ergebnis und sagen Sie es der Wahlleitung.',
    formatAdvice:
      'Wählen Sie den heruntergeladenen Nachweis oder das Protokoll, unverändert. Der Name endet auf .ostraka oder .zip.',
  },
  unknown: {
    title: 'Der Nachweis besteht, aber ist er Ihrer?',
    text: 'Bisher beweist er nur sich selbst: Alle können Relays aufsetzen und einen gültigen Nachweis mit beliebigem Titel erzeugen. Vergleichen Sie ihn mit dem Link, den Sie erhalten haben.',
  },
  other: {
    network: {
      title: 'Dieser Nachweis stammt aus einem anderen Netzwerk',
      text: 'Die Relays in Ihrem Link haben ihn nicht erstellt. Er beweist nichts über Ihre Abstimmung.',
    },
    poll: {
      title: 'Dieser Nachweis gehört zu einer anderen Abstimmung',
      text: 'Die Relays in Ihrem Link haben ihn erstellt, aber nicht für Ihre Abstimmung.',
    },
  },
  origin,
  receipt: {
    label: 'Quittungscode',
    hint: 'Wenn Sie abgestimmt haben, öffnen Sie Ihren Link und sehen Sie unter „Quittung“ nach.',
    find: 'Meinen Stimmzettel suchen',
    invalid: 'Das ist kein Quittungscode',
    found: {
      title: 'Ihr Stimmzettel ist im Nachweis',
      text: 'Er ging ohne Ihren Namen in die Zählung ein.',
    },
    second: {
      title: 'Dieser Stimmzettel wurde nicht gezählt',
      text: 'Er ist im Nachweis, aber sein Link hatte schon abgestimmt. Der erste zählt.',
    },
    missing: {
      title: 'Ihr Stimmzettel ist NICHT in diesem Nachweis',
      text: 'Wenn der Code stimmt und zu dieser Abstimmung gehört, wurde Ihre Stimme nicht gezählt. Bewahren Sie Code und Nachweis auf, und sagen Sie es der Wahlleitung.',
    },
  },
};

export const minutesWords: Messages['minutesWords'] = {
  panel: {
    title: 'Protokoll',
    download: 'Protokoll herunterladen',
    readable: 'Lesbare Fassung herunterladen',
    check: 'Gespeichertes Protokoll prüfen',
    failed: 'Das Protokoll wurde nicht gespeichert',
    waiting: 'Die Auszählung wird abgewartet, damit ihr Ergebnis im Protokoll steht …',
  },
  incomplete: {
    title: 'Dieses Protokoll ist unvollständig',
    text: (titles) =>
      `Beim Speichern gab es noch kein Ergebnis für ${titles}. Speichern Sie es erneut, sobald eines vorliegt.`,
    quoted: (title) => `„${title}“`,
  },
  zip: {
    passed: 'Jeder Nachweis in diesem Protokoll besteht die Prüfung',
    limits: (records) =>
      `Diese Zip-Datei enthält ${plural(records, 'Nachweis', 'Nachweise')} einer Mitgliederliste, unten neu gezählt. Sie kann nicht zeigen, dass es keine weitere Abstimmung gab. Die lesbare Fassung wird nicht geprüft: Vergleichen Sie sie mit den Ergebnissen hier.`,
    other: {
      title: 'Dieses Protokoll gehört zu einer anderen Mitgliederliste',
      text: 'Die Relays in Ihrem Link haben die Nachweise erstellt, aber keiner gehört zu dem, was Ihr Link nennt.',
    },
  },
  passed: 'Das Protokoll besteht jede Prüfung',
  basis: {
    proofs: 'Aus den Stimmzetteln und Beweisen neu gezählt.',
    signatures:
      'Dem Protokoll fehlen Stimmzettel oder Beweise dazu, es stützt sich also nur auf die Angaben der Geräte der Mitglieder.',
  },
  limits: 'Ein Protokoll kann nicht zeigen, dass der Vorsitz die Links den richtigen Leuten gab.',
  unknown: {
    title: 'Das Protokoll besteht, aber ist es Ihres?',
    text: 'Bisher beweist es nur sich selbst: Alle können Relays aufsetzen und ein gültiges Protokoll mit beliebigem Titel erzeugen. Vergleichen Sie es mit dem Link, den Sie erhalten haben.',
  },
  other: {
    network: {
      title: 'Dieses Protokoll stammt aus einem anderen Netzwerk',
      text: 'Die Relays in Ihrem Link haben es nicht geführt. Es beweist nichts über Ihre Versammlung.',
    },
    poll: {
      title: 'Dieses Protokoll gehört zu einer anderen Versammlung',
      text: 'Die Relays in Ihrem Link haben es geführt, aber Ihr Link nennt eine andere Versammlung.',
    },
  },
  origin: {
    ...origin,
    label: 'Ihr persönlicher Link oder der öffentliche Link',
    poll: 'Versammlungs-ID',
    organiser: 'ID des Vorsitzes',
    inRecord: (name) => `${name} im Protokoll`,
  },
};
