import type { Messages } from '../load.ts';

export const registerWords: Messages['registerWords'] = {
  invited: {
    context: 'Invitation',
    text: 'Ce lien sert une seule fois. Il permet à cet appareil de créer votre clé de vote, que personne d’autre ne reçoit. Utilisez l’appareil et le navigateur avec lesquels vous voulez voter.',
    enrol: 'Créer ma clé',
    busy: 'Inscription de votre clé…',
    failed: 'Votre clé n’est pas encore inscrite',
  },
  used: {
    title: 'Cette invitation a déjà servi',
    text: 'Si c’était vous, votez sur l’autre appareil, ou ouvrez la copie de votre clé que vous y avez enregistrée. Sinon, ou si la clé est perdue, demandez une nouvelle invitation à l’organisateur.',
    label: 'Le lien de votre clé enregistrée',
    hint: 'Il reste sur cet appareil.',
    open: 'Utiliser cette clé',
  },
  key: {
    urge: 'Enregistrez une copie de votre clé',
    summary: 'Enregistrer ou transférer votre clé',
    text: 'Votre clé n’est que dans ce navigateur, qui peut l’oublier. Une copie la rétablit, ou la porte sur un autre appareil. Qui a la copie peut voter à votre place. Déposez chaque vote sur un seul appareil.',
    download: 'Télécharger ma clé',
    show: 'Afficher un code pour mon autre appareil',
    code: 'Code QR de votre clé',
    file: (title) =>
      `Votre clé de vote pour « ${title} ». Ouvrez ce lien pour voter, et ne le montrez à personne :`,
  },
  waiting: {
    title: 'Il n’y a encore rien à voter',
    text: 'Votre lien est prêt. Chaque scrutin ou motion paraîtra ici tout seul.',
  },
  outsider:
    'Vous n’étiez pas sur la liste à la création de ce scrutin. Votre lien ou votre clé sont peut-être plus récents, ou ont été remplacés. Demandez à l’organisateur.',
  polls: 'Tous les votes',
  stages: {
    scheduled: 'Pas encore ouvert',
    open: 'Ouvert',
    closing: 'Dépouillement',
    counting: 'Dépouillement',
    closed: 'Résultat',
    cancelled: 'Annulé',
  },
  proxies: {
    summary: 'Voter aussi pour quelqu’un d’autre',
    label: 'Son lien personnel',
    hint: 'Seulement si cette personne vous a donné procuration. Chaque lien a son bulletin, et elle ne doit pas voter avec elle aussi.',
    add: 'Ajouter sa voix',
    invalid: 'Ce lien ne peut pas être ajouté',
    foreign: 'Ce n’est pas un lien de vote de cette liste de membres.',
    invitation: 'C’est une invitation. La personne doit créer sa clé, et vous en donner la copie.',
    twice: 'Cet appareil a déjà ce lien.',
    full: (most) => `Un appareil porte au plus ${most} procurations.`,
    whose: 'Au nom de qui',
    own: 'Ma propre voix',
    other: (number) => `Procuration ${number}`,
    remove: (name) => `Retirer : ${name}`,
    states: {
      unused: 'non déposé',
      sending: 'pas encore enregistré',
      recorded: 'enregistré',
      elsewhere: 'déposé ailleurs',
      missed: 'non compté',
      outsider: 'hors de la liste',
    },
  },
  leave: {
    label: 'Oublier mon lien sur cet appareil',
    question: 'Oublier votre lien ?',
    text: 'Le lien public ne mènera plus ici à vos bulletins, et les procurations sont retirées. Votre propre lien marche toujours.',
    keyStays: 'Votre clé reste dans ce navigateur tant que vous n’effacez pas les données de ce site.',
    yes: 'L’oublier',
  },
  minutes: {
    why: 'Cet appareil vérifie le dossier de chaque vote dépouillé, et les enregistre avec un procès-verbal lisible dans un fichier zip.',
    download: 'Vérifier et télécharger le procès-verbal',
    busy: (done, of) => `Vérification du vote ${done + 1} sur ${of}…`,
  },
};
