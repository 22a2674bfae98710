import type { NumberSetting, TextField } from '../../../reasons.ts';
import { decimal, figure } from '../../../ui/format.ts';
import type { CauseWords } from '../causes.ts';
import { mailerCauses } from './mailer-causes.ts';
import { officialCauses } from './official-causes.ts';
import { weightCauses, weightFault } from './weight-faults.ts';

const FIELDS: Record<TextField, string> = {
  title: 'Der Titel',
  description: 'Die Beschreibung',
  convener: 'Die Angabe, wer aufruft,',
  prompt: 'Der Wortlaut',
  option: 'Eine Option',
  statement: 'Eine Vorstellung',
  contact: 'Der Kontakt',
  note: 'Ihre Nachricht',
  name: 'Ihr Name',
  official: 'Der Name einer Vertrauensperson',
};
const SETTINGS: Record<NumberSetting, string> = {
  seats: 'Die Anzahl der zu Wählenden',
  max: 'Die Höchstzahl der Kreuze',
  min: 'Die Mindestzahl der Angaben',
  top: 'Die höchste Punktzahl',
  maxBytes: 'Die Höchstlänge der Antwort',
};

const at = (question: number | undefined): string => (question ? `Frage ${question}: ` : '');

export const causeWords: CauseWords = {
  codes: {
    'not-admitted':
      'Ihr Link als Wahlleitung ist nicht oder nicht mehr zugelassen. Wenden Sie sich an den Betreiber dieser Website.',
    timeout: 'Die Anweisung wurde gesendet. Sie kann schon wirksam sein oder es noch werden.',
    cancelled: 'Die Abstimmung wurde abgesagt.',
    'too-late': 'Die Abstimmung ist schon beendet.',
    unreachable: 'Es kam keine Antwort. Prüfen Sie Ihre Verbindung, und versuchen Sie es noch einmal.',
    busy: 'Der Server nimmt das im Moment nicht an. Versuchen Sie es später noch einmal.',
    stale: 'Die Relays stocken, oder die Uhr dieses Geräts geht falsch.',
  },
  reasons: {
    ...mailerCauses,
    ...officialCauses,
    'not-a-name': ({ text }) => `„${text}“ ist kein Name.`,
    headings: ({ text }) => `„${text}“ sind die Überschriften.`,
    'above-headings': ({ text, line }) => `„${text}“ steht über den Überschriften in Zeile ${line}.`,
    totals: ({ text }) => `„${text}“ sieht nach einer Summenzeile aus.`,
    'nobody-in-row': ({ text }) => `„${text}“ enthält weder Namen noch Adresse.`,
    nobody: () => 'Name und Adresse fehlen.',
    'bad-address': ({ text }) => `„${text}“ ist keine einzelne, gültige E-Mail-Adresse.`,
    'no-address': ({ text }) => `„${text}“ hat keine Adresse, daher kann der Link nicht verschickt werden.`,
    ...weightCauses,
    weight: ({ fault }) => weightFault(fault),
    'long-name': ({ most }) => `Ein Name hat höchstens ${most} Zeichen.`,
    'control-character': () => 'Der Name enthält ein unsichtbares Steuerzeichen.',
    'same-person': ({ text, line }) => `„${text}“ ist die Person aus Zeile ${line}.`,
    'listed-twice': ({ text, line }) =>
      `„${text}“ steht auch in Zeile ${line}. Sind es zwei Personen, geben Sie ihnen verschiedene Namen.`,
    'shared-address': ({ text, line, holder, name }) =>
      `„${text}“ steht auch in Zeile ${line}. Sind „${holder}“ und „${name}“ eine Person oder zwei mit gemeinsamem Postfach?`,
    'open-quote': ({ line }) => `In Zeile ${line} wird ein Anführungszeichen geöffnet und nicht geschlossen.`,
    'old-workbook': () =>
      'Das ist eine alte oder kennwortgeschützte Excel-Datei. Speichern Sie sie ohne Kennwort als .xlsx oder CSV.',
    'broken-workbook': () =>
      'Das ist keine vollständige Excel-Arbeitsmappe. Speichern Sie die Datei als .xlsx oder CSV.',
    'not-text': () => 'Das ist keine Textdatei. Speichern Sie sie als reinen Text.',
    'list-problems': () =>
      'Einige Zeilen der Liste haben Probleme. Korrigieren Sie sie, oder wählen Sie „Wie angezeigt fortfahren“.',
    'may-be-weights': ({ column }) =>
      `Spalte ${column} der Liste gibt den Mitgliedern vielleicht verschieden viele Stimmen. Sagen Sie unter der Liste, ob das so ist.`,
    'decimal-mark': () => 'Sagen Sie unter der Liste, welches Dezimalzeichen ihre Gewichte haben.',
    'round-weights': () =>
      'Diese Gewichte sind zu fein oder zu groß zum Zählen. Runden Sie sie, oder berichtigen Sie die Liste.',
    'weights-lost': () =>
      'Die Stimmen sollten nach Gewicht zählen, und die Liste hat jetzt keine Gewichte. Wählen Sie deren Spalte, oder fahren Sie ohne Gewichte fort.',
    'needs-weight': () => 'Geben Sie das Gewicht als Zahl über 0 an, etwa 2,5 oder 1000.',
    'weight-unit': ({ unit }) => `Ein Gewicht muss hier ein Vielfaches von ${decimal(unit)} sein.`,
    'weighted-kind': ({ question }) =>
      `Frage ${question}: Eine Rangfolge oder STAR kann keine Gewichte haben, denn das Gewicht eines geöffneten Stimmzettels könnte verraten, von wem er ist.`,
    'heavy-newcomer': () =>
      'Niemand wurde hinzugefügt: Ein Mitglied mit überdurchschnittlichem Gewicht braucht die Zustimmung der Vertrauenspersonen. Sie wurden gefragt. Wiederholen Sie dies, sobald sie zugestimmt haben.',
    'empty-list': () => 'In dieser Liste steht niemand.',
    'roll-size': ({ most, least, size }) =>
      `Die Liste muss ${least} bis ${figure(most)} Personen haben, nicht ${figure(size)}.`,
    'member-already': ({ text }) => `„${text}“ steht schon auf der Liste.`,
    'nameless-sharer': ({ text }) =>
      `„${text}“ steht schon auf der Liste. Zwei Personen mit gemeinsamem Postfach brauchen je einen Namen.`,
    'address-taken': ({ holder, name, address }) =>
      `„${address}“ steht schon als „${holder}“ auf der Liste. Ist „${name}“ jemand anderes, geben Sie an, dass beide ein Postfach teilen.`,
    'change-under-way': () => 'Eine andere Änderung läuft noch. Warten Sie, bis sie abgeschlossen ist.',
    'changed-elsewhere': () => 'Die Liste wurde in einem anderen Tab geändert. Laden Sie diese Seite neu.',
    'list-gone': () => 'Dieser Browser hat die Liste und ihre Links nicht mehr.',
    'strike-limit': ({ most }) =>
      `In dieser Abstimmung dürfen höchstens ${figure(most)} Stimmzettel gestrichen werden, und so viele sind es schon. Der alte Link gilt weiter.`,
    'too-few-enrolled': ({ least }) =>
      `Eine Abstimmung braucht ${least} Mitglieder, die sich eingetragen haben.`,
    'empty-text': ({ question, field }) => `${at(question)}${FIELDS[field]} fehlt.`,
    'long-text': ({ most, question, field }) =>
      `${at(question)}${FIELDS[field]} darf höchstens ${figure(most)} Zeichen haben.`,
    'option-count': ({ most, least, question }) =>
      `${at(question)}Geben Sie ${least} bis ${most} Optionen an, eine pro Zeile.`,
    'option-twice': ({ text, question }) =>
      `${at(question)}„${text}“ kommt zweimal vor. Benennen Sie eine Option um, oder entfernen Sie sie.`,
    setting: ({ question, setting }) =>
      `${at(question)}${SETTINGS[setting]} muss eine kleine ganze Zahl sein.`,
    'setting-range': ({ most, question, setting }) =>
      `${at(question)}${SETTINGS[setting]} muss zwischen 1 und ${figure(most)} liegen.`,
    grades: ({ question, most, chars }) =>
      `${at(question)}Geben Sie 2 bis ${most} verschiedene Noten an, eine pro Zeile, mit je höchstens ${chars} Zeichen.`,
    'stray-statement': ({ question }) =>
      `${at(question)}Eine Vorstellung gehört zu niemandem. Ordnen Sie sie zu, oder löschen Sie sie.`,
    share: ({ question }) =>
      `${at(question)}Geben Sie die Mehrheit als Bruch wie 3/4 an oder in Prozent wie 60 %.`,
    'share-range': ({ question }) => `${at(question)}Die Mehrheit muss über 0 liegen und erreichbar sein.`,
    headcount: () => 'Geben Sie die Anzahl der Personen als ganze Zahl an.',
    minimum: () => 'Geben Sie die Mindestzahl der Stimmzettel als ganze Zahl ab 1 an.',
    'high-minimum': ({ voters }) =>
      `Die Mindestzahl der Stimmzettel ist größer als die Zahl der Stimmberechtigten (${figure(voters)}).`,
    quorum: () => 'Ein Quorum ist eine Zahl von Stimmzetteln wie 25 oder ein Anteil wie 12,5 %.',
    'high-quorum': ({ voters }) =>
      `Dieses Quorum ist mit ${figure(voters)} Stimmberechtigten nicht erreichbar.`,
    'no-time': ({ event }) =>
      `Geben Sie Datum und Uhrzeit für ${event === 'opens' ? 'den Beginn' : 'das Ende'} der Abstimmung an.`,
    deadline: ({ days }) =>
      `Das Ende muss in der Zukunft liegen, nach dem Beginn und innerhalb von ${days} Tagen.`,
    'past-time': () => 'Dieser Zeitpunkt ist schon vorbei.',
    extension: ({ days }) => `Das neue Ende muss nach dem bisherigen und innerhalb von ${days} Tagen liegen.`,
    'fixed-roll': () => 'Diese Abstimmung folgt früheren Regeln, und ihre Liste steht fest.',
    'own-keys': () =>
      'Die Mitglieder erzeugen ihre Schlüssel selbst, daher gilt die Änderung erst ab der nächsten Abstimmung.',
    'many-additions': ({ most }) =>
      `Solange eine Abstimmung läuft, fügt eine Änderung höchstens ${figure(most)} Personen hinzu.`,
    'many-extensions': ({ most }) => `Eine Abstimmung lässt sich höchstens ${figure(most)}-mal verlängern.`,
    'earlier-rules': () =>
      'Die Regeln dieses Netzwerks haben sich seit dem Anlegen geändert. Legen Sie die Abstimmung neu an.',
    'plan-lapsed': () => 'Das Ende war erreicht, bevor die Abstimmung veröffentlicht wurde.',
    'voting-closed': () => 'Die Abstimmung ist schon beendet.',
    expired: () =>
      'Die Anweisung ist verfallen, bevor die Relays sie eingetragen haben, und hat keine Wirkung. Geben Sie sie erneut.',
    'stopped-sending': () =>
      'Die Relays haben sie nicht eingetragen, und diese Seite sendet sie nicht mehr. Geben Sie die Anweisung erneut, wenn Sie sie noch wollen.',
    'motion-lapsed': () =>
      'Die Zeit zum Abstimmen war um, bevor die Relays den Antrag annahmen. Stellen Sie ihn erneut.',
    overtaken: () => 'Eine andere Anweisung des Vorsitzes kam zuvor, vielleicht von einer anderen Seite.',
    'too-few-present': ({ least }) => `Eine geheime Abstimmung braucht ${least} angemeldete Mitglieder.`,
    'unfit-devices': ({ least, most }) =>
      `Die Geräte der Mitglieder zählen nur bei ${least} bis ${most} Personen aus, die je eine gleich gewichtete Stimme haben.`,
    'many-hands': ({ most }) => `Das sind mehr Stimmen, als anwesend oder vertreten sind (${figure(most)}).`,
    unconnected: () => 'Nicht alle Geräte der Anwesenden sind verbunden.',
    'short-passphrase': ({ least }) =>
      `Ein Kennwortsatz hat mindestens ${least} Zeichen. Vier Wörter ohne Zusammenhang eignen sich gut.`,
    'wrong-passphrase': () => 'Der Kennwortsatz ist falsch, oder die Datei ist beschädigt.',
    'not-a-backup': () => 'Das ist keine Sicherung einer Wahlleitung.',
    'newer-backup': () => 'Diese Sicherung stammt von einer neueren Version von Ostraka.',
    diverged: ({ title }) =>
      `Die Mitglieder von „${title}“ wurden sowohl hier als auch in dieser Sicherung geändert. Arbeiten Sie mit der Liste hier weiter, oder stellen Sie die Sicherung in einem anderen Browser wieder her.`,
    'few-entrants': () => 'Eine Auslosung braucht mindestens 2 Namen, einen pro Zeile.',
    'entrant-twice': ({ text, line, first }) =>
      `Zeile ${line}: „${text}“ steht auch in Zeile ${first}. Unterscheiden Sie die beiden, oder nummerieren Sie die Lose einer Person.`,
    'long-entrant': ({ line, most }) =>
      `Zeile ${line}: Ein Name hat höchstens ${most} Zeichen. Schreiben Sie einen Namen pro Zeile.`,
    winners: ({ most }) =>
      `Die Anzahl der Gezogenen muss zwischen 1 und ${figure(most)} liegen, der Zahl der Namen.`,
    'early-round': ({ least }) => `Diese Runde kommt zu früh. Wählen Sie Runde ${least} oder eine spätere.`,
    'late-draw': ({ days }) => `Eine Auslosung muss innerhalb von ${days} Tagen stattfinden.`,
    'not-a-draw': () => 'Das ist nicht der Link einer Auslosung.',
    'no-contact': () => 'Geben Sie einen Kontakt an, damit die Mitglieder wissen, wen sie fragen können.',
    'no-letter': () => 'Geben Sie zuerst den Kontakt und die Sprache der E-Mail an.',
    'one-address': () => 'Geben Sie eine einzelne Adresse an, etwa name@example.org.',
    'no-mailbox': ({ codes }) => `Die Adresse gibt es nicht, oder sie ist stillgelegt (${codes}).`,
    'mail-deferred': ({ codes }) => `Der Mailserver hat sie vorerst abgewiesen (${codes}).`,
    'mail-given-up': ({ days, codes }) => `Der Mailserver hat sie ${days} Tage lang abgewiesen (${codes}).`,
    'mail-in-doubt': ({ times }) =>
      `Der Mailserver hat sie ${times}-mal nicht bestätigt. Vielleicht ist sie trotzdem angekommen.`,
    'mail-too-late': () => 'Die Abstimmung endete, bevor die E-Mail verschickt werden konnte.',
    'address-quota': ({ most }) =>
      `Eine Adresse erhält von einer Wahlleitung höchstens ${most} E-Mails am Tag.`,
    'daily-quota': ({ most }) =>
      `Der Maildienst sendet für eine Wahlleitung ${most} E-Mails am Tag und macht nach Mitternacht UTC weiter.`,
    'server-unusable': ({ codes }) => `Der Mailserver lässt sich nicht nutzen (${codes}).`,
    'server-full': ({ codes }) => `Der Mailserver nimmt vorerst keine E-Mails mehr an (${codes}).`,
    'server-refusing': ({ codes, times }) =>
      `Der Mailserver hat ${times} E-Mails nacheinander abgewiesen (${codes}).`,
  },
};
