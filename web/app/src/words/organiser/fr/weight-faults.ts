import type { WeightFault } from 'ostraka/members';
import { figure } from '../../../ui/format.ts';
import type { WeightCauses } from '../causes.ts';

export function weightFault(fault: WeightFault): string {
  switch (fault.kind) {
    case 'empty':
      return 'Le poids manque.';
    case 'not-a-number':
      return `Le poids « ${fault.cell} » n’est pas un nombre.`;
    case 'zero':
      return `Le poids « ${fault.cell} » est nul. Retirez les personnes qui n’ont pas de voix.`;
    case 'negative':
      return `Le poids « ${fault.cell} » est négatif.`;
    case 'too-small':
      return `Le poids « ${fault.cell} » est trop petit pour compter.`;
    case 'too-large':
      return `Le poids « ${fault.cell} » dépasse ${figure(fault.most)}. Corrigez-le, ou donnez tous les poids dans une unité plus grande.`;
    case 'split':
      return `Le poids « ${fault.cell} » est coupé en deux colonnes par sa virgule. Mettez-le entre guillemets.`;
    case 'ambiguous':
      return `Le poids « ${fault.cell} » change selon que le séparateur décimal est le point ou la virgule. Lequel est-ce ?`;
    case 'other-mark':
      return `Le poids « ${fault.cell} » n’est pas un nombre si le séparateur décimal est ${fault.decimal === 'comma' ? 'la virgule' : 'le point'}.`;
    case 'mixed':
      return `Le poids « ${fault.cell} » n’a pas la même unité que « ${fault.otherCell} » à la ligne ${fault.otherLine}. Écrivez-les de la même façon.`;
    case 'second-row':
      return `« ${fault.name} » est la personne de la ligne ${fault.otherLine}. Indiquez-y tout son poids, et supprimez cette ligne.`;
    case 'total':
      return `Avec « ${fault.cell} », le total des poids en nombres entiers dépasse ${figure(fault.most)}. Il faut les arrondir.`;
  }
}

export const weightCauses: WeightCauses = {
  'high-weight-quorum': ({ total }) =>
    `Ce quorum ne peut pas être atteint avec un poids total de ${figure(total)}.`,
  'weight-total': ({ most }) =>
    `Ici, la somme des poids ne peut pas dépasser ${figure(most)}. Donnez des poids plus petits, ou baissez la note maximale.`,
  'strike-weight': ({ most }) =>
    `Ce scrutin ne retire plus aucun lien dès qu’un poids de ${figure(most)} est écarté, ce qui est le cas. L’ancien lien reste valable.`,
  'weight-quorum': () => 'Un quorum en poids est un nombre entier, comme 25, ou une part, comme 12,5 %.',
  'weight-kept': () => 'Un nouveau lien garde le poids de l’ancien. Enregistrez d’abord le poids.',
  'weighted-minimum': () =>
    'Un scrutin pondéré ouvre au moins 2 bulletins, car le poids d’un seul pourrait désigner son auteur.',
  'weighted-size': () =>
    'Avec des poids, ce scrutin est trop grand. Posez moins de questions, proposez moins d’options ou de mentions, ou raccourcissez le libellé.',
  'whole-weight': () => 'Ici, un poids doit être un nombre entier, comme dans la première liste.',
  'ambiguous-weight': ({ text, whole, fraction }) =>
    `« ${text} » peut se lire de deux façons. Écrivez ${whole}, ou ${fraction} s’il s’agit de décimales.`,
};
