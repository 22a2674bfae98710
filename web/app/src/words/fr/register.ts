import type { Messages } from '../load.ts';

export const registerWords: Messages['registerWords'] = {
  invited: {
    context: 'Invitation',
    text: 'Ce lien sert une seule fois. Il permet à cet appareil de créer votre clé de vote, que personne d’autre ne reçoit. Utilisez l’appareil et le navigateur avec lesquels vous voulez voter.',
    enrol: 'Créer ma clé',
    making: 'Création de votre clé…',
    busy: 'Inscription de votre clé…',
    failed: 'Votre clé n’est pas encore inscrite',
  },
  used: {
    title: 'Cette invitation a déjà servi',
    text: 'Si c’était vous, votez sur l’autre appareil, ou ouvrez la copie de votre clé que vous y avez enregistrée. Sinon, ou si la clé est perdue, demandez une nouvelle invitation à l’organisateur.',
    label: 'Le lien de votre clé enregistrée',
    hint: 'Il reste sur cet appareil.',
    open: 'Utiliser cette clé',
    invalid: 'Cette clé ne peut pas servir',
    other: 'Ce n’est pas la clé créée avec cette invitation.',
  },
  key: {
    urge: 'Enregistrez une copie de votre clé',
    last: 'C’est la dernière étape. Votre inscription n’est terminée que lorsque vous avez une copie.',
    check: 'Vérifiez que vous avez le fichier, ou que vous avez copié le lien en lieu sûr. Puis terminez.',
    saved: 'J’ai enregistré ma copie',
    summary: 'Enregistrer ou transférer votre clé',
    text: 'Votre clé n’est que dans ce navigateur, qui peut l’oublier. Une copie la rétablit, ou la porte sur un autre appareil. Qui a la copie peut voter à votre place. Déposez chaque vote sur un seul appareil.',
    download: 'Télécharger ma clé',
    show: 'Afficher ma clé en lien et en code QR',
    code: 'Code QR de votre clé',
    file: (title) =>
      `Votre clé de vote pour « ${title} ». Ouvrez ce lien pour voter, et ne le montrez à personne :`,
  },
  waiting: {
    title: 'Il n’y a encore rien à voter',
    text: 'Chaque scrutin ou réunion paraîtra ici tout seul.',
    privacy: 'Chaque vote dira qui est derrière lui, et qui pourrait voir quoi.',
    unknown:
      'Seul un vote montre si ce lien est encore sur la liste de l’organisateur. Si vous avez reçu un lien plus récent, utilisez celui-là.',
  },
  newcomer: {
    title: 'Votre inscription date d’après la création de ce vote',
    text: 'Votre clé est inscrite, et il n’y a rien d’autre à faire. La liste de ce vote était déjà arrêtée, vous ne pouvez donc pas y participer. Les prochains votes paraîtront ici tout seuls.',
  },
  outsider: {
    title: 'Ce lien n’est pas sur la liste de ce vote',
    text: 'Sa liste a été fixée à sa création. Si votre lien est plus récent, il vaut pour les prochains votes, qui paraîtront ici tout seuls ; pour celui-ci, votre ancien lien vaut peut-être encore. Si vous avez reçu un lien plus récent, utilisez-le. Sinon, demandez à l’organisateur.',
    unfixed:
      'Si votre lien est récent, l’organisateur ne l’a pas ajouté à ce vote. Il vaut pour les prochains votes, qui paraîtront ici tout seuls ; pour celui-ci, votre ancien lien vaut peut-être encore. Si vous avez reçu un lien plus récent, utilisez-le. Sinon, demandez à l’organisateur.',
  },
  whose: {
    title: 'Cet appareil a déjà un autre lien',
    text: 'Le lien que vous venez d’ouvrir n’est pas celui que cet appareil utilisait. À qui est-il ?',
    take: 'À moi : l’utiliser sur cet appareil',
    back: 'Revenir à l’autre lien',
  },
  stillOpen: (count) =>
    count === 1 ? 'Un autre vote est encore ouvert' : 'D’autres votes sont encore ouverts',
  meetings: {
    title: 'Réunions',
    stages: { convened: 'Pas encore ouverte', open: 'En cours', adjourned: 'Terminée' },
  },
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
    next: (name) => `Reste à déposer : ${name}`,
    whose: 'Au nom de qui',
    own: 'Ma propre voix',
    other: (number) => `Pouvoir ${number}`,
    remove: (name) => `Retirer : ${name}`,
    states: {
      retired: 'retiré',
      awaited: 'pas encore prêt',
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
    text: 'Le lien public ne mènera plus ici à vos bulletins, et les pouvoirs sont retirés. Votre propre lien marche toujours.',
    keyStays: 'Votre clé reste dans ce navigateur tant que vous n’effacez pas les données de ce site.',
    yes: 'L’oublier',
  },
  minutes: {
    why: 'Cet appareil vérifie le dossier de chaque vote dépouillé, et les enregistre avec un procès-verbal lisible dans un fichier zip.',
    download: 'Vérifier et télécharger le procès-verbal',
    busy: (done, of) => `Vérification du vote ${done + 1} sur ${of}…`,
  },
};
