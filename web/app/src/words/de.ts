/** The German message file. It is machine-made from en.ts, and no native speaker has checked it. */
import { figure, listOf, moment, percent, plural } from '../ui/format.ts';
import { agendaWords } from './agenda.ts';
import type { Messages } from './load.ts';

const ballots = (count: number): string => plural(count, 'Stimmzettel', 'Stimmzettel');
const seats = (count: number): string => plural(count, 'Sitz', 'Sitze');

const noAnswer = {
  title: 'Die Relays antworten nicht richtig',
  text: 'Die Relays, die Server für Abstimmungen, Versammlungen und Auslosungen, sind ausgelastet, oder ihre Antwort hat die Prüfung dieser Seite nicht bestanden.',
};

const origin = {
  label: 'Ihr Abstimmungslink oder der Ergebnislink',
  hint: 'Er bleibt auf diesem Gerät.',
  compare: 'Vergleichen',
  invalid: 'Dieser Link lässt sich nicht vergleichen',
  network: 'Netzwerk-ID',
  poll: 'Abstimmungs-ID',
  organiser: 'ID der Wahlleitung',
  same: (name: string): string => `${name}, wie in Ihrem Link`,
  inRecord: (name: string): string => `${name} im Nachweis`,
  inLink: (name: string): string => `${name} in Ihrem Link`,
};

