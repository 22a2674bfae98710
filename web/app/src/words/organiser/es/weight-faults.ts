import type { WeightFault } from 'ostraka/members';
import { figure } from '../../../ui/format.ts';
import type { WeightCauses } from '../causes.ts';

export function weightFault(fault: WeightFault): string {
  switch (fault.kind) {
    case 'empty':
      return 'Falta el peso.';
    case 'not-a-number':
      return `El peso «${fault.cell}» no es un número.`;
    case 'zero':
      return `El peso «${fault.cell}» es cero. Quite a quienes no tienen voto.`;
    case 'negative':
      return `El peso «${fault.cell}» es negativo.`;
    case 'too-small':
      return `El peso «${fault.cell}» es demasiado pequeño para contar.`;
    case 'too-large':
      return `El peso «${fault.cell}» supera ${figure(fault.most)}. Corríjalo o indique todos los pesos en unidades mayores.`;
    case 'split':
      return `El peso «${fault.cell}» queda partido en dos columnas por su coma. Póngalo entre comillas.`;
    case 'ambiguous':
      return `El peso «${fault.cell}» cambia según el separador decimal sea el punto o la coma. ¿Cuál es?`;
    case 'other-mark':
      return `El peso «${fault.cell}» no es un número si el separador decimal es ${fault.decimal === 'comma' ? 'la coma' : 'el punto'}.`;
    case 'mixed':
      return `El peso «${fault.cell}» no está en la misma unidad que «${fault.otherCell}», en la línea ${fault.otherLine}. Escríbalos igual.`;
    case 'second-row':
      return `«${fault.name}» es la persona de la línea ${fault.otherLine}. Indique allí todo su peso y borre esta fila.`;
    case 'total':
      return `Con «${fault.cell}», los pesos en números enteros suman más de ${figure(fault.most)}. Hay que redondearlos.`;
  }
}

export const weightCauses: WeightCauses = {
  'high-weight-quorum': ({ total }) =>
    `Este cuórum no se puede alcanzar con un peso total de ${figure(total)}.`,
  'weight-total': ({ most }) =>
    `Aquí los pesos pueden sumar como mucho ${figure(most)}. Indique pesos menores o baje la puntuación máxima.`,
  'strike-weight': ({ most }) =>
    `Esta votación no retira más enlaces cuando se ha descartado un peso de ${figure(most)}, y ya es así. El enlace antiguo sigue valiendo.`,
  'weight-quorum': () => 'Un cuórum por peso es un número entero, como 25, o una parte, como 12,5 %.',
  'weight-kept': () => 'Un enlace nuevo conserva el peso del antiguo. Guarde primero el peso.',
  'weighted-minimum': () =>
    'Una votación ponderada abre al menos 2 papeletas, porque el peso de una sola podría delatar a quien la emitió.',
  'weighted-size': () =>
    'Con pesos, esta votación es demasiado grande. Haga menos preguntas, ofrezca menos opciones o calificaciones, o acorte el texto.',
  'whole-weight': () => 'Aquí un peso debe ser un número entero, como en la primera lista.',
  'ambiguous-weight': ({ text, whole, fraction }) =>
    `«${text}» se puede leer de dos maneras. Escriba ${whole}, o ${fraction} si son decimales.`,
};
