import type { NumberSetting, TextField } from '../../../reasons.ts';
import { decimal, figure } from '../../../ui/format.ts';
import type { CauseWords } from '../causes.ts';
import { mailerCauses } from './mailer-causes.ts';
import { officialCauses } from './official-causes.ts';
import { weightCauses, weightFault } from './weight-faults.ts';

const FIELDS: Record<TextField, string> = {
  title: 'Le titre',
  description: 'La description',
  convener: 'Le nom de qui convoque',
  prompt: 'L’énoncé',
  option: 'Une option',
  statement: 'Une profession de foi',
  contact: 'Le contact',
  note: 'Votre message',
  name: 'Votre nom',
  official: 'Le nom d’un assesseur',
};
const SETTINGS: Record<NumberSetting, string> = {
  seats: 'Le nombre de gagnants',
  max: 'Le nombre maximal de choix',
  min: 'Le nombre minimal de choix',
  top: 'La note maximale',
  maxBytes: 'La longueur maximale de la réponse',
};

const at = (question: number | undefined): string => (question ? `Question ${question}. ` : '');

export const causeWords: CauseWords = {
  codes: {
    'not-admitted':
      'Votre lien d’organisateur n’est pas, ou n’est plus, admis. Adressez-vous à l’exploitant de ce site.',
    timeout: 'L’ordre a été envoyé. Il a pu prendre effet, ou le peut encore.',
    cancelled: 'Le scrutin a été annulé.',
    'too-late': 'Le vote est déjà clos.',
    unreachable: 'Aucune réponse n’est arrivée. Vérifiez votre connexion, puis réessayez.',
    busy: 'Le serveur ne l’accepte pas pour le moment. Réessayez plus tard.',
    stale: 'Les relais sont en pause, ou l’horloge de cet appareil est fausse.',
  },
  reasons: {
    ...mailerCauses,
    ...officialCauses,
    'not-a-name': ({ text }) => `« ${text} » n’est pas un nom.`,
    headings: ({ text }) => `« ${text} » est la ligne des en-têtes.`,
    'above-headings': ({ text, line }) => `« ${text} » est au-dessus des en-têtes de la ligne ${line}.`,
    totals: ({ text }) => `« ${text} » ressemble à une ligne de totaux.`,
    'nobody-in-row': ({ text }) => `« ${text} » n’a ni nom ni adresse.`,
    nobody: () => 'Il n’y a ni nom ni adresse.',
    'bad-address': ({ text }) => `« ${text} » n’est pas une adresse e-mail unique et valable.`,
    'no-address': ({ text }) => `« ${text} » n’a pas d’adresse, donc son lien ne peut pas être envoyé.`,
    ...weightCauses,
    weight: ({ fault }) => weightFault(fault),
    'long-name': ({ most }) => `Un nom a ${most} caractères au plus.`,
    'control-character': () => 'Le nom contient un caractère de contrôle invisible.',
    'same-person': ({ text, line }) => `« ${text} » est la personne de la ligne ${line}.`,
    'listed-twice': ({ text, line }) =>
      `« ${text} » figure aussi à la ligne ${line}. Si ce sont deux personnes, donnez-leur des noms différents.`,
    'shared-address': ({ text, line, holder, name }) =>
      `« ${text} » figure aussi à la ligne ${line}. « ${holder} » et « ${name} » sont-ils une seule personne, ou deux qui partagent une adresse ?`,
    'open-quote': ({ line }) => `À la ligne ${line}, un guillemet est ouvert sans être refermé.`,
    'old-workbook': () =>
      'C’est un fichier Excel ancien ou protégé par un mot de passe. Enregistrez-le en .xlsx ou en CSV, sans mot de passe.',
    'broken-workbook': () => 'Ce n’est pas un classeur Excel complet. Enregistrez-le en .xlsx ou en CSV.',
    'not-text': () => 'Ce n’est pas un fichier texte. Enregistrez-le en texte brut.',
    'list-problems': () =>
      'Certaines lignes de la liste posent problème. Corrigez-les, ou cochez « Continuer ainsi ».',
    'may-be-weights': ({ column }) =>
      `La colonne ${column} de la liste donne peut-être aux membres des nombres de voix différents. Indiquez sous la liste si c’est le cas.`,
    'decimal-mark': () => 'Indiquez sous la liste quel séparateur décimal ont ses poids.',
    'round-weights': () =>
      'Ces poids sont trop fins ou trop grands pour être comptés. Arrondissez-les, ou corrigez la liste.',
    'weights-lost': () =>
      'Les voix devaient être pondérées, et la liste n’a plus de poids. Choisissez leur colonne, ou continuez sans poids.',
    'needs-weight': () => 'Donnez le poids sous forme de nombre supérieur à 0, comme 2,5 ou 1000.',
    'weight-unit': ({ unit }) => `Ici, un poids doit être un multiple de ${decimal(unit)}.`,
    'weighted-kind': ({ question }) =>
      `Question ${question} : un classement ou STAR ne peut pas être pondéré, car le poids d’un bulletin ouvert pourrait désigner son auteur.`,
    'heavy-newcomer': () =>
      'Personne n’a été ajouté : un membre d’un poids supérieur à la moyenne exige l’accord des assesseurs. Il leur a été demandé. Recommencez quand ils l’auront donné.',
    'empty-list': () => 'Il n’y a personne dans cette liste.',
    'roll-size': ({ most, least, size }) =>
      `La liste doit compter de ${least} à ${figure(most)} personnes, et non ${figure(size)}.`,
    'member-already': ({ text }) => `« ${text} » est déjà sur la liste.`,
    'nameless-sharer': ({ text }) =>
      `« ${text} » est déjà sur la liste. Deux personnes qui partagent une adresse ont chacune besoin d’un nom.`,
    'address-taken': ({ holder, name, address }) =>
      `« ${address} » est déjà sur la liste, sous le nom « ${holder} ». Si « ${name} » est quelqu’un d’autre, indiquez que l’adresse est partagée.`,
    'change-under-way': () => 'Une autre modification est en cours. Attendez qu’elle soit terminée.',
    'changed-elsewhere': () => 'La liste a été modifiée dans un autre onglet. Rechargez cette page.',
    'list-gone': () => 'Ce navigateur n’a plus la liste ni ses liens.',
    'strike-limit': ({ most }) =>
      `Ce scrutin permet d’écarter au plus ${figure(most)} bulletins, et cette limite est atteinte. L’ancien lien reste valable.`,
    'too-few-enrolled': ({ least }) => `Un scrutin demande ${least} membres déjà inscrits.`,
    'empty-text': ({ question, field }) => `${at(question)}${FIELDS[field]} manque.`,
    'long-text': ({ most, question, field }) =>
      `${at(question)}${FIELDS[field]} dépasse ${figure(most)} caractères.`,
    'option-count': ({ most, least, question }) =>
      `${at(question)}Indiquez de ${least} à ${most} options, une par ligne.`,
    'option-twice': ({ text, question }) =>
      `${at(question)}« ${text} » figure deux fois. Renommez ou retirez l’une des deux.`,
    setting: ({ question, setting }) =>
      `${at(question)}${SETTINGS[setting]} doit être un petit nombre entier.`,
    'setting-range': ({ most, question, setting }) =>
      `${at(question)}${SETTINGS[setting]} doit aller de 1 à ${figure(most)}.`,
    grades: ({ question, most, chars }) =>
      `${at(question)}Donnez de 2 à ${most} mentions différentes, une par ligne, de ${chars} caractères au plus.`,
    'stray-statement': ({ question }) =>
      `${at(question)}Une profession de foi n’a pas de candidat. Dites de qui elle est, ou supprimez-la.`,
    share: ({ question }) =>
      `${at(question)}Indiquez la majorité en fraction, comme 3/4, ou en pourcentage, comme 60 %.`,
    'share-range': ({ question }) => `${at(question)}La majorité doit dépasser 0 et pouvoir être atteinte.`,
    headcount: () => 'Indiquez le nombre de personnes par un nombre entier.',
    minimum: () => 'Indiquez le minimum de bulletins par un nombre entier, à partir de 1.',
    'high-minimum': ({ voters }) =>
      `Le minimum de bulletins dépasse le nombre d’inscrits (${figure(voters)}).`,
    quorum: () => 'Un quorum est un nombre de bulletins, comme 25, ou une part, comme 12,5 %.',
    'high-quorum': ({ voters }) => `Ce quorum ne peut pas être atteint par ${figure(voters)} votants.`,
    'no-time': ({ event }) =>
      `Indiquez la date et l’heure ${event === 'opens' ? 'd’ouverture' : 'de clôture'} du vote.`,
    deadline: ({ days }) =>
      `La clôture doit être dans le futur, après l’ouverture et dans les ${days} jours.`,
    'past-time': () => 'Ce moment est déjà passé.',
    extension: ({ days }) => `La nouvelle clôture doit être après l’actuelle, et dans les ${days} jours.`,
    'fixed-roll': () => 'Ce scrutin suit d’anciennes règles, et sa liste est figée.',
    'own-keys': () =>
      'Les membres créent leurs propres clés, la modification ne vaut donc qu’à partir du prochain scrutin.',
    'many-additions': ({ most }) =>
      `Tant qu’un scrutin est ouvert, une modification ajoute au plus ${figure(most)} personnes.`,
    'many-extensions': ({ most }) => `Un scrutin peut être prolongé au plus ${figure(most)} fois.`,
    'earlier-rules': () =>
      'Les règles de ce réseau ont changé depuis sa préparation. Préparez de nouveau le scrutin.',
    'plan-lapsed': () => 'L’échéance est passée avant la publication du scrutin.',
    'voting-closed': () => 'Le vote est déjà clos.',
    expired: () =>
      'L’ordre a expiré avant d’être inscrit par les relais, et reste sans effet. Donnez-le de nouveau.',
    'stopped-sending': () =>
      'Les relais ne l’ont pas inscrit, et cette page a cessé de l’envoyer. Redonnez l’ordre si vous le voulez toujours.',
    'motion-lapsed': () =>
      'Le temps de vote s’est écoulé avant que les relais ne prennent la motion. Reproposez-la.',
    overtaken: () => 'Un autre ordre de la présidence est arrivé avant, peut-être d’une autre page.',
    'too-few-present': ({ least }) => `Un vote secret demande ${least} membres ayant signalé leur présence.`,
    'unfit-devices': ({ least, most }) =>
      `Les appareils des membres ne dépouillent que pour ${least} à ${most} personnes ayant chacune une seule voix, de même poids.`,
    'many-hands': ({ most }) =>
      `Cela fait plus de voix qu’il n’y en a de présentes ou représentées (${figure(most)}).`,
    unconnected: () => 'Les appareils des présents ne sont pas tous connectés.',
    'short-passphrase': ({ least }) =>
      `Une phrase secrète a au moins ${least} caractères. Quatre mots sans rapport conviennent bien.`,
    'wrong-passphrase': () => 'La phrase secrète est fausse, ou le fichier est abîmé.',
    'not-a-backup': () => 'Ce n’est pas une sauvegarde d’organisateur.',
    'newer-backup': () => 'Cette sauvegarde vient d’une version plus récente d’Ostraka.',
    diverged: ({ title }) =>
      `Les membres de « ${title} » ont été modifiés à la fois ici et dans cette sauvegarde. Continuez avec la liste d’ici, ou restaurez la sauvegarde dans un autre navigateur.`,
    'few-entrants': () => 'Un tirage demande au moins 2 noms, un par ligne.',
    'entrant-twice': ({ text, line, first }) =>
      `Ligne ${line} : « ${text} » figure aussi à la ligne ${first}. Distinguez les deux, ou numérotez les participations d’une même personne.`,
    'long-entrant': ({ line, most }) =>
      `Ligne ${line} : un nom a ${most} caractères au plus. Mettez un nom par ligne.`,
    winners: ({ most }) => `Le nombre de gagnants doit aller de 1 à ${figure(most)}, le nombre de noms.`,
    'early-round': ({ least }) => `Ce tour vient trop tôt. Choisissez le tour ${least} ou un suivant.`,
    'late-draw': ({ days }) => `Un tirage doit avoir lieu dans les ${days} jours.`,
    'not-a-draw': () => 'Ce n’est pas le lien d’un tirage.',
    'no-contact': () => 'Indiquez un contact, pour que les membres sachent à qui s’adresser.',
    'no-letter': () => 'Indiquez d’abord le contact et la langue de l’e-mail.',
    'one-address': () => 'Indiquez une seule adresse, comme nom@example.org.',
    'no-mailbox': ({ codes }) => `L’adresse n’existe pas, ou elle est fermée (${codes}).`,
    'mail-deferred': ({ codes }) => `Le serveur de messagerie l’a refusé pour l’instant (${codes}).`,
    'mail-given-up': ({ days, codes }) =>
      `Le serveur de messagerie l’a refusé pendant ${days} jours (${codes}).`,
    'mail-in-doubt': ({ times }) =>
      `À ${times} reprises, le serveur de messagerie ne l’a pas confirmé. Il est peut-être arrivé.`,
    'mail-too-late': () => 'Le scrutin a pris fin avant le départ de l’e-mail.',
    'address-quota': ({ most }) =>
      `Une adresse reçoit au plus ${most} e-mails par jour d’un même organisateur.`,
    'daily-quota': ({ most }) =>
      `Le service d’envoi expédie ${most} e-mails par jour pour un organisateur, et reprend après minuit UTC.`,
    'server-unusable': ({ codes }) => `Le serveur de messagerie est inutilisable (${codes}).`,
    'server-full': ({ codes }) =>
      `Le serveur de messagerie n’accepte plus d’e-mails pour l’instant (${codes}).`,
    'server-refusing': ({ codes, times }) =>
      `Le serveur de messagerie a refusé ${times} e-mails de suite (${codes}).`,
  },
};
