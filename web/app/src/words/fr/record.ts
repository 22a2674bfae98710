import { moment, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const origin = {
  label: 'Votre lien de vote ou le lien des résultats',
  hint: 'Il reste sur cet appareil.',
  compare: 'Comparer',
  invalid: 'Ce lien ne peut pas être comparé',
  network: 'Identifiant du réseau',
  poll: 'Identifiant du scrutin',
  register: 'Identifiant de la liste de membres',
  organiser: 'Identifiant de l’organisateur',
  same: (name: string): string => `${name}, le même que dans votre lien`,
  inRecord: (name: string): string => `${name} dans le dossier`,
  inLink: (name: string): string => `${name} dans votre lien`,
};

export const recordWords: Messages['recordWords'] = {
  panel: {
    title: 'Vérifiez le décompte vous-même',
    why: 'Vous n’avez pas à croire les relais sur parole. Le dossier du scrutin est un fichier avec lequel cet appareil peut vérifier chaque étape.',
    check: 'Vérifier le dossier',
    download: 'Télécharger le dossier',
    saved: 'Vérifier un dossier enregistré',
    agrees: 'C’est celui du scrutin de votre lien, et il donne le résultat ci-dessus.',
    differs: {
      title: 'Le dossier ne donne pas le résultat ci-dessus',
      text: 'Les relais ont donné deux versions de ce scrutin. Ne vous fiez à aucune. Téléchargez le dossier et prévenez l’organisateur.',
    },
  },
  page: {
    title: 'Vérifier un dossier ou un procès-verbal',
    loading: 'Chargement du vérificateur…',
    what: 'Le dossier d’un scrutin montre chaque étape, de la liste électorale au résultat. Le procès-verbal d’une réunion en fait autant pour chaque point. Cette page vérifie l’un ou l’autre, et recompte.',
    where:
      'Téléchargez-le sous le résultat. Le fichier reste sur cet appareil, et la vérification marche hors ligne.',
    choose: 'Choisir un dossier ou un procès-verbal',
    another: 'Choisir un autre fichier',
    drop: 'ou déposez le fichier ici',
    unchecked: {
      title: 'Ce fichier n’a pas été vérifié',
      text: 'Cela ne dit rien contre lui. Cette page vérifie un fichier dont le nom finit par .ostraka, ou le zip enregistré par « Télécharger le procès-verbal ».',
    },
  },
  downloading: 'Téléchargement du dossier…',
  checking: 'Vérification du dossier sur cet appareil…',
  steps: {
    head: 'Le scrutin, sa clôture et ses tirages',
    roll: 'La liste électorale',
    ballots: 'Chaque bulletin',
    shuffles: 'Le mélange',
    decryption: 'L’ouverture et le décompte',
  },
  cancel: 'Annuler',
  passed: 'Le dossier passe toutes les vérifications',
  closed: (closedAt, planned, byOfficials) =>
    closedAt < planned
      ? `${byOfficials ? 'Les assesseurs ont' : 'L’organisateur a'} clos le vote en avance, le ${moment(closedAt)}. Il devait se terminer le ${moment(planned)}.`
      : `Le vote a été clos comme prévu, le ${moment(closedAt)}.`,
  checked: {
    label: 'Ce qui a été vérifié',
    points: (voters, count) => [
      `Les relais ont clos le scrutin dans les règles, avec ${plural(voters, 'inscrit')}.`,
      ...(count === 0
        ? ['La liste des bulletins est vide.']
        : [
            'Chaque bulletin vient d’une personne inscrite, et personne ne compte deux fois.',
            'Le mélange n’a ajouté, retiré ni modifié aucun bulletin.',
            'Les bulletins ont été bien ouverts, puis recomptés.',
          ]),
    ],
    how: 'Comment cela a été vérifié',
    technical: (count, shuffles) =>
      `La vérification a couvert les clés du réseau, le sceau du bloc, les ordres signés de l’organisateur, la déclaration de clôture des relais, le tour de la balise pour les tirages et chaque clé de la liste${count === 0 ? '' : ` ; la signature en anneau et la preuve de chiffrement de chaque bulletin ; ${plural(shuffles, 'preuve')} de mélange ; et les preuves de déchiffrement`}.`,
    limits: 'Un dossier ne peut pas montrer que l’organisateur a remis les liens aux bonnes personnes.',
  },
  unfinished: 'Cela n’a pas pu aboutir',
  failed: {
    title: 'Ce fichier échoue à la vérification',
    step: (step) => `Étape en échec : ${step}`,
    advice:
      'Le fichier est abîmé ou modifié, ou le décompte est faux. Téléchargez-le à nouveau. En cas de nouvel échec, ne vous fiez pas au résultat et prévenez l’organisateur.',
    formatAdvice:
      'Choisissez le dossier ou le procès-verbal téléchargé, sans le modifier. Son nom finit par .ostraka ou .zip.',
  },
  unknown: {
    title: 'Le dossier est valide, mais est-ce le vôtre ?',
    text: 'Pour l’instant, il ne prouve que lui-même : n’importe qui peut monter des relais et produire un dossier valide, sous n’importe quel titre. Comparez-le au lien que vous avez reçu.',
  },
  other: {
    network: {
      title: 'Ce dossier vient d’un autre réseau',
      text: 'Les relais de votre lien ne l’ont pas produit, il ne prouve donc rien sur votre scrutin.',
    },
    poll: {
      title: 'Ce dossier est celui d’un autre scrutin',
      text: 'Les relais de votre lien l’ont produit, mais pas pour votre scrutin.',
    },
  },
  origin,
  receipt: {
    label: 'Code du reçu',
    hint: 'Si vous avez voté, ouvrez votre lien et regardez sous « Détails du reçu ».',
    find: 'Trouver mon bulletin',
    invalid: 'Ce n’est pas un code de reçu',
    found: {
      title: 'Votre bulletin est dans le dossier',
      text: 'Il est entré dans le décompte, sans votre nom.',
    },
    second: {
      title: 'Ce bulletin n’a pas été compté',
      text: 'Il est dans le dossier, mais son lien avait déjà voté. Le premier compte.',
    },
    missing: {
      title: 'Votre bulletin n’est PAS dans ce dossier',
      text: 'Si le code est exact et vient de ce scrutin, votre vote a été omis. Gardez le code et le dossier, et prévenez l’organisateur.',
    },
  },
};

export const minutesWords: Messages['minutesWords'] = {
  panel: {
    title: 'Procès-verbal',
    download: 'Télécharger le procès-verbal',
    readable: 'Télécharger une copie lisible',
    check: 'Vérifier un procès-verbal enregistré',
    failed: 'Le procès-verbal n’a pas été enregistré',
    waiting: 'En attente du dépouillement, pour que son résultat figure au procès-verbal…',
  },
  incomplete: {
    title: 'Ce procès-verbal est incomplet',
    text: (titles) =>
      `Lors de son enregistrement, il n’y avait pas encore de résultat pour ${titles}. Enregistrez-le à nouveau dès qu’il y en a un.`,
    quoted: (title) => `« ${title} »`,
  },
  zip: {
    passed: 'Chaque dossier de ce procès-verbal passe les vérifications',
    limits: (records) =>
      `Ce zip contient ${plural(records, 'dossier')} d’une même liste de membres, avec un nouveau décompte ci-dessous. Il ne peut pas montrer qu’il n’y a pas eu d’autre vote. Sa copie lisible n’est pas vérifiée, comparez-la donc aux résultats affichés ici.`,
    other: {
      title: 'Ce procès-verbal est celui d’une autre liste de membres',
      text: 'Les relais de votre lien ont produit ses dossiers, mais aucun ne correspond à ce que désigne votre lien.',
    },
  },
  passed: 'Le procès-verbal passe toutes les vérifications',
  basis: {
    proofs: 'Recompté à partir des bulletins et des preuves.',
    signatures:
      'Il manque des bulletins ou des preuves à ce procès-verbal : ce résultat repose sur la seule parole des appareils des membres.',
  },
  limits: 'Un procès-verbal ne peut pas montrer que la présidence a remis les liens aux bonnes personnes.',
  unknown: {
    title: 'Le procès-verbal est valide, mais est-ce le vôtre ?',
    text: 'Pour l’instant, il ne prouve que lui-même : n’importe qui peut monter des relais et en produire un valide, sous n’importe quel titre. Comparez-le au lien que vous avez reçu.',
  },
  other: {
    network: {
      title: 'Ce procès-verbal vient d’un autre réseau',
      text: 'Les relais de votre lien ne l’ont pas consigné, il ne prouve donc rien sur votre réunion.',
    },
    poll: {
      title: 'Ce procès-verbal est celui d’une autre réunion',
      text: 'Les relais de votre lien l’ont consigné, mais votre lien désigne une autre réunion.',
    },
  },
  origin: {
    ...origin,
    label: 'Votre lien personnel ou le lien public',
    poll: 'Identifiant de la réunion',
    organiser: 'Identifiant de la présidence',
    inRecord: (name) => `${name} dans le procès-verbal`,
  },
};
