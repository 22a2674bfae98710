import { figure, listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const chairWords: Messages['chairWords'] = {
  choice: {
    name: 'Abstimmung oder Versammlung',
    poll: { title: 'Eine Abstimmung', text: 'Alle stimmen ab, wann es ihnen passt, bis zu einer Frist.' },
    meeting: {
      title: 'Eine Versammlung',
      text: 'Die Mitglieder kommen zusammen, und Sie rufen einen Punkt nach dem anderen auf.',
    },
  },
  editor: {
    title: 'Neue Versammlung',
    titleHint: 'Etwa „Jahreshauptversammlung“. Er ist öffentlich.',
    members: 'Wer eingeladen ist',
    newMembers: 'Eine neue Mitgliederliste',
    sameMembers: (title, count) => `„${title}“ (${plural(count, 'Mitglied', 'Mitglieder')})`,
    sameHint: 'Die Mitglieder nutzen die Links, die sie schon haben.',
    later:
      'Bis auf den Titel können Sie das alles später ändern. Als Nächstes bereiten Sie die Tagesordnung vor.',
    earlierRules:
      'Versammlungen brauchen Version 2 der Regeln des Netzwerks. Bitten Sie seine Betreiber um die Umstellung.',
    creating: 'Die Versammlung wird erstellt …',
    failed: 'Die Versammlung wurde nicht erstellt',
    create: 'Versammlung erstellen',
  },
  settings: {
    title: 'Ort, Vorsitz und Regeln',
    place: 'Ort',
    chair: 'Vorsitz',
    private: 'Fürs Protokoll. Die Relays können es nicht lesen.',
    quorum: 'Beschlussfähigkeit',
    quorumHint:
      'Wie viele Mitglieder anwesend sein müssen: eine Zahl oder ein Anteil wie 25 %. Leer lassen, wenn es keine Mindestzahl gibt.',
    weightQuorum: 'Beschlussfähigkeit nach Gewicht',
    maxProxies: 'Höchstzahl der Vollmachten pro Person',
    maxProxiesHint: 'Geben Sie 0 an, wenn Ihre Satzung keine erlaubt.',
    badProxies: (most) =>
      `Geben Sie die Höchstzahl der Vollmachten pro Person als Zahl von 0 bis ${most} an.`,
    long: (field, most) => `„${field}“ ist zu lang. Kürzen Sie die Angabe auf ${figure(most)} Zeichen.`,
    proxiesCount: 'Vertretene Mitglieder zählen für die Beschlussfähigkeit mit',
    save: 'Angaben speichern',
    saved: 'Gespeichert.',
    differs: {
      title: 'Die Versammlung hat die Liste und die Regeln aus diesem Browser noch nicht',
      text: 'Bis dahin kann sich nicht anmelden, wer hinzugefügt wurde oder einen neuen Link erhalten hat. Hat dieser Browser eine alte Sicherung, arbeiten Sie in dem mit der neuesten Liste weiter.',
      update: 'Versammlung aktualisieren',
    },
  },
  page: {
    context: 'Sie leiten diese Versammlung',
    loading: 'Die Versammlung wird geladen …',
    listGone:
      'Dieser Browser hat die Mitgliederliste nicht mehr. Sie können daher nur zusehen und das Protokoll speichern.',
    opening: {
      text: 'Verteilen Sie die Links, bereiten Sie die Tagesordnung vor, und tragen Sie die Vollmachten ein. Wenn die Ersten eintreffen, eröffnen Sie die Versammlung: Ab dann können sich die Mitglieder anmelden.',
      open: 'Versammlung eröffnen',
    },
    amend: 'Änderungsantrag dazu stellen',
    repeat: 'Erneut aufrufen',
    runoff: 'Stichwahl abhalten',
    hasten: (seconds) => `Vorzeitig beenden, in ${seconds} Sekunden`,
    withdraw: 'Zurückziehen',
    officials:
      'Senden Sie diesen Link an die Vertrauenspersonen. Sie müssen zustimmen, wenn die Abstimmung beendet, verlängert oder abgesagt werden soll.',
    end: {
      title: 'Ende der Versammlung',
      label: 'Versammlung schließen',
      question: 'Endgültig schließen?',
      yes: 'Schließen',
      text: 'Es lassen sich keine Punkte oder Vermerke mehr hinzufügen, und die Versammlung kann nicht wieder eröffnet werden. Ergebnisse und Protokoll bleiben.',
      barred: 'Sie können die Versammlung schließen, wenn nichts mehr läuft.',
    },
  },
  doubts: {
    title: 'Den Punkt trotzdem aufrufen?',
    inquorate: 'Die Versammlung ist nicht beschlussfähig. Das wird beim Ergebnis und im Protokoll stehen.',
    repeated: (item) =>
      `Punkt ${item} fragte dasselbe. Sind nur ein oder zwei Abstimmende andere, zeigen beide Ergebnisse zusammen, wie diese Mitglieder gestimmt haben. Alle erfahren das vor der Abstimmung.`,
    yes: 'Trotzdem aufrufen',
  },
  devices: {
    engine: 'Wer auszählt',
    relays: 'Die Relays',
    relaysHint: 'Handys dürfen sich sperren, und Mitglieder können kommen und gehen.',
    devices: 'Die Geräte der Mitglieder',
    devicesHint:
      'Nicht einmal der Betreiber der Relays kann eine Stimme lesen. Die Seite jedes Mitglieds muss offen bleiben.',
    connecting: 'Die Geräte der Mitglieder werden verbunden …',
    waitingFor: (names) =>
      `Warten auf ${listOf(names)}. Die Seite muss jeweils offen und der Bildschirm an sein.`,
    instead: 'Über die Relays abstimmen lassen',
    lost: {
      title: 'Zu wenige Geräte der Mitglieder sind verbunden',
      during:
        'Sie können diesen Punkt vielleicht nicht auszählen. Wenn Sie stattdessen über die Relays abstimmen lassen, stimmen alle noch einmal ab.',
      between: 'Den nächsten Punkt zählen die Relays aus, wenn Sie nichts anderes wählen.',
    },
  },
  agenda: {
    title: 'Tagesordnung',
    empty:
      'Noch ist nichts vorbereitet. Geben Sie unten einen Antrag oder eine Wahl ein, und fügen Sie den Punkt hinzu.',
    private:
      'Die Tagesordnung bleibt in diesem Browser und seinen Sicherungen. Ein Punkt wird öffentlich, wenn Sie ihn aufrufen.',
    add: 'Auf die Tagesordnung setzen',
    save: 'In der Tagesordnung speichern',
    takeUp: 'Behandeln',
    change: 'Ändern',
    up: 'Nach oben',
    remove: 'Entfernen',
    named: (action, title) => `${action}: ${title}`,
    done: (item) => `Als Punkt ${item} aufgerufen`,
    taken: (number) => `Das ist Nummer ${number} der Tagesordnung.`,
    putBack: 'Unverändert lassen',
    full: (most) => `Eine Tagesordnung hat höchstens ${figure(most)} Punkte.`,
    failed: 'Die Tagesordnung wurde nicht geändert',
  },
  business: {
    name: 'Nächster Punkt',
    kind: 'Art des Punkts',
    kinds: { motion: 'Antrag', election: 'Wahl', hands: 'Handzeichen', lot: 'Auslosung', note: 'Vermerk' },
    unopened: 'Sie können den Punkt aufrufen, sobald die Versammlung eröffnet ist.',
    unconnected: 'Sie können den Punkt aufrufen, sobald die Geräte verbunden sind.',
    underWay: 'Sie können den Punkt aufrufen, sobald der laufende abgeschlossen ist.',
  },
  motion: {
    label: 'Wortlaut des Antrags',
    election: 'Wer oder was zu wählen ist',
    hint: 'Der Wortlaut ist öffentlich.',
    empty: 'Geben Sie zuerst den Wortlaut ein.',
    usual: 'Antworten: Ja, Nein oder Enthaltung, mit einfacher Mehrheit',
    unusual: 'Antworten: andere Art oder Mehrheit',
    time: 'Zeit zum Abstimmen',
    put: 'Zur Abstimmung stellen',
    amends: (item) => `Er ändert Punkt ${item}:`,
    ownMotion: 'Als eigenen Antrag stellen',
  },
  hands: {
    outcome: 'Ergebnis',
    undeclared: 'Wählen Sie, ob der Antrag angenommen oder abgelehnt wurde.',
    counts: 'Falls Sie die Handzeichen gezählt haben',
    yes: 'Dafür',
    no: 'Dagegen',
    abstain: 'Enthaltungen',
    badCounts: 'Geben Sie „Dafür“ und „Dagegen“ als ganze Zahlen an, oder lassen Sie alle drei Felder leer.',
    outvoted: 'Es waren mehr dagegen als dafür, also kann der Antrag nicht angenommen sein.',
    record: 'Zu Protokoll nehmen',
  },
  note: {
    label: 'Vermerk fürs Protokoll',
    hint: 'Nur Ihre Fassung des Protokolls zeigt ihn. Die Relays können ihn nicht lesen, und er lässt sich später nicht ändern.',
    empty: 'Geben Sie zuerst den Vermerk ein.',
    record: 'Vermerk hinzufügen',
  },
  lot: {
    title: 'Worum gelost wird',
    entrants: 'Teilnehmende',
    entrantsHint: (most) => `Ein Name pro Zeile, bis zu ${most}.`,
    everyone: 'Alle Anwesenden eintragen, nach Mitgliedsnummer',
    public:
      'Die Namen der Teilnehmenden werden dauerhaft öffentlich gespeichert. Nehmen Sie Nummern oder Initialen, wenn das stört.',
    winners: 'Anzahl der Gezogenen',
    badWinners: (most) => `Geben Sie eine Anzahl von 1 bis ${most} an.`,
    draw: 'Auslosen',
  },
  picker: {
    search: (label) => `${label}: nach Namen suchen`,
    unenrolled: 'Wer seinen Schlüssel noch nicht erzeugt hat, wird nicht aufgeführt.',
    none: 'Wählen Sie zuerst ein Mitglied.',
  },
  attendance: {
    noDevice: (name) => `${name} (ohne Gerät)`,
    left: (count) => `Gegangen: ${figure(count)}`,
    summary: 'Eintragen, wer kein Gerät hat oder gegangen ist',
    member: 'Mitglied',
    hint: 'Ein Mitglied ohne Gerät zählt für die Beschlussfähigkeit und bei Handzeichen mit, hat aber keinen geheimen Stimmzettel.',
    present: 'Als anwesend eintragen',
    gone: 'Als gegangen eintragen',
    absent: (name) => `${name} ist nicht anwesend.`,
  },
  proxies: {
    title: 'Vollmachten',
    why: 'Eine Vollmacht gilt für diese Versammlung. Wer sie hat, erhält einen zweiten Stimmzettel mit dem Namen und dem Gewicht des vertretenen Mitglieds. Sie erlischt, wenn dieses sich selbst anmeldet.',
    none: 'Diese Versammlung lässt keine Vollmachten zu. Das können Sie unter „Ort, Vorsitz und Regeln“ ändern.',
    summary: 'Eine Vollmacht eintragen',
    giver: 'Erteilt von',
    holder: 'Erteilt an',
    record: 'Vollmacht eintragen',
    line: (giver, holder) => `${holder} vertritt ${giver}`,
    end: 'Beenden',
    own: 'Niemand kann sich selbst bevollmächtigen.',
    present: (name) => `${name} ist anwesend. Wenn das Mitglied geht, tragen Sie es zuerst als gegangen ein.`,
    full: (name, most) =>
      `${name} hat schon ${plural(most, 'Vollmacht', 'Vollmachten')}. Mehr sind nicht erlaubt.`,
  },
  roll: {
    connect: (count) => `${plural(count, 'Gerät', 'Geräte')} verbinden`,
    call: 'Anwesenheit feststellen',
    pick: 'Auswählen, wer abstimmt',
    waiting: (count) =>
      `${plural(count, 'später gekommenes Mitglied wartet', 'später gekommene Mitglieder warten')}`,
    size: (least, most) => `Dafür braucht es ${least} bis ${most} angemeldete Mitglieder.`,
    hint: 'Ist jemand gekommen oder gegangen, stellen Sie die Anwesenheit fest und verbinden Sie dann die Geräte derer, die antworten. Offene Seiten antworten von selbst.',
  },
  invitations: {
    handOut: 'Mitglieder und ihre Links',
    fromNextItem:
      'Eine Änderung hier gilt ab dem nächsten Punkt. Auf eine laufende Abstimmung dieser Versammlung wirkt sie nicht.',
    loopback:
      'Diese Seiten sind nur auf diesem Rechner erreichbar, daher öffnen sich die Links auf keinem Handy. Um eine Versammlung auszuprobieren, öffnen Sie jeden Link in einem eigenen Fenster.',
    projector:
      'Der öffentliche Link zeigt einen Code zum Scannen, die Beschlussfähigkeit, jeden Punkt, die Restzeit und das Ergebnis. Abstimmen kann man damit nicht.',
    own: {
      summary: 'Auch als Mitglied abstimmen',
      label: 'Welches Mitglied sind Sie?',
      hint: 'Ihre Seite zum Abstimmen muss neben dieser offen bleiben. Auf Handy oder Tablet nehmen Sie dafür ein zweites Gerät.',
      open: 'Meine Seite zum Abstimmen öffnen',
    },
  },
};