const messages: Messages = {
  commonWords: {
    language: 'Sprache',
    provenance: 'Diese Seite ist maschinell übersetzt.',
    cancel: 'Abbrechen',
    steps: { done: 'erledigt', now: 'läuft', later: 'folgt' },
  },
  voterWords: {
    welcome: {
      context: 'Sie sind zur Abstimmung eingeladen',
      summary: (questions, closesAt) =>
        `${plural(questions, 'Frage', 'Fragen')}. Die Abstimmung endet am ${moment(closesAt)}.`,
      quorum: (count) => `Das Ergebnis gilt nur, wenn mindestens ${figure(count)} abstimmen.`,
      start: 'Beginnen',
    },
    privacy: {
      title: 'Wer Ihre Stimme sehen kann',
      secrecy:
        'Niemand kann sehen, wie Sie abstimmen, außer wenn mindestens ein Drittel der Relays (die Server dieser Abstimmung) gemeinsam betrügt oder das Ergebnis es verrät.',
      promise: {
        issued:
          'Die Wahlleitung hat Ihren Link erstellt und könnte daher sehen, ob Sie abgestimmt haben, oder an Ihrer Stelle abstimmen.',
        made: 'Dieses Gerät hat Ihren Schlüssel erzeugt, daher kann die Wahlleitung nicht damit abstimmen und sieht nur, wie viele abgestimmt haben.',
        moved:
          'Wenn Sie diesen Schlüssel selbst erzeugt haben, kann niemand sonst damit abstimmen; wer ihn Ihnen geschickt hat, könnte es.',
      },
      few: (size: number): string =>
        `Sie stimmen in einer Gruppe von nur ${figure(size)} ab, daher können Beteiligung und Ergebnis Sie verraten.`,
      more: 'Mehr zum Wahlgeheimnis',
      points: [
        'Ihr Stimmzettel trägt keinen Namen und wird verschlossen, bevor er dieses Gerät verlässt. Nach dem Ende mischen die Relays alle Stimmzettel und öffnen sie erst dann.',
        'Wenn sehr wenige abstimmen oder alle gleich, zeigt das Ergebnis selbst, wie sie gestimmt haben.',
        'Geben Sie Ihren Link nicht weiter, und stimmen Sie nur auf einem Gerät ab. Wer zweimal abstimmt, verrät, wessen Link es ist.',
      ],
    },
    question: {
      position: (number, of) => `Frage ${number} von ${of}`,
      yesNo: ['Ja', 'Nein', 'Enthaltung'],
      chooseOne: 'Wählen Sie eine Antwort.',
      chooseUpTo: (max) => `Wählen Sie bis zu ${max}.`,
      chosen: (count, max) =>
        `${count} von ${max} gewählt.${count === max ? ' Entfernen Sie erst ein Häkchen, um etwas anderes zu wählen.' : ''}`,
      seats: (count) => (count > 1 ? ` Es werden ${count} gewählt.` : ''),
      shuffled: ' Alle sehen die Optionen in zufälliger Reihenfolge.',
      about: (name) => `Über ${name}`,
      clear: 'Antwort löschen',
      back: 'Zurück',
      next: 'Weiter',
      review: 'Prüfen',
    },
    ranking: {
      how: 'Wählen Sie der Reihe nach, die liebste Option zuerst. Sie können beliebig viele einordnen.',
      unrankedMeans: {
        irv: 'Spätere Plätze schaden früheren nie.',
        stv: 'Spätere Plätze schaden früheren nie.',
        schulze: 'Was Sie auslassen, teilt sich den letzten Platz.',
        schulzeSkipUnranked: 'Auslassen heißt, dass Sie dazu keine Meinung haben.',
      },
      ranked: 'Ihre Rangfolge',
      empty: 'Noch nichts eingeordnet.',
      unranked: 'Nicht eingeordnet',
      add: (name) => `${name} einordnen`,
      up: (name) => `${name} nach oben`,
      down: (name) => `${name} nach unten`,
      remove: (name) => `${name} entfernen`,
      equal: 'Gleichauf mit der Option darüber',
      equalNamed: (name) => `${name}: gleichauf mit der Option darüber`,
      placed: (name, rank) => (rank ? `${name} steht auf Platz ${rank}.` : `${name} ist nicht eingeordnet.`),
    },
    text: {
      label: 'Ihre Antwort',
      warning: 'Ihr Text wird mit dem Ergebnis veröffentlicht. Inhalt oder Stil könnten Sie verraten.',
      room: (left) =>
        left < 0 ? `Etwa ${figure(-left)} Zeichen zu lang.` : `Platz für noch etwa ${figure(left)} Zeichen.`,
      refused: 'Diese Antwort ist nicht möglich',
    },
    review: {
      title: 'Prüfen Sie Ihre Antworten',
      notCast: 'Sie haben noch nicht abgestimmt.',
      blanks: (count, of) =>
        count === of
          ? 'Ihr Stimmzettel ist leer. Sie können ihn trotzdem abgeben.'
          : `Sie haben ${plural(count, 'Frage', 'Fragen')} offengelassen. Sie können trotzdem abstimmen.`,
      blank: 'Offengelassen',
      unranked: (count) => `${plural(count, 'Option', 'Optionen')} nicht eingeordnet`,
      change: 'Ändern',
      changeNamed: (number) => `Antwort auf Frage ${number} ändern`,
      final: 'Eine abgegebene Stimme lässt sich nicht ändern. Geben Sie sie nur auf diesem Gerät ab.',
      cast: 'Stimme abgeben',
      refused: 'Ihre Stimme wurde nicht abgegeben',
    },
    sending: {
      title: 'Ihre Stimme wird gesendet',
      notYet: 'Sie ist noch nicht erfasst. Lassen Sie diese Seite offen.',
      steps: ['Stimmzettel vorbereiten', 'Anonym senden', 'Prüfen, ob er erfasst ist'],
      usual: 'Das dauert meist weniger als eine Minute.',
      again: (attempts) =>
        `Es dauert länger als üblich, daher wurde Ihr Stimmzettel ${figure(attempts)}-mal gesendet. Er zählt nur einmal.`,
      saved:
        'Ihr Stimmzettel ist in diesem Browser gespeichert. Wenn Sie gehen müssen, öffnen Sie Ihren Link vor dem Ende hier wieder. Stimmen Sie nicht auf einem anderen Gerät ab.',
      fewRelays: (relays) =>
        `Anonymes Senden braucht drei Relays, und diese Seite erreicht ${relays || 'keines'}. Sie sendet Ihren Stimmzettel, sobald es geht.`,
      closing: 'Die Abstimmung ist gerade zu Ende. Diese Seite prüft, ob Ihr Stimmzettel rechtzeitig ankam.',
    },
    recorded: {
      title: 'Ihre Stimme ist erfasst',
      text: 'Diese Seite hat Ihren Stimmzettel im Nachweis der Abstimmung gefunden und geprüft. Er zählt einmal und lässt sich nicht ändern.',
      earlier:
        'Er wurde früher in diesem Browser oder in einem anderen Tab abgegeben. Später gewählte Antworten zählen nicht.',
      stay: 'Das Ergebnis erscheint nach dem Ende hier. Sie können Ihren Link später wieder öffnen. Wenn Sie noch etwas bleiben, ist schwerer zu erkennen, welcher Stimmzettel Ihrer ist.',
    },
    traced: {
      title: 'Mit diesem Link wurde zweimal abgestimmt',
      text: 'Nur die erste Stimme zählt. Die Wahlleitung kann nun sehen, wessen Link es ist, aber nicht, wie gestimmt wurde. Wenn Sie es nicht waren, sagen Sie es der Wahlleitung: Jemand anderes hat Ihren Link.',
    },
    elsewhere: {
      title: 'Mit diesem Link wurde schon abgestimmt',
      text: 'Der Nachweis enthält einen Stimmzettel Ihres Links, der nicht aus diesem Browser stammt. Er zählt, und kein weiterer.',
      ifYou:
        'Wenn Sie auf einem anderen Gerät oder in einem anderen Browser abgestimmt oder seither die Browserdaten gelöscht haben, ist alles in Ordnung.',
      ifNot: 'Wenn nicht, hat jemand Ihren Link benutzt. Sagen Sie es der Wahlleitung.',
    },
    scheduled: {
      title: 'Die Abstimmung hat noch nicht begonnen',
      text: (opensAt) =>
        `Sie beginnt am ${moment(opensAt)}. Kommen Sie dann wieder, oder lassen Sie diese Seite offen.`,
    },
    outsider: {
      title: 'Dieser Link kann hier nicht abstimmen',
      text: 'Er steht nicht auf der Liste der Stimmberechtigten. Prüfen Sie, ob Sie den ganzen Link kopiert haben, oder fragen Sie die Wahlleitung.',
    },
    late: {
      title: 'Die Abstimmung ist beendet',
      text: 'Es ist zu spät zum Abstimmen. Von diesem Link ist keine Stimme erfasst.',
    },
    cancelled: {
      title: 'Diese Abstimmung wurde abgesagt',
      text: 'Die Wahlleitung hat sie abgesagt. Kein Stimmzettel wird geöffnet oder gezählt.',
    },
    missed: {
      title: 'Ihre Stimme wurde nicht gezählt',
      text: 'Die Abstimmung endete, bevor Ihr Stimmzettel erfasst war.',
    },
    details: {
      receipt: 'Quittung',
      poll: 'Technische Angaben',
      note: 'Mit dem Code finden Sie Ihren Stimmzettel im Nachweis. Er zeigt, dass Sie abgestimmt haben, aber nicht wie.',
      code: 'Quittungscode',
      position: 'Platz in der Liste des Rings',
      ring: 'Ring',
      height: 'Geprüft bei Block',
      ringSize: 'Ringgröße (unter so vielen sind Sie verborgen)',
      pollId: 'Abstimmungs-ID',
      network: 'Netzwerk-ID',
    },
  },
  resultWords: {
    turnout: {
      label: 'Beteiligung',
      voted: (voted, voters) =>
        `${figure(voted)} von ${figure(voters)} haben abgestimmt (${percent(voted, voters)})`,
      stage: ({ stage, opensAt, closesAt }) =>
        ({
          scheduled: `Die Abstimmung beginnt am ${moment(opensAt)} und endet am ${moment(closesAt)}.`,
          open: `Die Abstimmung läuft bis ${moment(closesAt)}.`,
          closing:
            'Die Abstimmung ist zu Ende. Die Relays sammeln die letzten rechtzeitig gesendeten Stimmzettel ein …',
          counting:
            'Die Abstimmung ist beendet, und die Relays zählen. Das Ergebnis erscheint hier von selbst.',
          closed: `Die Abstimmung endete am ${moment(closesAt)}.`,
          cancelled: `Die Wahlleitung hat diese Abstimmung am ${moment(closesAt)} abgesagt. Es gibt kein Ergebnis.`,
        })[stage],
      extended: ({ time, from, to }) =>
        `Am ${moment(time)} hat die Wahlleitung das Ende vom ${moment(from)} auf den ${moment(to)} verschoben.`,
      traced: (count) =>
        `${plural(count, 'Person hat', 'Personen haben')} zweimal abgestimmt. Es zählt jeweils nur die erste Stimme.`,
    },
    observer: {
      context: 'Beteiligung und Ergebnis',
      later: 'Das Ergebnis erscheint hier nach der Auszählung.',
    },
    tally: {
      steps: ['Stimmzettel mischen', 'Öffnen', 'Ergebnis veröffentlichen'],
      relays: (done, needed) => `${done} von ${needed} Relays`,
      how: 'So wird gezählt',
      explained: (needed) =>
        `${needed} Relays verschlüsseln und mischen die Stimmzettel nacheinander neu, sodass keines einen verfolgen kann. Dann entschlüsseln ${needed} Relays sie gemeinsam, denn keines hat den ganzen Schlüssel. Zu jedem Schritt gibt es einen Beweis, den Sie danach prüfen können.`,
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
    title: 'Ergebnis',
    counting: 'Die geöffneten Stimmzettel werden geladen und auf diesem Gerät gezählt …',
    failed: 'Die Stimmzettel konnten nicht gezählt werden',
    noBallots: 'Niemand hat abgestimmt, daher gibt es nichts zu zählen.',
    counted: (count, spoiled) =>
      `Dieses Gerät hat ${ballots(count)} gezählt. ${spoiled ? `Davon ungültig: ${figure(spoiled)}. Sie zählen bei keiner Frage.` : 'Keiner war ungültig.'}`,
    methods: {
      plurality: 'Meiste Stimmen',
      approval: 'Meiste Zustimmung',
      irv: 'Integrierte Stichwahl',
      stv: 'Übertragbare Einzelstimme (schottische Regeln)',
      schulze: 'Schulze-Methode, Ausgelassenes zuletzt',
      schulzeSkipUnranked: 'Schulze-Methode, Ausgelassenes ohne Meinung',
    },
    rule: ({ needs, share: [part, whole], abstentions }) =>
      `Zur Annahme braucht Ja ${needs === 'atLeast' ? 'mindestens' : 'mehr als'} ${part}/${whole} ${abstentions === 'ignored' ? 'der Ja- und Nein-Stimmen. Enthaltungen zählen für keine Seite.' : 'aller Stimmzettel. Enthaltungen und leere Antworten zählen dagegen.'}`,
    passed: 'Angenommen',
    rejected: 'Nicht angenommen',
    margin: ({ yes, of, needed }) =>
      `${figure(yes)} von ${figure(of)} stimmten mit Ja, nötig waren ${figure(needed)}.`,
    quorum: {
      reached: (needed) => `Das Quorum (${ballots(needed)}) wurde erreicht.`,
      title: 'Zu wenige haben abgestimmt, daher ist nichts beschlossen',
      missed: (needed) => `Das Quorum betrug ${ballots(needed)}.`,
    },
    keep: {
      title: 'Ergebnis aufbewahren',
      print: 'Für das Protokoll drucken',
      download: (format) => `${format} herunterladen`,
      blt: (question) => `BLT herunterladen, Frage ${question}`,
      failed: 'Das Ergebnis wurde nicht gespeichert',
      verified:
        'Das Gerät, das dieses Blatt erstellt hat, hat den Nachweis der Abstimmung geprüft, und er hat jede Prüfung bestanden. Alle können ihn erneut prüfen.',
      unverified:
        'Das Gerät, das dieses Blatt erstellt hat, hat die von den Relays geöffneten Stimmzettel gezählt, den Nachweis aber nicht geprüft.',
      signature: 'Für das Protokoll',
    },
    yesNoMethod: 'Enthaltungen zählen für keine Seite',
    summary: (method, count, blank) =>
      `${method}${count > 1 ? `, ${count} Plätze` : ''}. Ohne Antwort: ${figure(blank)}.`,
    winners: (names) => `Gewählt: ${listOf(names)}`,
    decided: (name) => `Die Antwort ist ${name}`,
    level: 'Ja und Nein liegen gleichauf',
    noWinner: 'Niemand ist gewählt',
    unfilled: (count) => `${plural(count, 'Platz blieb', 'Plätze blieben')} mangels Stimmen frei.`,
    winner: 'Gewählt',
    option: 'Option',
    totals: {
      chart: 'Stimmen',
      table: 'Tabelle der Stimmen',
      votes: 'Stimmen',
      share: 'Anteil',
      shareNote: 'Die Anteile beziehen sich auf die Stimmzettel, die diese Frage beantworten.',
    },
    stages: {
      pick: 'Runde im Diagramm',
      chart: (stage) => `Stimmen in Runde ${stage}`,
      table: 'Runden der Auszählung',
      stage: (stage) => `Runde ${stage}`,
      firstPreferences: 'Erstpräferenzen',
      exclude: (name) => `${name} scheidet aus`,
      surplus: (name) => `Überschuss von ${name}`,
      quota: (quota) =>
        `Die Quote, mit der eine Option gewählt ist, beträgt ${figure(quota)}. Die Linie zeigt sie.`,
      elected: 'Gewählt',
      excluded: 'Ausgeschieden',
      nonTransferable: 'Nicht übertragbar',
    },
    schulze: {
      chart: 'Endgültige Rangfolge, mit den gewonnenen Paarvergleichen',
      wins: (wins, of) => `${wins} von ${of}`,
      pairwise: 'Stimmen, die die Zeile der Spalte vorziehen',
      paths: 'Stärkste Wege von der Zeile zur Spalte',
      pathsSummary: 'So entstand die Rangfolge',
      pathsNote: 'Die stärksten Ketten von Siegen entscheiden, auch wenn die Vorlieben im Kreis laufen.',
      wonContest: 'vorn',
    },
    ties: {
      title: 'Gleichstände',
      lots: {
        before: 'Das Los entschied ',
        round: (round) => `Runde ${round} des Zufallsgebers`,
        seats: 'ein gemeinsam erzeugter Zufallswert der Sitze',
        after: '. Niemand kannte den Wert, bevor die Stimmzettel feststanden.',
      },
      told: ({ purpose, stage, resolution }, tied, chosen) =>
        `Gleichstand zwischen ${listOf(tied)}${typeof stage === 'number' ? ` vor Runde ${stage + 1}` : ''}. ${resolution.type === 'lot' ? 'Nach dem Los' : `Nach den Stimmen in Runde ${resolution.stage + 1}`} ${
          {
            seat: 'gewählt',
            exclusion: chosen.length > 1 ? 'weiter gleichauf zuletzt' : 'ausgeschieden',
            surplus: chosen.length > 1 ? 'weiter gleichauf vorn' : 'zuerst übertragen',
            ranking: 'in dieser Folge',
          }[purpose]
        }: ${chosen.join(', ')}.`,
    },
    texts: {
      summary: (count, blank) =>
        `${plural(count, 'schriftliche Antwort', 'schriftliche Antworten')}. Ohne Antwort: ${figure(blank)}.`,
      more: (left) => `Mehr zeigen (noch ${figure(left)})`,
    },
  },
  problemWords: {
    loading: { title: 'Ihr Link wird geöffnet', text: 'Die Seite lädt und fragt die Relays …' },
    passing: {
      unreachable: {
        title: 'Die Relays sind nicht erreichbar',
        text: 'Die Relays sind die Server für Abstimmungen, Versammlungen und Auslosungen. Prüfen Sie, ob Sie online sind.',
      },
      stale: {
        title: 'Die Relays sind im Rückstand',
        text: 'Die Relays, die Server für Abstimmungen, Versammlungen und Auslosungen, stocken, oder die Uhr dieses Geräts geht falsch.',
      },
      busy: noAnswer,
      malformed: noAnswer,
      'false-answer': noAnswer,
    },
    lasting: {
      'invalid-link': {
        title: 'Dieser Link ist beschädigt',
        text: 'Ein Teil fehlt oder ist verändert. Kopieren Sie den ganzen Link aus Ihrer Nachricht, oder bitten Sie die Wahlleitung, ihn erneut zu senden.',
      },
      'wrong-network': {
        title: 'Dieser Link gehört nicht zu dieser Website',
        text: 'Er ist für ein anderes Netzwerk bestimmt oder wurde verändert. Prüfen Sie, ob er vollständig ist, oder fragen Sie den Absender.',
      },
      'no-poll': {
        title: 'Diese Abstimmung gibt es nicht',
        text: 'Der Link wurde vielleicht verändert, oder die Abstimmung ist noch nicht veröffentlicht. Fragen Sie die Wahlleitung.',
      },
      'no-room': {
        title: 'Diese Versammlung gibt es nicht',
        text: 'Der Link wurde vielleicht verändert, oder die Versammlung ist noch nicht eröffnet. Fragen Sie den Vorsitz.',
      },
      'no-register': {
        title: 'Diese Mitgliederliste gibt es nicht',
        text: 'Der Link wurde vielleicht verändert, oder die Liste ist noch nicht veröffentlicht. Fragen Sie die Wahlleitung.',
      },
      'no-draw': {
        title: 'Diese Auslosung gibt es nicht',
        text: 'Die Relays kennen keine Auslosung mit genau diesen Namen und Bedingungen. Verlassen Sie sich nicht darauf, und fragen Sie die Leitung.',
      },
      'no-storage': {
        title: 'Dieser Browser kann nichts speichern',
        text: 'Ostraka muss Ihre Eingaben vor dem Senden auf diesem Gerät speichern. Erlauben Sie das dieser Website, verlassen Sie den privaten Modus oder nehmen Sie einen anderen Browser. Die Adresse muss mit https beginnen.',
      },
    },
    noAnswer,
    unexpected: {
      title: 'Etwas ist schiefgegangen',
      text: 'Laden Sie die Seite neu. Ein abgegebener Stimmzettel geht nicht verloren und zählt nicht doppelt.',
    },
    retrying: 'Diese Seite versucht es von selbst weiter.',
    reload: 'Seite neu laden',
    details: 'Technische Angaben',
  },
  roomWords: {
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
      withdrawn: 'Der Vorsitz hat dies zurückgezogen. Es wurde nicht abgestimmt.',
      lapsed: 'Kein Ergebnis: Der Vorsitz ist weitergegangen.',
    },
    signed: (signers, count) => `Von ${signers} der ${count} Sitze unterzeichnet`,
    needed: (quorum) => `Nötig sind\u00A0${quorum}.`,
    missing: (count) => `Von ${plural(count, 'Sitz', 'Sitzen')} fehlt der Stimmzettel.`,
    lot: { drawn: 'Ausgelost', rest: 'Die Übrigen, in der gezogenen Reihenfolge' },
    countdown: { name: 'Restzeit', after: 'zum Abstimmen' },
    floor: {
      name: 'Aktueller Punkt',
      gathering: {
        title: 'Jetzt anmelden',
        text: 'Öffnen Sie Ihren persönlichen Link, und lassen Sie die Seite offen.',
      },
      seating: { title: 'Die Sitze werden vergeben', text: 'Die Geräte der Mitglieder verbinden sich …' },
      stalled: {
        title: 'Die Sitzvergabe ist nicht fertig',
        text: (quorum, count) =>
          `${quorum} der ${count} Sitze müssen ihre Seite offen und verbunden haben. Der Vorsitz kann die Anwesenheit feststellen und die Sitze neu vergeben.`,
      },
      ready: { title: 'Die Sitze sind vergeben', text: 'Der Vorsitz ruft den nächsten Punkt auf.' },
      counting: 'Die Abstimmung ist beendet. Die Sitze zählen …',
      drawing: 'Die Sitze losen …',
      slow: 'Das dauert länger als üblich. Vielleicht ist ein Relay ausgefallen, oder zu viele sind gegangen. Lassen Sie Ihre Seiten offen.',
      overdue: {
        title: 'Dieser Punkt hat kein Ergebnis',
        text: (quorum, count) =>
          `Nötig sind ${quorum} der ${count} Sitze und funktionierende Relays. Der Vorsitz kann ihn erneut aufrufen oder die Sitze unter den Anwesenden neu vergeben.`,
      },
      ended: { title: 'Die Versammlung ist beendet', text: 'Alle Ergebnisse stehen im Protokoll.' },
    },
    presence: {
      name: 'Wer da ist',
      checkedIn: (present, members) => `${figure(present)} von ${figure(members)} angemeldet`,
      seated: (count, members) => `${count} von ${figure(members)} mit Sitz`,
      quorum: (quorum) => `${quorum} müssen bleiben, damit es weitergeht.`,
      atQuorum:
        'Nur so viele nahmen an der letzten Abstimmung teil. Vergeben Sie die Sitze neu, bevor noch jemand geht.',
      tooFew: (least, present) =>
        `Zu wenige: Nötig sind mindestens ${least} Mitglieder, es fehlen noch ${least - present}.`,
      called: 'Der Vorsitz stellt die Anwesenheit fest. Offene Seiten antworten von selbst.',
      answered: (answered, count, quorum) =>
        `${answered} der ${count} Sitze haben geantwortet, nötig sind ${quorum}.${answered < quorum ? ' Bleibt es dabei, müssen die Sitze neu vergeben werden.' : ''}`,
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
  },
  memberWords: {
    keepOpen:
      'Lassen Sie diese Seite während der ganzen Versammlung offen und den Bildschirm an. Ihr Gerät hilft beim Zählen.',
    you: (member) => `Sie sind Mitglied ${member + 1}.`,
    privacy: {
      title: 'Wer Ihre Stimme sehen kann',
      points: [
        'Ihr Stimmzettel trägt keinen Namen. Er wird auf diesem Gerät verschlossen und mit allen anderen gemischt, bevor die Geräte der Mitglieder sie gemeinsam öffnen.',
        'Wenn wenige abstimmen oder alle gleich, zeigt das Ergebnis selbst, wie sie gestimmt haben.',
        'Der Vorsitz hat Ihren Link erstellt und könnte sich damit anmelden und an Ihrer Stelle abstimmen. Diese Seite zeigt, wenn ein anderes Gerät Ihren Sitz hat.',
        'Geben Sie Ihren Link nicht weiter. Alle sehen, welche Mitgliedsnummern anwesend sind.',
      ],
    },
    checkingIn: {
      title: 'Sie werden angemeldet',
      text: 'Der Vorsitz erfährt, dass Sie da sind …',
      slow: 'Die Relays haben noch nicht bestätigt. Diese Seite versucht es weiter. Wenn sich nichts ändert, prüfen Sie Ihre Verbindung und sagen Sie es dem Vorsitz.',
      refused: 'Sie konnten nicht angemeldet werden',
      advice: 'Sagen Sie es dem Vorsitz. Diese Seite versucht es weiter.',
    },
    present: {
      title: 'Sie sind angemeldet',
      text: 'Der Vorsitz vergibt die Sitze, wenn alle da sind.',
      count: (present, least) =>
        `${plural(present, 'Mitglied ist', 'Mitglieder sind')} angemeldet.${present < least ? ` Nötig sind mindestens ${least}.` : ''}`,
    },
    late: {
      title: 'Sie warten auf einen Sitz',
      text: 'Die Sitze wurden ohne Sie vergeben. Nach der nächsten Vergabe können Sie abstimmen, und der Vorsitz sieht, dass Sie warten. Bis dahin können Sie zusehen.',
    },
    seatElsewhere: {
      title: 'Ihr Sitz ist auf einem anderen Gerät',
      text: 'Stimmen Sie dort ab. Um es hier zu tun, schließen Sie jene Seite und bitten Sie den Vorsitz, die Sitze neu zu vergeben. Wenn Sie es nicht waren, sagen Sie es sofort dem Vorsitz: Jemand anderes hat Ihren Link.',
    },
    elsewhere: {
      title: 'Sie sind auf einem anderen Gerät angemeldet',
      text: 'Nur ein Gerät kann Ihren Sitz haben. Wenn das andere nicht Ihres ist, hat jemand Ihren Link: Sagen Sie es dem Vorsitz.',
      takeOver: 'Stattdessen dieses Gerät nehmen',
      spent:
        'Dieser Link hat zu oft das Gerät gewechselt. Schließen Sie die andere Seite, und bitten Sie den Vorsitz, die Anwesenheit festzustellen.',
    },
    displaced: {
      title: 'Diese Versammlung ist in einem anderen Tab offen',
      text: 'Ihr Sitz ist dorthin gewechselt. Stimmen Sie dort ab, oder holen Sie ihn zurück.',
      resume: 'Diesen Tab nehmen',
    },
    damaged: {
      title: 'Diese Seite kann Ihren Sitz nicht fortführen',
      text: 'Laden Sie sie neu. Hilft das nicht, öffnen Sie Ihren Link in einem anderen Browser und bitten Sie den Vorsitz, die Sitze neu zu vergeben.',
    },
    outsider: {
      title: 'Dieser Link steht nicht auf der Mitgliederliste',
      text: 'Prüfen Sie, ob Sie den ganzen Link kopiert haben, oder fragen Sie den Vorsitz.',
    },
    ended: 'Sie können diese Seite schließen.',
    seating: { title: 'Sie erhalten Ihren Sitz' },
    seated: { title: 'Sie haben einen Sitz', text: 'Der nächste Antrag erscheint hier von selbst.' },
    called: 'Der Vorsitz stellt die Anwesenheit fest, und diese Seite antwortet für Sie.',
    voting: {
      amends: 'Er ändert:',
      none: 'Noch nichts gewählt',
      blank: 'Wenn Sie nichts wählen, wird ein leerer Stimmzettel abgegeben. Lassen Sie diese Seite offen.',
      saving: 'Ihre Wahl wird gespeichert …',
      saved: 'Ihre Wahl ist gespeichert',
      change:
        'Sie wird nach Ablauf der Zeit abgegeben und lässt sich bis dahin ändern. Lassen Sie diese Seite offen.',
      refused: 'Diese Änderung wurde nicht gespeichert, die vorige Wahl gilt',
      tooLate: 'Ihre letzte Änderung kam nach dem Ende und zählt nicht.',
    },
    counting: {
      title: 'Die Stimmen werden gezählt',
      steps: [
        'Alle Stimmzettel mischen',
        'Sich auf die Stimmzettel einigen',
        'Öffnen und zählen',
        'Ergebnis unterzeichnen',
      ],
      again: (route) =>
        `Die Stimmzettel kamen nicht durch, daher versuchen alle Sitze einen anderen Weg (Versuch ${route}).`,
      failed: {
        title: 'Die Stimmzettel kamen nicht durch',
        text: 'Jeder Weg über die Relays ist gescheitert, oder zu wenige Sitze haben gesendet. Der Vorsitz kann den Antrag erneut stellen oder die Sitze neu vergeben.',
      },
    },
    next: 'Lassen Sie diese Seite offen. Der nächste Punkt erscheint hier von selbst.',
    drawing: 'Es wird gelost',
    drawn: 'Das Los ist gezogen',
    noResult: 'Es gibt kein Ergebnis',
    withdrawn: 'Der Antrag wurde zurückgezogen',
    counted: {
      title: 'Ihr Stimmzettel wurde gezählt',
      text: 'Dieses Gerät hat ihn unter denen gefunden, auf die sich die Sitze geeinigt haben.',
      blank: 'Ihr leerer Stimmzettel wurde gezählt',
    },
    leftOut: {
      title: 'Ihr Stimmzettel fehlt',
      text: 'Er erreichte die anderen Sitze nicht rechtzeitig und ist nicht in diesem Ergebnis. Das kann bei gesperrtem Bildschirm oder Verbindungsabbruch geschehen. Sagen Sie es dem Vorsitz, der den Antrag erneut stellen kann.',
    },
    traced: {
      title: 'Jemand hat zweimal abgestimmt',
      text: (members) =>
        `Dieses Gerät sah zwei verschiedene Stimmzettel von ${listOf(members)}. Ein Sitz zählt nie mehr als einmal. Sagen Sie es dem Vorsitz.`,
    },
    links: {
      summary: (direct, relayed, others) =>
        `Mit ${direct + relayed} von ${others} anderen Sitzen verbunden: ${direct} direkt, ${relayed} über ein Relay.`,
      lost: {
        title: 'Zu wenige Sitze sind verbunden',
        text: (reached, quorum) =>
          `Nötig sind ${quorum} Sitze, und dieses Gerät zählt ${reached}, Ihren eingeschlossen. Prüfen Sie Ihre Verbindung. Wenn Leute gegangen sind, bitten Sie den Vorsitz, die Sitze neu zu vergeben.`,
      },
    },
    leave: {
      summary: 'Ihr Wahlgeheimnis',
      label: 'Meinen Link auf diesem Gerät vergessen',
      question: 'Gehen und den Link vergessen?',
      text: 'Dieses Gerät sieht dann nur zu, und Ihr Sitz fehlt, bis Sie Ihren Link hier wieder öffnen.',
      yes: 'Gehen',
    },
    details: {
      note: 'Stimmzettel tragen eine Ringsignatur und sind mit einem gemeinsamen Schlüssel der Sitze verschlüsselt. Sie laufen als ein Stapel durch eine Kaskade von Relays. Ein Relay kann eine Verbindung, die es trägt, nicht lesen.',
      code: 'Prüfsumme Ihres verschlossenen Stimmzettels',
      carrier: 'Kaskade, die den Stapel trug',
      kinds: { direct: 'direkt (WebRTC)', circuit: 'über ein Relay', none: 'nicht verbunden' },
    },
  },
  projectorWords: {
    join: {
      name: 'QR-Code des öffentlichen Links',
      caption: 'Scannen zum Teilnehmen oder Zusehen',
      ended: 'Scannen für die Ergebnisse',
    },
    fullScreen: 'Vollbild',
    member: {
      title: 'Sind Sie Mitglied?',
      label: 'Ihr persönlicher Link',
      hint: 'Sie haben ihn vom Vorsitz. Öffnen Sie ihn, oder fügen Sie ihn hier ein. Ohne ihn können Sie nur zusehen.',
      join: 'Teilnehmen',
      invalid: 'Dieser Link passt nicht zu dieser Versammlung',
    },
  },
  recordWords: {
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
      what: 'Der Nachweis einer Abstimmung zeigt jeden Schritt von der Liste der Stimmberechtigten bis zum Ergebnis. Das Protokoll einer Versammlung enthält jedes Ergebnis mit seinen Signaturen. Diese Seite prüft beides und zählt neu.',
      where:
        'Sie finden die Datei unter dem Ergebnis. Sie bleibt auf diesem Gerät, und die Prüfung geht auch offline.',
      choose: 'Nachweis oder Protokoll wählen',
      another: 'Andere Datei wählen',
      drop: 'oder die Datei hier ablegen',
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
    closed: (closedAt, planned) =>
      closedAt < planned
        ? `Die Wahlleitung hat die Abstimmung vorzeitig beendet, am ${moment(closedAt)}. Geplant war der ${moment(planned)}.`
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
              'Die Stimmzettel wurden richtig geöffnet, und dieses Gerät hat sie neu gezählt.',
            ]),
      ],
      how: 'Wie geprüft wurde',
      technical: (count, shuffles) =>
        `Dieses Gerät prüfte die Schlüssel des Netzwerks, das Siegel des Blocks, die signierten Anweisungen der Wahlleitung, die Schlusserklärung des Quorums, die Zufallsrunde für die Lose und jeden Schlüssel der Liste${count === 0 ? '' : `; Ringsignatur und Verschlüsselungsbeweis jedes Stimmzettels; ${plural(shuffles, 'Mischbeweis', 'Mischbeweise')}; und die Entschlüsselungsbeweise`}.`,
      limits: 'Ein Nachweis kann nicht zeigen, dass die Wahlleitung die Links den richtigen Leuten gab.',
    },
    unfinished: 'Das ließ sich nicht abschließen',
    failed: {
      title: 'Diese Datei besteht die Prüfung nicht',
      step: (step) => `Gescheiterter Schritt: ${step}`,
      advice:
        'Die Datei ist beschädigt oder verändert, oder die Auszählung ist falsch. Laden Sie sie erneut herunter. Scheitert auch das, verlassen Sie sich nicht auf das Ergebnis und sagen Sie es der Wahlleitung.',
      formatAdvice:
        'Wählen Sie den heruntergeladenen Nachweis oder das Protokoll, unverändert. Der Name endet auf .ostraka.',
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
  },
  minutesWords: {
    panel: {
      title: 'Protokoll',
      why: 'Die Protokolldatei enthält jedes Ergebnis mit seinen Signaturen und keine Namen außer denen einer Auslosung. Alle können sie prüfen, auch offline.',
      named: 'Die lesbare Fassung nennt auch, wer einen Sitz hatte.',
      download: 'Protokoll herunterladen',
      readable: 'Lesbare Fassung herunterladen',
      check: 'Gespeichertes Protokoll prüfen',
      failed: 'Das Protokoll wurde nicht gespeichert',
    },
    span: ({ room, time }) =>
      `Eröffnet am ${moment(room.openedAt)}, mit ${figure(room.members)} Mitgliedern auf der Liste. ${room.isAdjourned ? 'Die Versammlung ist beendet.' : `Am ${moment(time)} lief sie noch, es kann also weitere Punkte geben.`}`,
    empty: 'Es wurden keine Sitze vergeben.',
    copy: 'Diese Fassung dient dem Lesen und beweist nichts. Die Zertifikate stehen in der Protokolldatei, deren Name auf .ostraka endet.',
    passed: 'Das Protokoll besteht jede Prüfung',
    checked: ({ agenda }) => [
      'Die Relays haben diese Versammlung lückenlos festgehalten.',
      'Alle mit Sitz standen auf der Liste und waren angemeldet.',
      `Genug Sitze haben jedes Ergebnis unterzeichnet (${agenda.filter((item) => item.result).length}), und dieses Gerät hat jeden Antrag neu gezählt.`,
    ],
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
  },
  registerWords: {
    invited: {
      context: 'Sie sind eingeladen',
      text: 'Dieser Link gilt einmal. Damit erzeugt dieses Gerät Ihren Schlüssel, den niemand sonst erhält. Nehmen Sie das Gerät und den Browser, mit denen Sie abstimmen möchten.',
      enrol: 'Meinen Schlüssel erzeugen',
      busy: 'Ihr Schlüssel wird eingetragen …',
      failed: 'Ihr Schlüssel ist noch nicht eingetragen',
    },
    used: {
      title: 'Diese Einladung wurde schon benutzt',
      text: 'Wenn Sie das waren, stimmen Sie auf jenem Gerät ab, oder öffnen Sie die dort gespeicherte Kopie Ihres Schlüssels. Wenn nicht, oder wenn der Schlüssel verloren ist, bitten Sie die Wahlleitung um eine neue Einladung.',
      label: 'Der Link in Ihrem gespeicherten Schlüssel',
      hint: 'Er bleibt auf diesem Gerät.',
      open: 'Diesen Schlüssel benutzen',
    },
    key: {
      urge: 'Speichern Sie eine Kopie Ihres Schlüssels',
      summary: 'Schlüssel speichern oder übertragen',
      text: 'Ihr Schlüssel liegt nur in diesem Browser, der ihn vergessen kann. Eine Kopie holt ihn zurück oder bringt ihn auf ein anderes Gerät. Wer sie hat, kann an Ihrer Stelle abstimmen. Geben Sie jede Stimme nur auf einem Gerät ab.',
      download: 'Schlüssel herunterladen',
      show: 'Code für mein anderes Gerät zeigen',
      code: 'QR-Code Ihres Schlüssels',
      file: (title) =>
        `Ihr Schlüssel für „${title}“. Öffnen Sie diesen Link zum Abstimmen, und zeigen Sie ihn niemandem:`,
    },
    waiting: {
      title: 'Noch gibt es nichts abzustimmen',
      text: 'Ihr Link ist bereit. Jede Abstimmung und jeder Antrag erscheint hier von selbst.',
    },
    outsider:
      'Sie standen nicht auf der Liste, als diese Abstimmung erstellt wurde. Ihr Link oder Schlüssel ist vielleicht jünger als sie oder wurde ersetzt. Fragen Sie die Wahlleitung.',
    polls: 'Alle Abstimmungen',
    stages: {
      scheduled: 'Noch nicht offen',
      open: 'Offen',
      closing: 'Wird gezählt',
      counting: 'Wird gezählt',
      closed: 'Ergebnis',
      cancelled: 'Abgesagt',
    },
    proxies: {
      summary: 'Auch für jemand anderen abstimmen',
      label: 'Der persönliche Link dieser Person',
      hint: 'Nur mit Vollmacht. Jeder Link hat einen eigenen Stimmzettel, und die Person darf nicht auch selbst damit abstimmen.',
      add: 'Stimme hinzufügen',
      invalid: 'Dieser Link lässt sich nicht hinzufügen',
      foreign: 'Er ist kein Abstimmungslink dieser Mitgliederliste.',
      invitation:
        'Das ist eine Einladung. Die Person muss ihren Schlüssel erzeugen und Ihnen dessen Kopie geben.',
      twice: 'Dieses Gerät hat den Link schon.',
      full: (most) => `Ein Gerät hält höchstens ${most} Vollmachten.`,
      whose: 'Wessen Stimme',
      own: 'Meine Stimme',
      other: (number) => `Vollmacht ${number}`,
      remove: (name) => `${name} entfernen`,
      states: {
        unused: 'nicht abgegeben',
        sending: 'noch nicht erfasst',
        recorded: 'erfasst',
        elsewhere: 'anderswo abgegeben',
        missed: 'nicht gezählt',
        outsider: 'nicht auf der Liste',
      },
    },
    leave: {
      label: 'Meinen Link auf diesem Gerät vergessen',
      question: 'Ihren Link vergessen?',
      text: 'Der öffentliche Link führt hier dann nicht mehr zu Ihren Stimmzetteln, und Vollmachten werden entfernt. Ihr eigener Link gilt weiter.',
      keyStays: 'Ihr Schlüssel bleibt in diesem Browser, bis Sie die Daten dieser Website löschen.',
      yes: 'Vergessen',
    },
    minutes: {
      why: 'Dieses Gerät prüft den Nachweis jeder ausgezählten Abstimmung und speichert alle mit einem lesbaren Protokoll in einer Zip-Datei.',
      download: 'Protokoll prüfen und herunterladen',
      busy: (done, of) => `Abstimmung ${done + 1} von ${of} wird geprüft …`,
    },
  },
};

export default messages;
