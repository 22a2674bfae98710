import { decimal, figure, percent } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const weightWords: Messages['weightWords'] = {
  weight: 'Poids',
  of: (weight) => `Poids ${decimal(weight)}`,
  offer: 'Les voix peuvent compter selon une telle colonne, ou être égales.',
  notHere:
    'Ici, chaque membre a une voix. Les poids sont réservés à un scrutin ou à une liste de membres qui en a dès le départ.',
  confirm: (label) => `Pondérer les voix par « ${label} »`,
  ignore: 'Ne pas l’utiliser',
  noEffect: 'Ce qui y est écrit ne change la voix de personne.',
  title: (label) => `Les voix comptent selon « ${label} »`,
  total: (total) => `Le poids total est de ${figure(total)}.`,
  uncountable: 'Ces poids sont trop fins ou trop grands pour être comptés tels quels.',
  scaled: (factor) =>
    `Chaque poids de la liste est multiplié par ${decimal(factor)}, pour donner des nombres entiers. Ce sont eux que voient les votants et que donne le résultat.`,
  public: 'Les poids sont publics, sans les noms.',
  decimal: {
    title: 'Les poids ont-ils une virgule décimale ou un point décimal ?',
    comma: 'Virgule décimale : 1,000 vaut un',
    point: 'Point décimal : 1.000 vaut un',
    read: {
      comma: 'Les poids sont lus avec une virgule décimale.',
      point: 'Les poids sont lus avec un point décimal.',
    },
    again: 'Redemander',
  },
  exposure: {
    busy: 'Vérification de ce que les totaux pourraient révéler…',
    failed: 'Les poids n’ont pas pu être vérifiés',
    none: 'La vérification n’a trouvé personne dont le poids ressorte dans un total. Ce n’est pas une garantie de secret.',
    title: 'Des totaux exacts pourraient révéler des votes',
    votes: (names) => `Un total pourrait montrer comment ces membres ont voté : ${names}.`,
    turnout: (names) =>
      `La participation pourrait montrer si ces membres ont voté, et une majorité par tête comment : ${names}.`,
    majority: (name) => `${name} pèse plus que tous les autres réunis : aucun arrondi ne cache ce vote.`,
    more: (count) => `${figure(count)} de plus`,
    ofChange: 'Avec ce changement, des totaux exacts pourraient en révéler davantage',
    warned: 'Chacun d’eux est averti avant de voter.',
  },
  rounding: {
    needed: 'Les poids doivent être arrondis',
    helps: (names) => `Un arrondi réduirait le risque pour ${names}.`,
    offer: (change) =>
      `L’arrondi ne change la part d’aucun membre de plus de ${percent(change, 1)} de cette part. Vos statuts doivent le permettre.`,
    label: 'Arrondir les poids',
    done: (change) =>
      `Les poids sont arrondis. Aucune part n’a changé de plus de ${percent(change, 1)} de cette part.`,
    undo: 'Utiliser les poids exacts',
    useless:
      'Arrondir ne servirait à rien : même si chaque poids bouge d’un cinquième, ils restent exposés. Prévenez-les avant d’ouvrir le scrutin.',
  },
  lost: {
    title: 'La liste n’a plus de poids',
    text: 'Les voix devaient être pondérées. Donnez une liste et choisissez sa colonne de poids, ou laissez une voix à chaque membre.',
    equal: 'Continuer sans poids',
  },
  quorum: 'Quorum en poids',
  quorumHint:
    'Facultatif. Le poids qui doit voter, dans les nombres entiers que voient les votants, ou une part du poids total, comme 50 %. Si vous fixez les deux quorums, les deux doivent être atteints.',
  by: {
    label: 'Majorité comptée',
    weight: 'En poids',
    heads: 'Par tête, une voix chacun',
    both: 'En poids et par tête',
  },
  noRanking:
    'Un classement ou STAR ne peut pas être pondéré. Il faut ouvrir chaque bulletin, et son poids pourrait désigner son auteur. Choisissez un autre type de réponse ou une autre méthode.',
  joining: {
    each: 'Pour chaque personne ci-dessus, sauf si leur liste a une colonne de poids.',
    whole: 'Ici, les poids sont des nombres entiers.',
    scaled: (factor) =>
      `Écrivez les poids comme dans la première liste. Ils sont multipliés par ${decimal(factor)}.`,
  },
  ofRegister: 'Les voix comptent selon les poids de la liste de membres.',
  motion: {
    by: { weight: ', en poids', heads: ', par tête', both: ', en poids et par tête' },
  },
  previewed: (name) => `Il montre le poids le plus élevé, celui de ${name}.`,
  correcting: {
    summary: 'Corriger un poids',
    leftOut: 'Ces lignes sont écartées tant que leur poids n’est pas un nombre supérieur à 0.',
    find: 'Chercher un membre par nom ou par adresse',
    label: (name) => `Poids de ${name}`,
    line: (line) => `Votre saisie va à la ligne ${line} de la liste.`,
    more: (count) => `Et ${figure(count)} de plus, à chercher par leur nom.`,
    nobody: 'Personne ne correspond dans la liste.',
    failed: 'Le poids n’a pas été corrigé',
  },
  changing: {
    later: 'Un nouveau poids vaut à partir du prochain scrutin.',
    inOpenPolls: 'Pour le changer dans un scrutin ouvert, retirez le membre et ajoutez-le de nouveau.',
    fixed:
      'Un poids ne se modifie pas dans un scrutin publié. Pour le corriger, retirez le membre, puis ajoutez-le de nouveau avec le bon poids. Il reçoit un nouveau lien, et doit revoter s’il a déjà voté. Si beaucoup de poids sont faux, annulez le scrutin et dupliquez-le en nouveau brouillon.',
  },
};
