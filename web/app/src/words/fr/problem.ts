import type { Messages } from '../load.ts';

const noAnswer = {
  title: 'Les relais ne répondent pas correctement',
  text: 'Les relais, les serveurs des votes, des réunions et des tirages, sont occupés, ou leur réponse a échoué aux vérifications de cette page.',
};

export const problemWords: Messages['problemWords'] = {
  loading: { title: 'Ouverture de votre lien', text: 'Chargement et vérification auprès des relais…' },
  passing: {
    unreachable: {
      title: 'Les relais sont injoignables',
      text: 'Les relais sont les serveurs des votes, des réunions et des tirages. Vérifiez votre connexion.',
    },
    stale: {
      title: 'Les relais ont pris du retard',
      text: 'Les relais, les serveurs des votes, des réunions et des tirages, sont en pause, ou l’horloge de cet appareil est fausse.',
    },
    busy: noAnswer,
    malformed: noAnswer,
    'false-answer': noAnswer,
  },
  lasting: {
    'invalid-link': {
      title: 'Ce lien est abîmé',
      text: 'Une partie manque ou a changé. Copiez le lien entier depuis votre message, ou demandez à l’organisateur de le renvoyer.',
    },
    'wrong-network': {
      title: 'Ce lien n’est pas pour ce site',
      text: 'Il est fait pour un autre réseau, ou il a été modifié. Vérifiez qu’il est entier, ou demandez à l’expéditeur.',
    },
    'no-poll': {
      title: 'Ce scrutin n’existe pas',
      text: 'Le lien a peut-être changé, ou le scrutin n’est pas encore publié. Demandez à l’organisateur.',
    },
    'no-room': {
      title: 'Cette réunion n’existe pas',
      text: 'Le lien a peut-être changé, ou la réunion n’est pas encore ouverte. Demandez à la présidence.',
    },
    'no-register': {
      title: 'Cette liste de membres n’existe pas',
      text: 'Le lien a peut-être changé, ou la liste n’est pas encore publiée. Demandez à l’organisateur.',
    },
    'no-draw': {
      title: 'Ce tirage n’existe pas',
      text: 'Les relais n’ont aucun tirage avec exactement ces noms et ces conditions. Ne vous y fiez pas, et demandez à l’organisateur.',
    },
    'no-storage': {
      title: 'Ce navigateur ne peut rien enregistrer',
      text: 'Ostraka doit conserver votre saisie sur cet appareil avant de l’envoyer. Autorisez ce site à stocker des données, quittez la navigation privée ou changez de navigateur. L’adresse doit commencer par https.',
    },
  },
  noAnswer,
  unexpected: {
    title: 'Un problème est survenu',
    text: 'Rechargez la page. Un bulletin déposé n’est pas perdu, et ne comptera pas deux fois.',
  },
  retrying: 'Cette page réessaie toute seule.',
  reload: 'Recharger la page',
  details: 'Détails techniques',
};
